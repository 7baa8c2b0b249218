"""Long lists of kets. They answer as the core's `Kets` do, without forming every overlap at once."""

import itertools
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

import numpy as np
from scipy.sparse import csr_array, eye_array, vstack

from qviz.engine.core.kets import KetList, Kets, Products, members, picks
from qviz.engine.core.rounding import without_noise
from qviz.engine.core.subtrees import Slots, starts_run
from qviz.engine.fast.contraction import traces
from qviz.engine.fast.eigen import Gram, leading_subspace, principal_axes
from qviz.engine.fast.features import factor
from qviz.engine.printing.rows import MultipliedOut, row_counts, rows_of
from qviz.support.allowance import checkpoint, largest_side, require_side

DENSE_SPECTRUM = 500  # kets whose Gram matrix is quickly taken apart whole
_OVERLAPS_AT_ONCE = 1_000_000
_KETS_AT_ONCE = 400
_FEATURES_PER_TERM = 40  # real text has about 7

Features = tuple[csr_array, csr_array]  # X and Y with ⟨bra_i|ket_j⟩ = (conj(X) Yᵀ)_ij


@dataclass(frozen=True, eq=False)
class BlockKets(Kets):
    """For any overlap of slots. It forms all overlaps, a block at a time."""

    def overlaps(self, other: Kets) -> np.ndarray:
        return np.vstack([Kets.overlaps(block, other) for _, block in blocks(self, len(other))])

    @cached_property
    def squared_norms(self) -> np.ndarray:
        left, right = features_within(self, np.arange(len(self)))
        return (left.conj() * right).sum(axis=1).real.clip(0)

    def traces(self, other: Kets, ours: np.ndarray, theirs: np.ndarray) -> np.ndarray:
        sums, groups = np.zeros((ours.max() + 1, theirs.max() + 1)), members(theirs).tocsc()
        for chosen, block in blocks(other, len(self)):
            sums += members(ours) @ abs(Kets.overlaps(self, block)) ** 2 @ groups[:, chosen].T
        return sums

    def fewest(self, leading: int | None = None) -> tuple[Self, Any]:
        if len(self) <= DENSE_SPECTRUM:
            return super().fewest()
        if leading and 4 * leading < len(self) and len(self.terms) > DENSE_SPECTRUM:
            basis = leading_subspace(self._gram(), len(self), leading)
            return self.combine(basis.T), basis
        if len(self.terms) < min(len(self), largest_side()):
            moments = (self.amplitudes.T @ self.amplitudes.conj()).toarray()
            amplitudes, isometry = principal_axes(self.amplitudes, np.real_if_close(moments))
            return self.with_amplitudes(amplitudes), isometry
        return super().fewest()

    def _gram(self) -> Gram:
        terms, bras, kets = (
            self.terms.overlaps(self.terms),
            self.amplitudes.conj(),
            self.amplitudes.T,
        )
        return lambda columns: bras @ (terms @ (kets @ columns))


@dataclass(frozen=True, eq=False)
class SparseProducts(Products):
    """Products in the paper's space, where words are orthogonal."""

    @cached_property
    def _rows(self) -> MultipliedOut:
        return rows_of(self)

    @cached_property
    def own_features(self) -> Features:
        return self.features(self)

    def features(self, other: "SparseProducts") -> Features:
        terms, pairs = len(self) + len(other), len(self) * len(other)
        if row_counts(self).sum() + row_counts(other).sum() <= pairs + _FEATURES_PER_TERM * terms:
            (left, ours), (right, theirs) = self._rows, other._rows
            most = _FEATURES_PER_TERM * terms + largest_side() ** 2 / 2
            if found := factor(left.symbols, right.symbols, self.space.size, most):
                return ours @ found[0], theirs @ found[1]
        # Long lists of neighbours multiply out to more than it takes to meet every term.
        advice = "shorten its longest sentences, or use fewer clusters"
        require_side(round(pairs**0.5), "A word with so many neighbours at once", advice)
        return csr_array(self.overlaps(other).conj()), eye_array(len(other), format="csr")


@dataclass(frozen=True, eq=False)
class SparseKets(BlockKets):
    """For orthogonal words. Its cost follows the size of the corpus, and not the square."""

    terms: SparseProducts

    @classmethod
    def merged(cls, terms: Products) -> tuple[Self, np.ndarray]:
        """These products over just the distinct ones, and where each of those first stands."""
        chance, sums = np.random.default_rng(0), np.zeros(len(terms), np.uint64)
        for symbols, weights in terms.slots:  # a sum of random 64-bit numbers names the contents
            names = chance.integers(2**64, size=len(symbols), dtype=np.uint64)
            sums += np.add.reduceat(names[weights.indices], weights.indptr[:-1])
        _, firsts, which = np.unique(sums, return_index=True, return_inverse=True)
        firsts, which = np.sort(firsts), np.argsort(np.argsort(firsts))[which]
        slots = tuple(Slots(symbols, weights[firsts]) for symbols, weights in terms.slots)
        distinct = SparseProducts(terms.space, slots)
        return cls(distinct, picks(which, len(firsts))), firsts

    def features(self, other: Kets) -> Features:
        if other.terms is self.terms:
            left, right = self.terms.own_features
        else:
            left, right = self.terms.features(SparseProducts(other.terms.space, other.terms.slots))
        return self.amplitudes @ left, other.amplitudes @ right

    def overlaps(self, other: Kets) -> np.ndarray:
        left, right = self.features(other)
        return without_noise(
            (left.conj() @ right.T).toarray(), (abs(left) @ abs(right).T).toarray()
        )

    @cached_property
    def squared_norms(self) -> np.ndarray:
        left, right = self.features(self)
        products = left.conj() * right
        return without_noise(products.sum(axis=1).real.clip(0), abs(products).sum(axis=1))

    def traces(self, other: Kets, ours: np.ndarray, theirs: np.ndarray) -> np.ndarray:
        return traces(*self.features(other), ours, theirs)

    def _gram(self) -> Gram:
        left, right = self.features(self)
        left, right = left.conj(), right.T.tocsr()
        return lambda columns: left @ (right @ columns)


def blocks(kets: Any, against: int, multiple: int = 1) -> Iterator[tuple[np.ndarray, Any]]:
    """Runs of kets, with their indices, that have a bounded number of overlaps with so many others."""
    step = multiple * max(_OVERLAPS_AT_ONCE // (against * multiple), 1)
    for start in range(0, len(kets), step):
        checkpoint()
        chosen = np.arange(start, min(start + step, len(kets)))
        yield chosen, kets if len(kets) <= step else kets.combine(picks(chosen, len(kets)))


def features_within(kets: KetList, groups: np.ndarray) -> Features:
    """Features under which kets of different groups do not overlap."""
    if isinstance(kets, SparseKets) and not groups.any():
        return kets.features(kets)
    if isinstance(kets, SparseKets):
        sides = kets.features(kets)
        width = np.int64(sides[0].shape[1])
        keys = [np.repeat(groups, np.diff(side.indptr)) * width + side.indices for side in sides]
        distinct, column = np.unique(np.concatenate(keys), return_inverse=True)
        left, right = (
            csr_array((side.data, columns, side.indptr), (len(kets), len(distinct)))
            for side, columns in zip(sides, np.split(column, [sides[0].nnz]), strict=True)
        )
        return left, right
    order, lines = np.argsort(groups, kind="stable"), []
    starts = np.flatnonzero(starts_run(groups[order]))
    for start, end in itertools.pairwise(
        [*starts[starts_run(starts // _KETS_AT_ONCE)], len(order)]
    ):
        checkpoint()
        chosen = picks(order[start:end], len(kets))
        block, group = kets.combine(chosen), groups[order[start:end]]
        lines.append(csr_array(block.overlaps(block).conj() * (group[:, None] == group)) @ chosen)
    return vstack(lines, format="csr")[np.argsort(order)], eye_array(len(kets), format="csr")
