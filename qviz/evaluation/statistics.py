"""Spearman's correlation, and bootstrap intervals for scores and for differences in them."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

RESAMPLES = 1000
_NOISE = 1e-13  # of a value: a smaller difference is rounding, and must not break a tie

# A score of a sample, given how many copies of each item the sample has.
Measure = Callable[[np.ndarray], float]


class Estimate(NamedTuple):
    """A value with its 95% interval. All three are NaN if the value is undefined."""

    value: float
    low: float
    high: float

    def __str__(self) -> str:
        if not self.is_defined:
            return "undefined"
        return f"{self.value:z.3f} [{self.low:z.3f}, {self.high:z.3f}]".replace("-", "−")

    @property
    def is_defined(self) -> bool:
        return not np.isnan(self.value)

    @property
    def excludes_zero(self) -> bool:
        return self.low > 0 or self.high < 0


UNDEFINED = Estimate(np.nan, np.nan, np.nan)


def varies(values: np.ndarray) -> bool:
    """Whether the values have an order. A correlation is undefined unless both sides do."""
    return bool(_levels(values).any())


def _levels(values: np.ndarray) -> np.ndarray:
    """Each value's place among the distinct values, whatever their scale."""
    order = np.argsort(values)
    lower, upper = values[order[:-1]], values[order[1:]]
    levels = np.zeros(len(values), int)
    levels[order[1:]] = np.cumsum(upper > lower * (1 + _NOISE * np.sign(lower)))
    return levels


def _ranks(levels: np.ndarray, copies: np.ndarray) -> np.ndarray:
    """Centred mid-ranks of unit length, in a sample with so many copies of each item."""
    sizes = np.bincount(levels, copies)
    ranks = np.cumsum(sizes) - sizes / 2 - sizes.sum() / 2
    return (ranks / (np.sqrt(sizes @ ranks**2) or 1))[levels]


def spearman(human: np.ndarray, model: np.ndarray) -> np.ndarray:
    """Spearman's ρ for scores of shape (..., pairs); 0 where either side is constant."""
    once = np.ones(len(human))
    target = _ranks(_levels(human), once)
    lines = np.reshape(model, (-1, len(human)))
    return np.reshape([_ranks(_levels(line), once) @ target for line in lines], model.shape[:-1])


def bootstrap(measure: Measure, groups: np.ndarray) -> Estimate:
    """The measure, with a percentile interval from resampling whole groups of the items."""
    chance, count = np.random.RandomState(0), int(groups.max()) + 1
    draws = (chance.randint(count, size=count) for _ in range(RESAMPLES))
    values = [measure(np.bincount(draw, minlength=count)[groups] * 1.0) for draw in draws]
    low, high = np.percentile(values, [2.5, 97.5]).tolist()
    return Estimate(float(measure(np.ones(len(groups)))), low, high)


def agreement(human: np.ndarray, model: np.ndarray) -> Measure:
    """Spearman's ρ, as a measure."""
    target, levels = _levels(human), _levels(model)
    return lambda copies: (copies * _ranks(target, copies)) @ _ranks(levels, copies)


def correlation(human: np.ndarray, model: np.ndarray, groups: np.ndarray | None = None) -> Estimate:
    """Spearman's ρ, with its interval. By default each pair is a group."""
    if not (varies(human) and varies(model)):
        return UNDEFINED
    return bootstrap(agreement(human, model), np.arange(len(human)) if groups is None else groups)


def difference(
    human: np.ndarray, first: np.ndarray, second: np.ndarray, groups: np.ndarray | None = None
) -> Estimate:
    """ρ of the first model minus ρ of the second, resampling the same pairs for both."""
    if not all(map(varies, (human, first, second))):
        return UNDEFINED
    one, other = agreement(human, first), agreement(human, second)
    groups = np.arange(len(human)) if groups is None else groups
    return bootstrap(lambda copies: one(copies) - other(copies), groups)


def percentiles(values: np.ndarray) -> np.ndarray:
    """Mid-ranks, scaled to lie between 0 and 1."""
    levels = _levels(values)
    sizes = np.bincount(levels)
    return ((np.cumsum(sizes) - sizes / 2) / len(levels))[levels]
