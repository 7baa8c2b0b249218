"""One small space that all clusters share, in which kets and ρ can simply be written out.

A row has exactly one filled slot. It stands for that word's vector; the slot only sets its phase.
"""

from dataclasses import dataclass, field
from functools import cached_property
from typing import ClassVar

import numpy as np
from scipy.linalg import eigh
from scipy.sparse import csr_array

from qviz.engine import spectrum
from qviz.engine.density import Density, Usages
from qviz.engine.kets import Kets
from qviz.engine.space import EMPTY, Space
from qviz.errors import QvizError

_COORDINATES_AT_ONCE = 4_000_000


@dataclass(frozen=True)
class LatentSpace(Space):
    vectors: np.ndarray = field(compare=False, repr=False)  # (|V|, d)
    is_tensor_product: ClassVar[bool] = False

    def is_telling(self, rows: np.ndarray) -> np.ndarray:
        """The word's own vector would dwarf its neighbours, so it goes into the remainder."""
        return rows[:, -1] == EMPTY

    def overlaps(self, bras: Kets, kets: Kets) -> np.ndarray:
        return LatentKets.of(bras).vectors.conj() @ LatentKets.of(kets).vectors.T

    def factor(
        self, left: np.ndarray, right: np.ndarray, groups: np.ndarray | None = None
    ) -> tuple[csr_array, csr_array]:
        """The features of a row are the coordinates of its word."""
        values = self.vectors[np.concatenate([left, right]).max(axis=1)].astype(float)
        lines, width = np.indices(values.shape), values.shape[1]
        columns = lines[1] if groups is None else lines[1] + width * groups[:, None]
        shape = (len(values), columns.max(initial=width - 1) + 1)
        both = csr_array((values.ravel(), (lines[0].ravel(), columns.ravel())), shape=shape)
        return both[: len(left)], both[len(left) :]

    def written_out(self, amplitudes: csr_array, rows: np.ndarray) -> np.ndarray:
        """Σ_r amplitudes_ir |row_r⟩ for each i. Real where it can be, which is 4 times quicker."""
        if amplitudes.data.imag.any():
            real, imaginary = (
                self.written_out(a, rows) for a in (amplitudes.real, amplitudes.imag)
            )
            return real + 1j * imaginary
        words, step = rows.max(axis=1), max(_COORDINATES_AT_ONCE // (len(rows) + 1), 1)
        weights, starts = amplitudes.real, range(0, self.vectors.shape[1], step)
        pieces = [weights @ self.vectors[words, at : at + step].astype(float) for at in starts]
        return np.hstack(pieces) if len(pieces) > 1 else pieces[0]


@dataclass(frozen=True, eq=False)
class LatentKets(Kets):
    space: LatentSpace
    vectors: np.ndarray  # (kets, d): the same kets, written out

    @classmethod
    def of(cls, kets: Kets) -> "LatentKets":
        if isinstance(kets, cls):
            return kets
        assert isinstance(kets.space, LatentSpace)
        vectors = kets.space.written_out(kets.amplitudes, kets.rows)
        return cls(kets.space, kets.rows, kets.amplitudes, vectors)

    def select(self, indices: np.ndarray) -> "LatentKets":
        kets = super().select(indices)
        return LatentKets(self.space, kets.rows, kets.amplitudes, self.vectors[indices])

    def combine(self, coefficients: np.ndarray | csr_array) -> "LatentKets":
        kets = super().combine(coefficients)
        return LatentKets(self.space, kets.rows, kets.amplitudes, coefficients @ self.vectors)

    @cached_property
    def squared_norms(self) -> np.ndarray:
        return np.einsum("ij,ij->i", self.vectors.conj(), self.vectors).real


def mixture(kets: np.ndarray) -> np.ndarray:
    """Σ_D |φ_D⟩⟨φ_D|."""
    return kets.T @ kets.conj() if np.iscomplexobj(kets) else kets.T @ kets


@dataclass(frozen=True, eq=False, repr=False)
class LatentDensity(Density):
    kets: LatentKets

    @cached_property
    def matrix(self) -> np.ndarray:
        """ρ itself, of shape (d, d)."""
        return mixture(self.kets.vectors)

    @cached_property
    def eigenvalues(self) -> np.ndarray:
        values = np.linalg.eigvalsh(self.matrix)[::-1]
        return values[values > spectrum.NEGLIGIBLE]

    def similarity(self, other: Density) -> float:
        vectors = self.kets.space.vectors
        if not isinstance(other, LatentDensity) or other.kets.space.vectors is not vectors:
            raise QvizError("These states belong to different models; take both from one model.")
        return min(max(float(np.vdot(self.matrix, other.matrix).real), 0.0), 1.0)

    def usages(self, by: str = "document", limit: int | None = None) -> Usages:
        if by != "eigen":
            return super().usages(by, limit)
        if len(self.kets) <= len(self.matrix):
            weights, coefficients = spectrum.eigen(self.kets, limit)
        else:
            size = len(self.matrix)
            wanted = (max(size - (limit or size), 0), size - 1)
            weights, vectors = eigh(self.matrix, subset_by_index=wanted, check_finite=False)
            kept = np.flatnonzero(weights > spectrum.NEGLIGIBLE)[::-1]
            weights, vectors = weights[kept], vectors[:, kept]
            coefficients = (self.kets.vectors @ vectors.conj() / np.sqrt(weights)).conj().T
        # An eigenvector's phase is free. Point it at the documents that it fits best.
        skew = (coefficients * abs(coefficients) ** 2).sum(axis=1, keepdims=True)
        coefficients = coefficients / np.where(abs(skew) > 1e-9, np.sign(skew), 1)
        complete = bool(weights.sum() > 1 - 1e-11)
        return Usages(self.kets.combine(coefficients), weights, csr_array(coefficients), complete)
