"""A word's phase-free weights, written out cluster by cluster, and the polynomial of two words."""

import itertools
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from qviz.engine.counts import Counts, Norm
from qviz.engine.latent.space import LatentDensity, LatentKets, LatentSpace
from qviz.engine.phases import alphas
from qviz.engine.polynomial import Polynomial

_MAX_OVERLAPS = 16_000_000
_DOCUMENTS_KEPT = 3_000
_FIXED_DOCUMENTS = 300  # writing out and contracting the moments costs as much as so many more


class Part(NamedTuple):
    """χ_Dk for one cluster, in the documents where it is not 0."""

    present: np.ndarray  # per document
    vectors: np.ndarray  # a line for each of those; or a single line, the same in them all

    def at(self, documents: np.ndarray) -> np.ndarray:
        if len(self.vectors) == 1:
            return np.broadcast_to(self.vectors, (documents.sum(), self.vectors.shape[1]))
        chosen = documents[self.present]
        return self.vectors if chosen.all() else self.vectors[chosen]


@dataclass(frozen=True, eq=False)
class LatentCounts(Counts):
    """Here a "count" is a real weight, and each cluster that the word fills is a channel."""

    space: LatentSpace

    @cached_property
    def channels(self) -> np.ndarray:
        return np.eye(self.rows.shape[1], dtype=bool)[np.unique(self.rows.argmax(axis=1))]

    @property
    def written_parts(self) -> list[Part]:
        """A frequent word's take 100 MB, and are written out again when they are needed."""
        return self._kept_parts if len(self.documents) <= _DOCUMENTS_KEPT else self._write_out()

    @cached_property
    def _kept_parts(self) -> list[Part]:
        return self._write_out()

    def _write_out(self) -> list[Part]:
        parts, slots = [], self.rows.argmax(axis=1)
        for slot in self.channels.argmax(axis=1):
            weights = self.by_usage[:, slots == slot]
            present = np.diff(weights.indptr) > 0
            weights = weights[present]
            if weights.shape[1] == 1 and np.ptp(weights.data) < 1e-12:  # the word itself
                weights = weights[:1]
            parts.append(Part(present, self.space.written_out(weights, self.rows[slots == slot])))
        return parts

    @cached_property
    def norm(self) -> Norm:
        matrix = np.empty((len(self.channels),) * 2)
        for k, m, left, right in self._pairs_of_parts():
            matrix[k, m] = matrix[m, k] = np.einsum("ij,ij->", left, right)
        return Norm(self.channels, matrix)

    def density(self, word: str, phases: tuple[float, ...]) -> LatentDensity:
        z = float(self.norm(phases))
        alpha = np.real_if_close(alphas(self.channels, phases)) / z**0.5
        vectors = np.zeros((len(self.documents), self.space.vectors.shape[1]), alpha.dtype)
        for factor, part in zip(alpha, self.written_parts, strict=True):
            vectors[part.present] += factor * part.vectors
        kets = LatentKets(self.space, self.rows, self.kets(phases).amplitudes / z**0.5, vectors)
        return LatentDensity(word, kets, self.documents, z)

    def moments(self) -> np.ndarray:
        """P^km = Σ_D |χ_Dk⟩⟨χ_Dm|. Shape (C², d²)."""
        count, width = len(self.channels), self.space.vectors.shape[1]
        blocks = np.empty((count, count, width, width))
        for k, m, left, right in self._pairs_of_parts():
            if len(right) and not right.strides[0]:  # the same line throughout
                np.outer(left.sum(axis=0), right[0], out=blocks[k, m])
            else:
                np.matmul(left.T, right, out=blocks[k, m])
            if k != m:
                blocks[m, k] = blocks[k, m].T
        return blocks.reshape(count**2, -1)

    def stacked_parts(self) -> np.ndarray:
        """χ_Dk. Shape (C·D, d)."""
        stack = np.zeros((len(self.channels), len(self.documents), self.space.vectors.shape[1]))
        for lines, part in zip(stack, self.written_parts, strict=True):
            lines[part.present] = part.vectors
        return stack.reshape(-1, stack.shape[2])

    def _pairs_of_parts(self) -> Iterator[tuple[int, int, np.ndarray, np.ndarray]]:
        """For k ≤ m, both parts in the documents that have both."""
        parts = self.written_parts
        for k, m in itertools.combinations_with_replacement(range(len(parts)), 2):
            both = parts[k].present & parts[m].present
            yield k, m, parts[k].at(both), parts[m].at(both)


def polynomial_of(
    first: LatentCounts,
    second: LatentCounts,
    moments: Callable[[LatentCounts], np.ndarray] = LatentCounts.moments,
) -> Polynomial:
    """T_klmn = Σ_DE G^kl_DE G^mn_DE. For frequent words it is ⟨P^km, Q^ln⟩, linear in the text."""
    k, n = len(first.channels), len(second.channels)
    d, e, width = len(first.documents), len(second.documents), first.space.vectors.shape[1]
    if d * e <= min(_MAX_OVERLAPS / (k * n), (d + e + _FIXED_DOCUMENTS) * width / 6):
        overlaps = (first.stacked_parts() @ second.stacked_parts().T).reshape(k, d, n, e)
        overlaps = overlaps.transpose(0, 2, 1, 3).reshape(k * n, -1)
        tensor = overlaps @ overlaps.T
    else:
        tensor = (moments(first) @ moments(second).T).reshape(k, k, n, n).transpose(0, 2, 1, 3)
    return Polynomial((first.norm, second.norm), tensor.reshape(k * n, k * n))
