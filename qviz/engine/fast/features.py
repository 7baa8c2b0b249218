"""The paper's overlaps as dot products of a few real *features*, which keeps them sparse."""

import numpy as np
from scipy.sparse import csr_array

from qviz.support.allowance import checkpoint

_BLANK, _STAR = 1, 0  # the codes of e_∅ and e_*; a word v has v + 2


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
