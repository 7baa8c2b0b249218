"""What lies behind one cell of a comparison: pairs of subtrees, each with its term."""

from typing import NamedTuple

import numpy as np
from scipy.sparse import diags_array

from qviz.engine import ROUNDING, Comparison, Subtree, Usages, WordModel, heaviest, picks

_SUBTREES_PAIRED = 200


class Term(NamedTuple):
    first: Subtree
    second: Subtree
    value: complex


def subtree_weights(model: WordModel, word: str, usages: Usages, index: int) -> np.ndarray:
    """How much of each of the word's occurrences a usage holds. For a pure usage, its amplitude."""
    return (usages.coefficients[usages.usage_of == index] @ model.occurrences(word).sums).sum(
        axis=0
    )


def terms(
    model: WordModel, words: tuple[str, str], grid: Comparison, cell: tuple[int, int], limit: int
) -> tuple[list[Term], complex | None]:
    """The largest terms. Where both usages are pure, all terms add up to an amplitude whose squared
    size is the cell. Between mixed usages there is no such amplitude.
    """
    kets, tokens, whole = [], [], []
    for word, usages, index in zip(words, (grid.first, grid.second), cell, strict=True):
        weights = subtree_weights(model, word, usages, index) / model.density(word).z ** 0.5
        chosen = np.sort(heaviest(abs(weights), _SUBTREES_PAIRED))
        chosen = chosen[abs(weights[chosen]) > ROUNDING]
        scaled = diags_array(weights[chosen]) @ picks(chosen, len(weights))
        kets.append(model.subtree_kets(word).combine(scaled))
        tokens.append(model.occurrences(word).tokens[chosen])
        whole.append(
            usages.kets.combine(picks(np.flatnonzero(usages.usage_of == index), len(usages.kets)))
        )
    values = kets[0].overlaps(kets[1])
    left, right = np.unravel_index(heaviest(abs(values).ravel(), limit), values.shape)
    pairs = (model.subtrees_at(tokens[0][left]), model.subtrees_at(tokens[1][right]))
    found = list(map(Term, *pairs, values[left, right].astype(complex).tolist()))
    is_pure = len(whole[0]) == len(whole[1]) == 1
    return found, complex(whole[0].overlaps(whole[1]).item()) if is_pure else None
