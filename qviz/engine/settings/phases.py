"""Phases, as people type them."""

import math
import re
from collections.abc import Iterable, Mapping, Set

import numpy as np

from qviz.errors import QvizError

TypedPhases = str | Iterable[str | float]

_LARGEST_BARE = 7  # radians; whoever types more than a full turn probably means degrees
_NUMBER = r"(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?"
_PHASE = re.compile(
    rf"(?P<sign>[+-])?(?P<factor>{_NUMBER})?(?:/(?P<before>{_NUMBER}))?\*?(?P<pi>pi|π)?"
    rf"(?:/(?P<after>{_NUMBER}))?(?:(?P<degrees>°|º|deg(?:rees?)?)|rad(?:ians?)?)?"
)


def parse_phase(typed: str | float) -> float:
    """Radians, from a number of radians or from text such as `3pi/4` or `135°`.

    >>> parse_phase("3pi/4") == parse_phase("135°")
    True
    """
    text = re.sub(r"(?<!\d)\s+|\s+(?!\d)", "", str(typed).lower()).replace("−", "-")
    match = _PHASE.fullmatch(text.replace(",", ".")) if len(text) < 50 else None
    if match and (match["factor"] or match["pi"]) and not (match["pi"] and match["degrees"]):
        divisor = float(match["before"] or 1) * float(match["after"] or 1)
        unit = math.pi if match["pi"] else math.pi / 180 if match["degrees"] else 1.0
        phase = float(match["factor"] or 1) * unit / divisor if divisor else math.inf
        if (
            isinstance(typed, str)
            and _LARGEST_BARE < phase < math.inf
            and text[-1].isdigit()
            and not match["pi"]
        ):
            raise QvizError(f"“{text}” needs a unit; write {text}° for degrees, or {text} rad.")
        if math.isfinite(phase):
            return -phase if match["sign"] == "-" else phase
    raise QvizError(f"“{str(typed)[:40]}” is not a phase; write one like 3pi/4, 135° or 2.36.")


def parse_phases(typed: TypedPhases, count: int) -> tuple[float, ...]:
    """One phase for each of `count` clusters, from a sequence or from text with commas."""
    if isinstance(typed, Mapping | Set | bytes):
        raise QvizError("Give the phases as a list, in the order of the clusters.")
    parts = typed.split(",") if isinstance(typed, str) else typed
    phases = tuple(map(parse_phase, parts if np.iterable(parts) else [parts]))
    _require_one_each(len(phases), count)
    return phases


def phase_settings(typed: TypedPhases | np.ndarray, count: int) -> np.ndarray:
    """One setting as `parse_phases` takes it, or an array of settings in radians: (..., count)."""
    try:
        settings = np.asarray(typed)
    except ValueError:
        raise QvizError(f"Give each setting of the phases as {count} numbers.") from None
    if settings.dtype.kind not in "iuf" or not settings.ndim:
        return np.array(parse_phases(typed, count))
    _require_one_each(settings.shape[-1], count)
    if not np.isfinite(settings).all():
        raise QvizError("One of the phases is not a finite number; give each in radians.")
    return settings


def _require_one_each(given: int, count: int) -> None:
    if given != count:
        raise QvizError(f"Each cluster needs one phase: there are {count}, and you gave {given}.")


def probe_phases(clusters: int, count: int = 12) -> np.ndarray:
    """Fixed settings in general position: multiples of the square roots of primes."""
    primes = np.array([2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41, 43])[:clusters]
    return 2 * np.pi * (np.outer(np.arange(1, count + 1), np.sqrt(primes)) % 1)
