"""Checks of the arguments that people give to the Python interface."""

import math
from collections.abc import Collection, Iterable
from numbers import Integral, Real

import numpy as np

from qviz.errors import QvizError


def shown(value: object) -> str:
    """A value of any kind or size, short enough for a message."""
    if isinstance(value, str):
        return f"“{value[:40]}”"
    if value is None or isinstance(value, Real):
        return repr(value)
    if isinstance(value, type):
        return f"the class {value.__name__}"
    return "an array" if isinstance(value, np.ndarray) else f"a {type(value).__name__}"


def either(words: Iterable[str]) -> str:
    return " or ".join(f"“{word}”" for word in words)


def require_count(what: str, value: object, least: int = 1) -> None:
    if not isinstance(value, Integral) or isinstance(value, bool) or int(value) < least:
        raise QvizError(f"{what} is {shown(value)}; give a whole number, at least {least}.")


def require_limit(limit: object) -> None:
    if limit is not None:
        require_count("The limit", limit)


def require_between(what: str, value: object, least: float, most: float = math.inf) -> None:
    if not isinstance(value, Real) or not math.isfinite(value) or not least <= float(value) <= most:
        bounds = f"from {least} to {most}" if math.isfinite(most) else f"of at least {least}"
        raise QvizError(f"{what} is {shown(value)}; give a number {bounds}.")


def require_choice(what: str, value: object, choices: Collection[str]) -> None:
    if not isinstance(value, str) or value not in choices:
        raise QvizError(f"There is no {what} {shown(value)}; use {either(choices)}.")


def require_kind(value: object, kind: type | tuple[type, ...], wanted: str) -> None:
    if not isinstance(value, kind):
        raise QvizError(f"You gave {shown(value)}; give {wanted}.")


def require_flag(value: object) -> None:
    require_kind(value, (int, np.bool_), "True or False")
