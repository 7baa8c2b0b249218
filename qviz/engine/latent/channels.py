"""Computes the latent model's polynomial in the phases, from explicit vectors."""

import itertools
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple, Self

import numpy as np

from qviz.engine.core.rounding import ROUNDING
from qviz.engine.fast.channels import Channels
from qviz.support.allowance import checkpoint

_DOCUMENTS_KEPT = 3_000
_FIXED_DOCUMENTS = 300  # the fixed cost of using moments, measured in documents
_MAX_OVERLAPS = 16_000_000


class WrittenChannel(NamedTuple):
    """χ_Dk for one cluster, in the documents where it is not 0."""

    present: np.ndarray  # per document
    vectors: np.ndarray  # a line for each of those; or a single line, the same in them all

    def at(self, documents: np.ndarray) -> np.ndarray:
        if len(self.vectors) == 1:
            return np.broadcast_to(self.vectors, (documents.sum(), self.vectors.shape[1]))
        chosen = documents[self.present]
        return self.vectors if chosen.all() else self.vectors[chosen]


@dataclass(frozen=True, eq=False)
class VectorChannels(Channels):
    """`Channels` for kets that are vectors in d dimensions, in time linear in the documents."""

    @property
    def _shape(self) -> tuple[int, int, int]:
        """Channels, documents and dimensions."""
        width = self.parts.terms.space.vectors.shape[1]
        return len(self.basis), self.occurrences.sums.shape[0], width

    @property
    def nbytes(self) -> int:
        channels, documents, width = self._shape
        lines = documents + channels * width * (documents > width)
        return super().nbytes + 8 * channels * width * lines

    def _own_overlaps(self) -> np.ndarray:
        count, _, width = self._shape
        if "_moments" in vars(self):
            return self._moments.reshape(count, count, width, width).trace(axis1=2, axis2=3)
        matrix = np.empty((count, count))
        for k, m, left, right in self._pairs_of_channels():
            matrix[k, m] = matrix[m, k] = np.einsum("ij,ij->", left, right)
        return matrix

    def _tensor(self, other: Self) -> np.ndarray:
        """T_klmn: from all G^kl_DE for rare words, and as Tr(P^kmᵀ Q^ln) for frequent ones."""
        (k, d, width), (n, e, _) = self._shape, other._shape
        if d * e > min(_MAX_OVERLAPS / (k * n), (d + e + _FIXED_DOCUMENTS) * width / 6):
            return (self._moments @ other._moments.T).reshape(k, k, n, n).transpose(0, 2, 1, 3)
        overlaps = (self._stacked() @ other._stacked().T).reshape(k, d, n, e)
        overlaps = overlaps.transpose(0, 2, 1, 3).reshape(k * n, -1)
        return overlaps @ overlaps.T

    @cached_property
    def _moments(self) -> np.ndarray:
        """P^km = Σ_D |χ_Dk⟩⟨χ_Dm|. Shape (C², d²)."""
        count, _, width = self._shape
        blocks = np.empty((count, count, width, width))
        for k, m, left, right in self._pairs_of_channels():
            if len(right) and not right.strides[0]:  # the same line throughout
                np.outer(left.sum(axis=0), right[0], out=blocks[k, m])
            elif len(left) and not left.strides[0]:
                np.outer(left[0], right.sum(axis=0), out=blocks[k, m])
            else:
                np.matmul(left.T, right, out=blocks[k, m])
            if k != m:
                blocks[m, k] = blocks[k, m].T
        return blocks.reshape(count**2, -1)

    def _stacked(self) -> np.ndarray:
        """χ_Dk. Shape (C·D, d)."""
        stack = np.zeros(self._shape)
        for lines, channel in zip(stack, self._written(), strict=True):
            lines[channel.present] = channel.vectors
        return stack.reshape(-1, stack.shape[2])

    def _pairs_of_channels(self) -> Iterator[tuple[int, int, np.ndarray, np.ndarray]]:
        """For k ≤ m, both channels in the documents that have both."""
        written = self._written()
        for k, m in itertools.combinations_with_replacement(range(len(written)), 2):
            checkpoint()
            both = written[k].present & written[m].present
            yield k, m, written[k].at(both), written[m].at(both)

    def _written(self) -> list[WrittenChannel]:
        """χ_Dk for each channel k. A frequent word's would take 100 MB, so those are not cached."""
        return self._kept if self._shape[1] <= _DOCUMENTS_KEPT else self._write_out()

    @cached_property
    def _kept(self) -> list[WrittenChannel]:
        return self._write_out()

    def _write_out(self) -> list[WrittenChannel]:
        parts: Any = self.parts
        written = []
        for channel in range(len(self.basis)):
            weights = parts.amplitudes[channel :: len(self.basis)]
            present = np.diff(weights.indptr) > 0
            weights = weights[present]
            if not np.ptp(weights.indices) and np.ptp(weights.data) < ROUNDING:  # the word itself
                weights = weights[:1]
            written.append(WrittenChannel(present, parts.terms.written_out(weights)))
        return written
