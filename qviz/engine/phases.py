"""Phases, as people type them, and the amplitudes α that they give."""

import math
import re
from collections.abc import Iterable

import numpy as np

from qviz.errors import QvizError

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


def parse_phases(typed: str | Iterable[str | float], count: int) -> tuple[float, ...]:
    """One phase for each of `count` clusters, from a sequence or from text with commas."""
    parts = typed.split(",") if isinstance(typed, str) else typed
    phases = tuple(map(parse_phase, parts if isinstance(parts, Iterable) else [parts]))
    if len(phases) != count:
        raise QvizError(
            f"Each cluster needs one phase: there are {count}, and you gave {len(phases)}."
        )
    return phases


def alphas(filled: np.ndarray, phases: np.ndarray | tuple[float, ...]) -> np.ndarray:
    """α = Σ e^{iθ_k} over the filled slots (section 3.2).

    filled: (patterns, K) booleans. phases: (..., K). Returns (..., patterns).
    """
    alpha = np.exp(1j * np.asarray(phases)) @ filled.T
    # e^{i0} + e^{iπ} is 1e-16 in floating point, and must not be normalised into a state.
    alpha[abs(alpha) < 1e-13] = 0
    return alpha
