"""Spearman's correlation, and bootstrap intervals for it and for differences in it."""

from typing import NamedTuple

import numpy as np

RESAMPLES = 1000
_NOISE = 1e-13  # of a value: a smaller difference is rounding, and must not break a tie


class Estimate(NamedTuple):
    """A value with its 95% interval."""

    value: float
    low: float
    high: float

    def __str__(self) -> str:
        return f"{self.value:z.3f} [{self.low:z.3f}, {self.high:z.3f}]".replace("-", "−")

    @property
    def excludes_zero(self) -> bool:
        return self.low > 0 or self.high < 0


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


def _resampled(
    human: np.ndarray, models: list[np.ndarray], groups: np.ndarray | None
) -> np.ndarray:
    """Each model's ρ on the same resamples of the pairs, or of whole groups of them."""
    groups = np.arange(len(human)) if groups is None else groups
    chance, count = np.random.RandomState(0), int(groups.max()) + 1
    target, levels = _levels(human), [_levels(model) for model in models]
    values = []
    for _ in range(RESAMPLES):
        copies = np.bincount(chance.randint(count, size=count), minlength=count)[groups] * 1.0
        weighted = copies * _ranks(target, copies)
        values.append([weighted @ _ranks(each, copies) for each in levels])
    return np.array(values).T


def correlation(human: np.ndarray, model: np.ndarray, groups: np.ndarray | None = None) -> Estimate:
    """Spearman's ρ, with a percentile bootstrap interval."""
    low, high = np.percentile(_resampled(human, [model], groups), [2.5, 97.5]).tolist()
    return Estimate(float(spearman(human, model)), low, high)


def difference(
    human: np.ndarray, first: np.ndarray, second: np.ndarray, groups: np.ndarray | None = None
) -> Estimate:
    """ρ of the first model minus ρ of the second, resampling the same pairs for both."""
    one, other = _resampled(human, [first, second], groups)
    low, high = np.percentile(one - other, [2.5, 97.5]).tolist()
    return Estimate(float(spearman(human, first) - spearman(human, second)), low, high)


def percentiles(values: np.ndarray) -> np.ndarray:
    """Mid-ranks, scaled to lie between 0 and 1."""
    levels = _levels(values)
    sizes = np.bincount(levels)
    return ((np.cumsum(sizes) - sizes / 2) / len(levels))[levels]
