"""Taking kets apart at one cluster: what measurements and partial traces have in common."""

from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from qviz.engine.kets import Kets
from qviz.engine.space import EMPTY, Space, distinct_rows
from qviz.errors import QvizError


def require_slots(space: Space) -> None:
    if not getattr(space, "is_tensor_product", True):
        raise QvizError(
            "This model adds its clusters in one shared space, so no cluster can be measured or "
            "traced out on its own; use the paper's model."
        )


def slot_of(space: Space, cluster: str | int) -> int:
    require_slots(space)
    return space.slot(cluster)


def rewritten(
    kets: Kets, slot: int, sources: np.ndarray, words: np.ndarray, factors: np.ndarray
) -> Kets:
    """An operator on one slot: row sources[i] gives factors[i] times itself with words[i] there."""
    rows = kets.rows[sources]
    rows[:, slot] = words
    rows, targets = distinct_rows(rows)
    operator = csr_array((factors, (sources, targets)), shape=(len(kets.rows), len(rows)))
    amplitudes = kets.amplitudes @ operator
    amplitudes.data[abs(amplitudes.data) < 1e-15] = 0
    amplitudes.eliminate_zeros()
    return Kets(kets.space, rows, amplitudes)


def without_slot(kets: Kets, slot: int) -> tuple[np.ndarray, np.ndarray]:
    """The distinct rows of the other clusters, and each row's. As ⟨w∅|w∅⟩ = 1, a slot that is
    empty in every row drops out of all overlaps.
    """
    rows = kets.rows.copy()
    rows[:, slot] = EMPTY
    return distinct_rows(rows)


class Branches(NamedTuple):
    """Each ket as φ_D = Σ_v |v⟩ ⊗ |a_Dv⟩, where v runs over the slot's words and w∅.

    Σ_D ⟨a_Dv|a_Dv'⟩ = (bras · ketsᵀ)_vv'.
    """

    words: np.ndarray  # ascending, so EMPTY is first; it is there even if no row has it
    bras: csr_array
    kets: csr_array


def branches(kets: Kets, slot: int) -> Branches:
    words, word_of = np.unique(np.append(kets.rows[:, slot], EMPTY), return_inverse=True)
    rest, rest_of = without_slot(kets, slot)
    cells = kets.amplitudes.tocoo()
    lines, line = np.unique(
        cells.row.astype(np.int64) * len(words) + word_of[cells.col], return_inverse=True
    )
    amplitudes = csr_array((cells.data, (line, rest_of[cells.col])), (len(lines), len(rest)))
    apart = Kets(kets.space, rest, amplitudes)
    left, right = (side.tocoo() for side in apart.features(apart))
    # A column for each document and feature, so that different documents never meet.
    document, word = np.divmod(lines, len(words))
    keys = [document[side.row] * left.shape[1] + side.col for side in (left, right)]
    columns, column = np.unique(np.concatenate(keys), return_inverse=True)
    first, second = (
        csr_array((side.data, (word[side.row], at)), shape=(len(words), len(columns)))
        for side, at in zip((left, right), np.split(column, [left.nnz]), strict=True)
    )
    return Branches(words, first.conj(), second)
