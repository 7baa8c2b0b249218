"""Everything about a word that the phases do not change: its subtrees, as counts of rows."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array

from qviz.engine.contraction import own_overlaps
from qviz.engine.density import Density
from qviz.engine.kets import Kets
from qviz.engine.phases import alphas
from qviz.engine.space import EMPTY, Space, distinct_rows


@dataclass(frozen=True, eq=False)
class Counts:
    """Only subtrees with a filled slot are here: the others have α = 0 at every phase."""

    space: Space
    rows: np.ndarray  # (R, K)
    by_subtree: csr_array  # (subtrees, R)
    tokens: np.ndarray  # per subtree: where its word stands in the corpus
    usage_of: np.ndarray  # per subtree: the ket φ_D that it adds to
    documents: np.ndarray  # per usage: its document

    @cached_property
    def by_usage(self) -> csr_array:
        cells = self.by_subtree.tocoo()
        shape = (len(self.documents), len(self.rows))
        return csr_array((cells.data, (self.usage_of[cells.row], cells.col)), shape=shape)

    @cached_property
    def row_weights(self) -> np.ndarray:
        """N_ii = Σ_D (count of row i in D)²."""
        return (self.by_usage**2).sum(axis=0)

    def kets(self, phases: tuple[float, ...], *, of_subtrees: bool = False) -> Kets:
        """φ_D for each usage, or ψ for each subtree."""
        counts = self.by_subtree if of_subtrees else self.by_usage
        alpha = alphas(self.rows != EMPTY, phases)
        return Kets(self.space, self.rows, csr_array(counts * alpha))

    def density(self, word: str, phases: tuple[float, ...]) -> Density:
        """ρ, for phases at which Z is not 0."""
        return Density.normalised(word, self.kets(phases), self.documents, float(self.norm(phases)))

    @cached_property
    def patterns(self) -> tuple[np.ndarray, np.ndarray]:
        """The combinations of filled slots that occur, heaviest first, and each row's."""
        patterns, which = distinct_rows((self.rows != EMPTY).astype(np.int8))
        order = np.argsort(-np.bincount(which, self.row_weights), kind="stable")
        return patterns[order].astype(bool), np.argsort(order)[which]

    @cached_property
    def channels(self) -> np.ndarray:
        """At most K patterns whose α give every other α as a linear combination. Shape (C, K).

        φ_D = Σ_c α_c χ_Dc with real χ. Single slots would serve too, but a word near
        cancellation would then be a small difference of large terms. With its own heaviest
        patterns as channels, each α is summed first and the terms are small themselves.
        """
        patterns = self.patterns[0]
        residue, chosen = patterns.astype(float), []
        while (independent := np.flatnonzero(abs(residue).max(axis=1) > 1e-9)).size:
            chosen.append(independent[0])
            direction = residue[chosen[-1]] / np.linalg.norm(residue[chosen[-1]])
            residue -= np.outer(residue @ direction, direction)
        return patterns[chosen]

    @cached_property
    def mixing(self) -> np.ndarray:
        """Each row's α as a combination of the channels'. Shape (R, C)."""
        patterns, which = self.patterns
        mixing = patterns @ np.linalg.pinv(self.channels.astype(float))
        whole = np.round(mixing)
        return np.where(abs(mixing - whole) < 1e-9, whole, mixing)[which]

    @cached_property
    def parts(self) -> Kets:
        """χ_Dc, at position D·C + c."""
        cells, width = self.by_usage.tocoo(), len(self.channels)
        cell, channel = np.nonzero(self.mixing[cells.col])
        usage, row = cells.row[cell], cells.col[cell]
        amplitudes = csr_array(
            (cells.data[cell] * self.mixing[row, channel], (usage * width + channel, row)),
            shape=(len(self.documents) * width, len(self.rows)),
        )
        return Kets(self.space, self.rows, amplitudes)

    @cached_property
    def norm(self) -> "Norm":
        return Norm(
            self.channels, own_overlaps(*self.parts.features(self.parts), len(self.channels))
        )


@dataclass(frozen=True, eq=False)
class Norm:
    """Z = Σ_kl conj(α_k) α_l · matrix_kl, over a word's channels."""

    channels: np.ndarray
    matrix: np.ndarray

    def __call__(self, phases: np.ndarray | tuple[float, ...]) -> np.ndarray:
        """Z at phases of shape (..., K); exactly 0 where the word has cancelled out."""
        alpha, aligned = alphas(self.channels, phases), self.channels.sum(axis=1)
        z = ((alpha.conj() @ self.matrix) * alpha).sum(axis=-1).real
        # The second bound matters when V is so small that w∅ is a sum of the word's neighbours.
        noise = 1e-13 * ((abs(alpha) @ abs(self.matrix)) * abs(alpha)).sum(axis=-1)
        return np.where(z > np.maximum(1e-20 * aligned @ self.matrix @ aligned, noise), z, 0.0)
