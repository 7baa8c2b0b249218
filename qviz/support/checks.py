"""Argument checks for the public API. Each raises a QvizError that says what to pass."""

import difflib
import inspect
import math
from collections.abc import Collection, Iterable
from functools import wraps
from numbers import Integral, Real
from typing import Any, TypeVar

import numpy as np

from qviz.errors import QvizError

T = TypeVar("T")


def shown(value: object) -> str:
    """Describe any value briefly, for an error message."""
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
        typed = str(value)[:40].lower()
        close = [each for each in choices if len(typed) > 2 and typed in each]
        close = difflib.get_close_matches(typed, choices, n=1, cutoff=0.7) or close
        advice = f"did you mean {either(close)}?" if close else f"use {either(choices)}."
        raise QvizError(f"There is no {what} {shown(value)}; {advice}")


def keywords_checked(target: T) -> T:
    """Decorate a function or class so that a misspelt keyword gets a "did you mean" error."""
    if not isinstance(target, type):
        return _with_keywords_checked(target)
    for name, member in list(vars(target).items()):
        if name.startswith("_") and name != "__init__":
            continue
        if isinstance(member, classmethod):
            setattr(target, name, classmethod(_with_keywords_checked(member.__func__)))
        elif inspect.isfunction(member):
            setattr(target, name, _with_keywords_checked(member))
    return target


def _with_keywords_checked(function: Any) -> Any:
    parameters = inspect.signature(function).parameters.values()
    names = [
        p.name
        for p in parameters
        if p.kind is not p.VAR_POSITIONAL and p.name not in ("self", "cls")
    ]
    if not names or any(each.kind is each.VAR_KEYWORD for each in parameters):
        return function

    @wraps(function)
    def checked(*arguments: Any, **keywords: Any) -> Any:
        for keyword in keywords:
            require_choice("keyword", keyword, names)
        return function(*arguments, **keywords)

    return checked


def require_kind(value: object, kind: type | tuple[type, ...], wanted: str) -> None:
    if not isinstance(value, kind):
        raise QvizError(f"You gave {shown(value)}; give {wanted}.")


def require_flag(value: object) -> None:
    require_kind(value, (int, np.bool_), "True or False")
