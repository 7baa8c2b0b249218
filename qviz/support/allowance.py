"""Limits on how much work the engine may do, and hooks to follow or cancel that work."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import NamedTuple

from qviz.errors import QvizError

# Called with the number of steps done and the total. It may raise an exception to cancel.
Progress = Callable[[int, int], None]


class Allowance(NamedTuple):
    # The most rows that a dense matrix may have. Finding its eigenvalues cannot be interrupted.
    side: int = 4_000
    between_steps: Callable[[], None] = lambda: None  # called at every `checkpoint`


_current = ContextVar("allowance", default=Allowance())  # noqa: B039  (it is immutable)


@contextmanager
def allowing(allowance: Allowance) -> Iterator[None]:
    """Apply these limits to all the work inside a `with` block."""
    token = _current.set(allowance)
    try:
        yield
    finally:
        _current.reset(token)


def checkpoint() -> None:
    """Let the caller pause or cancel. Long loops call this between their steps."""
    _current.get().between_steps()


def largest_side() -> int:
    return _current.get().side


def require_side(side: int, what: str, advice: str) -> None:
    """Refuse a matrix with more rows than allowed. `what` and `advice` go into the message."""
    checkpoint()
    if side > largest_side():
        raise QvizError(
            f"{what} takes a matrix of {side:,} rows, and the limit is {largest_side():,}; {advice}."
        )
