"""A word with its phases factored out: φ_D = Σ_c α_c χ_Dc, with real χ."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
from scipy.sparse import csr_array

from qviz.engine.core.density import Occurrences
from qviz.engine.core.kets import KetList, members
from qviz.engine.core.rounding import SLIGHT
from qviz.engine.fast.contraction import tensor
from qviz.engine.fast.kets import blocks, features, features_within
from qviz.engine.fast.polynomial import Norm, Polynomial
from qviz.engine.printing.rows import distinct_rows

BYTES_PER_AMPLITUDE = 250  # with what a comparison caches


@dataclass(frozen=True, eq=False)
class Channels:
    occurrences: Occurrences

    @cached_property
    def _patterns(self) -> tuple[np.ndarray, np.ndarray]:
        patterns, which = distinct_rows(self.occurrences.filled.astype(np.int8))
        weights = (self.occurrences.bare.amplitudes**2).sum(axis=0)
        order = np.argsort(-np.bincount(which, weights), kind="stable")
        return patterns[order].astype(bool), np.argsort(order)[which]

    @property
    def patterns(self) -> np.ndarray:
        """The combinations of filled slots that occur, the commonest first. Shape (patterns, K)."""
        return self._patterns[0]

    @cached_property
    def basis(self) -> np.ndarray:
        """At most K patterns whose α give every other α as a linear combination. Shape (C, K).

        Single slots would serve too, but a word near cancellation would then be a small difference
        of large terms. With its own heaviest patterns, each α is summed first.
        """
        residue, chosen = self.patterns.astype(float), []
        while (independent := np.flatnonzero(abs(residue).max(axis=1) > SLIGHT)).size:
            chosen.append(independent[0])
            direction = residue[chosen[-1]] / np.linalg.norm(residue[chosen[-1]])
            residue -= np.outer(residue @ direction, direction)
        return self.patterns[chosen]

    def coefficients(self, filled: np.ndarray) -> np.ndarray:
        """The α of each of these patterns, as a combination of the basis's. Shape (n, C)."""
        found = filled @ np.linalg.pinv(self.basis.astype(float))
        return np.where(abs(found - found.round()) < SLIGHT, found.round(), found)

    @cached_property
    def parts(self) -> KetList:
        """The real kets χ_Dc, with that of document D and channel c at index D·C + c."""
        bare, width = self.occurrences.bare, len(self.basis)
        cells = (self.occurrences.sums @ bare.amplitudes).tocoo()
        coefficients = self.coefficients(self.patterns)[self._patterns[1]]
        cell, channel = np.nonzero(coefficients[cells.col])
        ket, term = cells.row[cell], cells.col[cell]
        entries = (cells.data[cell] * coefficients[term, channel], (ket * width + channel, term))
        return bare.with_amplitudes(csr_array(entries, (cells.shape[0] * width, cells.shape[1])))

    @cached_property
    def norm(self) -> Norm:
        return Norm(self.basis, self._own_overlaps())

    def polynomial(self, other: Self) -> Polynomial:
        side = len(self.basis) * len(other.basis)
        overlaps = self._tensor(other).reshape(side, side)  # first, as the norms may use its work
        return Polynomial((self.norm, other.norm), overlaps)

    @property
    def nbytes(self) -> int:
        """About how much memory it takes, with what a comparison caches."""
        return BYTES_PER_AMPLITUDE * self.occurrences.bare.amplitudes.nnz

    def _own_overlaps(self) -> np.ndarray:
        """Σ_D ⟨χ_Dk|χ_Dl⟩."""
        ket, channel = np.divmod(np.arange(len(self.parts)), len(self.basis))
        (left, right), member = features_within(self.parts, ket), members(channel)
        return ((member @ left) @ (member @ right).T).toarray()

    def _tensor(self, other: Self) -> np.ndarray:
        """T_klmn = Σ_DE ⟨χ_Dk|χ_El⟩ ⟨χ_Dm|χ_En⟩."""
        k, n = len(self.basis), len(other.basis)
        if found := features(self.parts, other.parts):
            return tensor(*found, (k, n))
        total = np.zeros((k * n, k * n))
        for chosen, block in blocks(self.parts, other.parts, multiple=k):
            overlaps = block.overlaps(other.parts).reshape(len(chosen) // k, k, -1, n)
            overlaps = overlaps.transpose(1, 3, 0, 2).reshape(k * n, -1)
            total += overlaps @ overlaps.T
        return total
