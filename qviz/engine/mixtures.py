"""Kets for states that no word of a corpus has: from an array, or from several states at once."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from scipy.sparse import block_diag, csr_array

from qviz.engine.core.clusters import Cluster
from qviz.engine.core.kets import KetList, Kets, Products
from qviz.engine.core.rounding import FAINT, ROUNDING
from qviz.engine.core.space import Space
from qviz.engine.core.subtrees import Slots
from qviz.engine.dense import VectorKets
from qviz.engine.printing.rows import Rows, distinct_rows, slots_of
from qviz.errors import QvizError
from qviz.support.allowance import require_side
from qviz.support.checks import require_kind


def kets_of_array(array: Any, labels: Sequence[str] | None) -> Kets:
    """Kets that mix to this matrix, or this one ket. They have one slot, with a word for each axis."""
    try:
        values = np.array(array, complex)
    except (TypeError, ValueError):
        values = np.empty(0)
    is_square = values.ndim in (1, 2) and len(set(values.shape)) == 1
    if not is_square or not values.any() or not np.isfinite(values).all():
        raise QvizError(
            "A state needs a square matrix or one vector, of numbers that are not all 0."
        )
    require_side(len(values), "This state", "give a smaller array")
    names = [str(axis) for axis in range(len(values))] if labels is None else labels
    require_kind(names, (list, tuple), "the labels as a list of words")
    if (
        not len(values)
        == len(names)
        == len({name for name in names if isinstance(name, str) and name})
    ):
        raise QvizError(f"This array has {len(values)} axes; give a different label for each.")
    values /= abs(values).max()
    space = Space(list(names), len(names), (Cluster("axes", ()),))
    terms = Products(space, slots_of(np.arange(len(names))[:, None]))
    return Kets(terms, csr_array(values[None] if values.ndim == 1 else _root(values)))


def _root(matrix: np.ndarray) -> np.ndarray:
    """A matrix that was typed in is right to a few decimals only."""
    if abs(matrix - matrix.conj().T).max() > FAINT:
        raise QvizError("A density matrix equals its conjugate transpose, and this one does not.")
    values, vectors = np.linalg.eigh(matrix)
    if values[0] < -FAINT * abs(values).max():
        raise QvizError("A density matrix has no negative eigenvalue, and this one has.")
    kept = np.flatnonzero(values > ROUNDING * values[-1])[::-1]
    return (vectors[:, kept] * np.sqrt(values[kept])).T


def joined(lists: Sequence[KetList], factors: Sequence[float]) -> KetList:
    """Lists of kets end to end, each times its factor."""
    first: Any = max(lists, key=len)
    amplitudes = block_diag([k.amplitudes * f for k, f in zip(lists, factors, strict=True)], "csr")
    if isinstance(first, VectorKets) and first.terms.space.source is not None:
        used = [(kets.terms.space, kets.terms.symbols[:, 0]) for kets in lists]
        words = [space.words[v] for space, symbols in used for v in symbols]
        vectors = np.vstack([space.vectors[symbols] for space, symbols in used])
        return VectorKets.of(first.terms.space.source, words, vectors, amplitudes)
    if isinstance(first.terms, Rows):
        symbols, row = distinct_rows(np.concatenate([kets.terms.symbols for kets in lists]))
        merging = csr_array((np.ones(len(row)), (np.arange(len(row)), row)))
        return type(first)(replace(first.terms, symbols=symbols), amplitudes @ merging)
    slots = tuple(
        Slots.of(
            np.concatenate([slot.symbols[slot.weights.indices] for slot in same]),
            np.concatenate([slot.weights.data for slot in same]),
            np.concatenate([np.diff(slot.weights.indptr) for slot in same]),
        )
        for same in zip(*(kets.terms.slots for kets in lists), strict=True)
    )
    return type(first)(replace(first.terms, slots=slots), amplitudes)
