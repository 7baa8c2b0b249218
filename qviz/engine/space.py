"""The space H_1 ⊗ … ⊗ H_K, which is never built: all it has to give is overlaps.

A *row* is a product ket with one word of V, or w∅, in each slot: an array of K word numbers,
with EMPTY for w∅. Every ket is a short sum of rows.
"""

from dataclasses import dataclass
from typing import TYPE_CHECKING, ClassVar

import numpy as np
from scipy.sparse import csr_array

from qviz.engine.clusters import Cluster
from qviz.errors import QvizError

if TYPE_CHECKING:
    from qviz.engine.kets import Kets

EMPTY = -1


@dataclass(frozen=True)
class Space:
    vocabulary: tuple[str, ...]
    clusters: tuple[Cluster, ...]
    is_tensor_product: ClassVar[bool] = True  # if not, no cluster can be traced out or measured

    @property
    def epsilon(self) -> float:
        """⟨w∅|v⟩ = |V|^(-1/2)."""
        return len(self.vocabulary) ** -0.5

    def words(self, row: np.ndarray) -> tuple[str | None, ...]:
        return tuple(None if word == EMPTY else self.vocabulary[word] for word in row)

    def is_telling(self, rows: np.ndarray) -> np.ndarray:
        """Which rows a picture with no room for all should choose from."""
        return np.ones(len(rows), bool)

    def slot(self, cluster: str | int) -> int:
        """The position of a cluster, given by name or counted from 0."""
        names = [each.name for each in self.clusters]
        if cluster in names or cluster in range(len(names)):
            return names.index(cluster) if isinstance(cluster, str) else int(cluster)
        raise QvizError(f"There is no cluster “{cluster}”; use one of {', '.join(names)}.")

    def overlaps(self, bras: "Kets", kets: "Kets") -> np.ndarray:
        left, right = bras.features(kets)
        overlaps = (left.conj() @ right.T).toarray()
        overlaps[abs(overlaps) < 1e-14 * (abs(left) @ abs(right).T).toarray()] = 0
        return overlaps

    def factor(
        self, left: np.ndarray, right: np.ndarray, groups: np.ndarray | None = None
    ) -> tuple[csr_array, csr_array]:
        """Sparse L and R with ⟨left_i|right_j⟩ = (L Rᵀ)_ij, whose columns we call features.

        Slot by slot, |v⟩ goes to e_v + ε·e_∅ ± ε·e_* (minus on the left) and |w∅⟩ to e_∅. The
        e_* terms cancel the ε² that two words gain through e_∅, so both are left out wherever
        no empty slot needs them, and so is any feature that one side lacks. This keeps twelve
        filled slots from making 3¹² features.

        With `groups` (a number for each row of left, then of right), rows of different groups
        count as orthogonal.
        """
        rows = np.concatenate([left, right])
        row, weight = np.arange(len(rows)), np.ones(len(rows))
        feature = np.zeros(len(rows), np.int64) if groups is None else groups.astype(np.int64)
        for words in rows.T:
            side, word = (row >= len(left)).astype(np.intp), words[row]
            filled = word != EMPTY
            has_empty = np.zeros((2, feature.max(initial=0) + 1), bool)
            has_empty[side[~filled], feature[~filled]] = True
            to_blank = np.flatnonzero(filled & has_empty[1 - side, feature])
            to_star = np.flatnonzero(filled & (has_empty[0] & has_empty[1])[feature])

            entry = np.concatenate([np.arange(len(row)), to_blank, to_star])
            code = np.concatenate([word + 2, np.full(len(to_blank), EMPTY + 2), 0 * to_star])
            weight = weight[entry]
            weight[len(row) :] *= self.epsilon
            weight[len(row) + len(to_blank) :] *= 2 * side[to_star] - 1
            keys, feature = np.unique(
                feature[entry] * (len(self.vocabulary) + 2) + code, return_inverse=True
            )

            on_side = np.zeros((2, len(keys)), bool)
            on_side[side[entry], feature] = True
            shared = on_side[0] & on_side[1]
            kept = shared[feature]
            row, weight = row[entry[kept]], weight[kept]
            feature = (np.cumsum(shared) - 1)[feature[kept]]
        both = csr_array((weight, (row, feature)), shape=(len(rows), feature.max(initial=0) + 1))
        return both[: len(left)], both[len(left) :]


def distinct_rows(rows: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The distinct rows in order of first appearance, and which of them each row is."""
    key = np.zeros(len(rows), np.int64)
    base = int(rows.max(initial=0)) + 2
    for column in rows.T:
        if key.max(initial=0) >= 2**62 // base:
            key = np.unique(key, return_inverse=True)[1]
        key = key * base + column + 1
    _, first, which = np.unique(key, return_index=True, return_inverse=True)
    order = np.argsort(first)
    return rows[first[order]], np.argsort(order)[which]
