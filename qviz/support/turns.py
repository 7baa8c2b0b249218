"""A first-come, first-served lock.

With an ordinary lock, a long job could take it back after every step and starve the others.
"""

import threading
import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from itertools import islice

# In seconds of CPU time. By wall time, every short job would look long on a busy machine.
_FIRST_TURN, _LATER_TURNS = 0.4, 0.04
_SHARE_OF_THE_WAIT = 0.2  # a later turn lasts at least this share of the wait before it


def when_due(give_way: Callable[[], None]) -> Callable[[], None]:
    """Make a function that calls `give_way` whenever this thread has used up its turn."""
    ends, soonest = time.thread_time() + _FIRST_TURN, time.monotonic() + _FIRST_TURN

    def between_steps() -> None:
        nonlocal ends
        if time.monotonic() > soonest and time.thread_time() > ends:  # the first is far cheaper
            since = time.monotonic()
            give_way()
            earned = _SHARE_OF_THE_WAIT * (time.monotonic() - since)
            ends = time.thread_time() + max(_LATER_TURNS, earned)

    return between_steps


class Turns:
    """A lock that threads get in the order in which they asked for it."""

    def __init__(self, seconds: float | None = None) -> None:
        """If one thread holds the lock for over `seconds`, the next in the queue starts anyway."""
        self._seconds, self._since = seconds, 0.0
        self._queue: deque[threading.Condition] = deque()
        self._lock = threading.Lock()

    @contextmanager
    def take(self) -> Iterator[Callable[[], None]]:
        """Hold the lock. Yields a function that moves this thread to the back of the queue."""
        ticket = threading.Condition(self._lock)
        try:
            self._wait(ticket)
            yield partial(self._give_way, ticket)
        finally:
            with self._lock, suppress(ValueError):  # it may have been passed over
                self._leave(ticket)

    def _give_way(self, ticket: threading.Condition) -> None:
        with self._lock, suppress(ValueError):
            self._leave(ticket)
        self._wait(ticket)

    def _wait(self, ticket: threading.Condition) -> None:
        with self._lock:
            if not self._queue:
                self._since = time.monotonic()
            self._queue.append(ticket)
            while ticket in self._queue and self._queue[0] is not ticket:
                if self._seconds is None or self._queue[1] is not ticket:
                    ticket.wait()
                elif (left := self._since + self._seconds - time.monotonic()) > 0:
                    ticket.wait(left)
                else:
                    self._leave(self._queue[0])

    def _leave(self, ticket: threading.Condition) -> None:
        if self._queue.index(ticket) == 0:
            self._since = time.monotonic()
        self._queue.remove(ticket)
        for waiting in islice(self._queue, 2):  # waking every thread would slow the holder
            waiting.notify()
