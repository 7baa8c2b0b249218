"""A first-come lock. With a plain one, a long job could take it back after every step."""

import threading
import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from itertools import islice

# Processor seconds. By the clock, a busy machine would take every short job for a long one.
_FIRST_TURN, _LATER_TURNS = 0.4, 0.04
_SHARE_OF_THE_WAIT = 0.2  # so that long work also ends when the line is long


def when_due(give_way: Callable[[], None]) -> Callable[[], None]:
    """A function to call between steps, which gives way once this thread has had its turn."""
    ends = time.thread_time() + _FIRST_TURN

    def between_steps() -> None:
        nonlocal ends
        if time.thread_time() > ends:
            since = time.monotonic()
            give_way()
            earned = _SHARE_OF_THE_WAIT * (time.monotonic() - since)
            ends = time.thread_time() + max(_LATER_TURNS, earned)

    return between_steps


class Turns:
    def __init__(self, seconds: float | None = None) -> None:
        """After `seconds`, the next in line goes ahead beside a holder that has not finished."""
        self._seconds, self._since = seconds, 0.0
        self._queue: deque[threading.Condition] = deque()
        self._lock = threading.Lock()

    @contextmanager
    def take(self) -> Iterator[Callable[[], None]]:
        """Gives a function with which long work lets those who wait go first."""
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
        for waiting in islice(self._queue, 2):  # to wake a whole class would slow the holder
            waiting.notify()
