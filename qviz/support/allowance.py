"""How much a caller lets the engine take on, and how the caller can follow and stop it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import NamedTuple

from qviz.errors import QvizError

# Told the steps done and their total. It may raise, to cancel.
Progress = Callable[[int, int], None]


class Allowance(NamedTuple):
    # Of a dense matrix. Its eigenvalues come from one call, which nothing can interrupt.
    side: int = 4_000
    between_steps: Callable[[], None] = lambda: None  # it may raise, to cancel


_current = ContextVar("allowance", default=Allowance())  # noqa: B039  (it is immutable)


@contextmanager
def allowing(allowance: Allowance) -> Iterator[None]:
    token = _current.set(allowance)
    try:
        yield
    finally:
        _current.reset(token)


def checkpoint() -> None:
    """Long work calls this between its steps."""
    _current.get().between_steps()


def largest_side() -> int:
    return _current.get().side


def require_side(side: int, what: str, advice: str) -> None:
    checkpoint()
    if side > largest_side():
        raise QvizError(
            f"{what} takes a matrix of {side:,} rows, and the limit is {largest_side():,}; {advice}."
        )
