"""The engine's numerical tolerances. Each is relative to the value being tested."""

import numpy as np

ROUNDING = 1e-13  # a smaller value is the floating-point error of an exact 0
SINGLE_ROUNDING = 1e-6  # the same in single precision
TIE = 1e-10  # values as close as this are equal
SLIGHT = 1e-9  # no difference worth showing, or acting on
FAINT = 1e-4  # a smaller component is too unreliable to choose a vector's direction by
CANCELLED = 1e-20  # |α|² counts as 0 below this share of its value at phases 0


def without_noise(values: np.ndarray, scale: np.ndarray | float = 1.0) -> np.ndarray:
    """Replace rounding errors by exact 0. `scale` is the size of the terms that were summed."""
    return np.where(abs(values) > ROUNDING * scale, values, 0)


def heaviest(weights: np.ndarray, limit: int | None = None) -> np.ndarray:
    """The indices of the largest weights, descending. Ties keep their order on every machine."""
    scale = np.abs(weights).max(initial=0) or 1.0
    return np.argsort(-np.round(weights / scale / TIE), kind="stable")[:limit]


def ties(values: np.ndarray) -> list[range]:
    """Runs of equal values in a descending array. A value that stands alone is a run of one."""
    steps = -np.diff(values) > TIE * values[:-1] + np.finfo(float).resolution
    starts = [0, *(np.flatnonzero(steps) + 1).tolist()]
    return [range(*span) for span in zip(starts, [*starts[1:], len(values)], strict=True)]
