"""Every tolerance of the engine. Each is a share of the quantity that it is compared with."""

import numpy as np

ROUNDING = 1e-13  # what floating point leaves of an exact 0
SINGLE_ROUNDING = 1e-6  # the same in single precision
TIE = 1e-10  # values as close as this are equal
SLIGHT = 1e-9  # no difference worth showing, or acting on
FAINT = 1e-4  # too small a part of a vector to fix its direction by
CANCELLED = 1e-20  # of |α|² with all phases 0; below it, a subtree adds nothing to Z


def without_noise(values: np.ndarray, scale: np.ndarray | float = 1.0) -> np.ndarray:
    """The values, with 0 for any that is only rounding in a sum of terms of size `scale`."""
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
