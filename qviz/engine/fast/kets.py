"""Long lists of kets, which give the same results as the core's `Kets` in less memory.

If words are orthogonal, they use sparse features, in time linear in the corpus. Otherwise they run
the core on one block of kets at a time, in quadratic time.
"""

import itertools
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

import numpy as np
from scipy.sparse import csr_array, eye_array, vstack

from qviz.engine.core.density import Occurrences
from qviz.engine.core.kets import KetList, Kets, Products, members, picks
from qviz.engine.core.rounding import without_noise
from qviz.engine.core.subtrees import Slots, starts_run
from qviz.engine.fast.contraction import traces
from qviz.engine.fast.eigen import Gram, leading_subspace, shortened
from qviz.engine.fast.features import factor, is_orthogonal
from qviz.engine.printing.rows import MultipliedOut, row_counts, rows_of
from qviz.support.allowance import checkpoint, largest_side, require_side

DENSE_SPECTRUM = 500  # up to this many kets, diagonalising the whole Gram matrix is quick
_OVERLAPS_AT_ONCE = 1_000_000
_TERMS_AT_ONCE = 250
_FEATURES_PER_TERM = 40  # real text has about 7

Features = tuple[csr_array, csr_array]  # X and Y with ⟨bra_i|ket_j⟩ = (conj(X) Yᵀ)_ij


def lengthy(found: Occurrences) -> Occurrences:
    """Convert occurrences to use `LongKets`. Identical subtrees then share one term."""
    terms = found.bare.terms
    chance, sums = np.random.default_rng(0), np.zeros(len(terms), np.uint64)
    for symbols, weights in terms.slots:  # hash each subtree by a sum of random 64-bit numbers
        names = chance.integers(2**64, size=len(symbols), dtype=np.uint64)
        sums += np.add.reduceat(names[weights.indices], weights.indptr[:-1])
    _, firsts, which = np.unique(sums, return_index=True, return_inverse=True)
    firsts, which = np.sort(firsts), np.argsort(np.argsort(firsts))[which]
    slots = tuple(Slots(symbols, weights[firsts]) for symbols, weights in terms.slots)
    bare = LongKets(LongProducts(terms.space, slots), picks(which, len(firsts)))
    return replace(found, bare=bare, filled=found.filled[firsts])


@dataclass(frozen=True, eq=False)
class LongProducts(Products):
    """Products that cache their rows and features, for use by every ket made from them."""

    @cached_property
    def _rows(self) -> MultipliedOut:
        return rows_of(self)

    @cached_property
    def own_features(self) -> Features | None:
        return self.features(self)

    def features(self, other: Products) -> Features | None:
        """Features for the overlaps with `other`, or None if they must be computed pair by pair."""
        terms, pairs = len(self) + len(other), len(self) * len(other)
        if self.space.overlap:
            return None  # the model has limited the number of subtrees
        if not is_orthogonal(self.space):
            what = "Your changed `Space.overlaps`, for so frequent a word,"
            advice = "use a rarer one"
        else:
            # Long lists of neighbours can multiply out to more rows than there are pairs.
            rows = row_counts(self).sum() + row_counts(other).sum()
            if rows <= pairs + _FEATURES_PER_TERM * terms:
                left, ours = self._rows
                right, theirs = other._rows if isinstance(other, LongProducts) else rows_of(other)
                most = _FEATURES_PER_TERM * terms + largest_side() ** 2 / 2
                if found := factor(left.symbols, right.symbols, self.space.size, most):
                    return ours @ found[0], theirs @ found[1]
            what = "A word with so many neighbours at once"
            advice = "shorten its longest sentences, or use fewer clusters"
        require_side(round(pairs**0.5), what, advice)
        return None


def features(bras: KetList, kets: KetList) -> Features | None:
    """Sparse features for the overlaps of two lists, if one is long and its words are orthogonal."""
    if not isinstance(bras, LongKets):
        swapped = features(kets, bras) if isinstance(kets, LongKets) else None
        return swapped and (swapped[1], swapped[0])
    terms = bras.terms
    found = terms.own_features if kets.terms is terms else terms.features(kets.terms)
    return found and (bras.amplitudes @ found[0], kets.amplitudes @ found[1])


@dataclass(frozen=True, eq=False)
class LongKets(Kets):
    terms: LongProducts

    def overlaps(self, other: Kets) -> np.ndarray:
        if found := features(self, other):
            left, right = found
            sums = (left.conj() @ right.T).toarray()
            return without_noise(sums, (abs(left) @ abs(right).T).toarray())
        return np.vstack([Kets.overlaps(block, other) for _, block in blocks(self, other)])

    @cached_property
    def squared_norms(self) -> np.ndarray:
        left, right = features(self, self) or features_within(self, np.arange(len(self)))
        products = left.conj() * right
        return without_noise(products.sum(axis=1).real.clip(0), abs(products).sum(axis=1))

    def traces(self, other: Kets, ours: np.ndarray, theirs: np.ndarray) -> np.ndarray:
        if found := features(self, other):
            return traces(*found, ours, theirs)
        sums, groups = np.zeros((ours.max() + 1, theirs.max() + 1)), members(ours).tocsc()
        for chosen, block in blocks(self, other):
            sums += groups[:, chosen] @ abs(Kets.overlaps(block, other)) ** 2 @ members(theirs).T
        return sums

    def fewest(self, leading: int | None = None) -> tuple[Self, Any]:
        if len(self) <= DENSE_SPECTRUM:
            return super().fewest()
        if leading and 4 * leading < len(self) and len(self.terms) > DENSE_SPECTRUM:
            basis = leading_subspace(self._gram(), len(self), leading)
            return self.combine(basis.T), basis
        if len(self.terms) < min(len(self), largest_side()):
            moments = (self.amplitudes.T @ self.amplitudes.conj()).toarray()
            amplitudes, isometry = shortened(self.amplitudes, np.real_if_close(moments))
            return self.with_amplitudes(amplitudes), isometry
        return super().fewest()

    def _gram(self) -> Gram:
        if found := features(self, self):
            left, right = found[0].conj(), found[1].T.tocsr()
            return lambda columns: left @ (right @ columns)
        terms, bras = self.terms.overlaps(self.terms), self.amplitudes.conj()
        return lambda columns: bras @ (terms @ (self.amplitudes.T @ columns))


def blocks(kets: Any, other: Any, multiple: int = 1) -> Iterator[tuple[np.ndarray, Any]]:
    """Yield the kets in blocks whose overlaps with `other` fit in memory, with their indices."""
    overlaps = max(len(kets), len(kets.terms)) * max(len(other), len(other.terms))
    step = multiple * max(len(kets) * _OVERLAPS_AT_ONCE // (overlaps * multiple), 1)
    for start in range(0, len(kets), step):
        checkpoint()
        chosen = np.arange(start, min(start + step, len(kets)))
        yield chosen, kets if len(kets) <= step else kets.combine(picks(chosen, len(kets)))


def features_within(kets: Any, groups: np.ndarray) -> Features:
    """Features that give ⟨φ_i|φ_j⟩ where groups[i] = groups[j], and 0 elsewhere."""
    if sides := features(kets, kets):
        width = np.int64(sides[0].shape[1])
        keys = [np.repeat(groups, np.diff(side.indptr)) * width + side.indices for side in sides]
        distinct, column = np.unique(np.concatenate(keys), return_inverse=True)
        left, right = (
            csr_array((side.data, columns, side.indptr), (len(kets), len(distinct)))
            for side, columns in zip(sides, np.split(column, [sides[0].nnz]), strict=True)
        )
        return left, right
    # The overlaps themselves serve as X, with Y = 1. A block holds whole groups.
    order, lines = np.argsort(groups, kind="stable"), []
    starts = np.flatnonzero(starts_run(groups[order]))
    terms_before = np.append(0, np.cumsum(np.diff(kets.amplitudes.indptr)[order]))[starts]
    starts = starts[starts_run(terms_before // _TERMS_AT_ONCE)]
    for start, end in itertools.pairwise([*starts, len(order)]):
        checkpoint()
        chosen = picks(order[start:end], len(kets))
        block, group = kets.combine(chosen), groups[order[start:end]]
        overlaps = block.overlaps(block).conj() * (group[:, None] == group)
        lines.append(csr_array(overlaps) @ chosen)
    return vstack(lines, format="csr")[np.argsort(order)], eye_array(len(kets), format="csr")
