"""A thread-safe cache of recent results."""

import threading
from collections.abc import Callable, Hashable
from contextlib import suppress
from typing import Any, TypeVar

from cachetools import LRUCache

T = TypeVar("T")


class Cache:
    """An LRU cache. Two threads that miss the same key both compute it, so neither waits."""

    def __init__(self, size: int) -> None:
        self._results: LRUCache[Hashable, Any] = LRUCache(size)
        self._lock = threading.Lock()

    def get(self, key: Hashable, compute: Callable[[], T]) -> T:
        with self._lock, suppress(KeyError):
            return self._results[key]
        result = compute()
        with self._lock:
            self._results[key] = result
        return result

    def values(self) -> list[Any]:
        with self._lock:
            return list(self._results.values())

    def clear(self) -> None:
        with self._lock:
            self._results.clear()
