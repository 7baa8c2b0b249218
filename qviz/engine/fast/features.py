"""Writes the paper's overlaps as dot products of sparse real vectors, called *features*."""

from collections.abc import Callable
from functools import lru_cache

import numpy as np
from scipy.sparse import csr_array

from qviz.engine.core.rounding import ROUNDING
from qviz.engine.core.space import EMPTY, Space
from qviz.support.allowance import checkpoint

_BLANK, _STAR = 1, 0  # the codes of e_∅ and e_*; a word v has v + 2
_WORDS_CHECKED, _CHECKED_AT_ONCE = 2_000, 100


def is_orthogonal(space: Space) -> bool:
    """Whether slots overlap as in the paper, which the features assume.

    It asks `Space.overlaps` about every two of the commonest words, so it sees a changed rule.
    """
    if space.overlap:
        return False
    words = tuple(space.words[: min(space.size, _WORDS_CHECKED)])
    return _is_papers(type(space).overlaps, words, space.size, space.clusters)


@lru_cache(maxsize=16)
def _is_papers(rule: Callable, words: tuple[str, ...], size: int, clusters: tuple) -> bool:
    space, symbols = Space(words, size, clusters), np.arange(EMPTY, len(words))
    for bras in np.split(symbols, range(1, len(symbols), _CHECKED_AT_ONCE)):
        expected = np.full((len(bras), len(symbols)), size**-0.5 if bras[0] == EMPTY else 0.0)
        expected[:, 0] = size**-0.5
        expected[np.arange(len(bras)), bras + 1] = 1
        if abs(rule(space, bras, symbols) - expected).max() > ROUNDING:
            return False
    return True


def factor(
    left: np.ndarray, right: np.ndarray, size: int, most: float
) -> tuple[csr_array, csr_array] | None:
    """Sparse L and R with ⟨left_i|right_j⟩ = (L Rᵀ)_ij, for two arrays of rows and |V| = `size`.
    None if they would have more than `most` entries.

    Slot by slot, |v⟩ goes to e_v + ε·e_∅ ± ε·e_* (minus on the left), with ε = |V|^(-1/2), and
    |w∅⟩ to e_∅. The e_* terms cancel the ε² that two words gain through e_∅. So both are left out
    wherever no empty slot needs them, and so is any feature that one side lacks. This keeps twelve
    filled slots from making 3¹² features.
    """
    rows = np.concatenate([left, right])
    row, weight, feature = np.arange(len(rows)), np.ones(len(rows)), np.zeros(len(rows), np.int64)
    for words in rows.T:
        checkpoint()
        side, word = (row >= len(left)).astype(np.intp), words[row]
        filled = word >= 0
        has_empty = np.zeros((2, feature.max(initial=0) + 1), bool)
        has_empty[side[~filled], feature[~filled]] = True
        to_blank = np.flatnonzero(filled & has_empty[1 - side, feature])
        to_star = np.flatnonzero(filled & (has_empty[0] & has_empty[1])[feature])
        if len(row) + len(to_blank) + len(to_star) > most:
            return None

        entry = np.concatenate([np.arange(len(row)), to_blank, to_star])
        code = np.append(word + 2, np.repeat([_BLANK, _STAR], [len(to_blank), len(to_star)]))
        weight = weight[entry]
        weight[len(row) :] *= size**-0.5
        weight[len(row) + len(to_blank) :] *= 2 * side[to_star] - 1
        keys, feature = np.unique(feature[entry] * (size + 2) + code, return_inverse=True)

        on_side = np.zeros((2, len(keys)), bool)
        on_side[side[entry], feature] = True
        shared = on_side[0] & on_side[1]
        kept = shared[feature]
        row, weight = row[entry[kept]], weight[kept]
        feature = (np.cumsum(shared) - 1)[feature[kept]]
    both = csr_array((weight, (row, feature)), shape=(len(rows), feature.max(initial=0) + 1))
    return both[: len(left)], both[len(left) :]
