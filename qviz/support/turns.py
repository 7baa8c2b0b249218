"""A first-come lock. With a plain one, a long job could take it back after every step."""

import threading
import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial


class Turns:
    def __init__(self, seconds: float | None = None) -> None:
        """After `seconds`, the next in line goes ahead beside a holder that has not finished."""
        self._seconds, self._since = seconds, 0.0
        self._queue: deque[object] = deque()
        self._moved = threading.Condition()

    @contextmanager
    def take(self) -> Iterator[Callable[[], None]]:
        """Gives a function with which long work lets those who wait go first."""
        ticket = object()
        try:
            self._wait(ticket)
            yield partial(self._give_way, ticket)
        finally:
            with self._moved, suppress(ValueError):  # it may have been passed over
                self._leave(ticket)

    def _give_way(self, ticket: object) -> None:
        with self._moved, suppress(ValueError):
            self._leave(ticket)
        self._wait(ticket)

    def _wait(self, ticket: object) -> None:
        with self._moved:
            if not self._queue:
                self._since = time.monotonic()
            self._queue.append(ticket)
            while ticket in self._queue and self._queue[0] is not ticket:
                left = self._seconds and self._since + self._seconds - time.monotonic()
                if left is None or left > 0:
                    self._moved.wait(left)
                else:
                    self._leave(self._queue[0])

    def _leave(self, ticket: object) -> None:
        if self._queue.index(ticket) == 0:
            self._since = time.monotonic()
        self._queue.remove(ticket)
        self._moved.notify_all()
