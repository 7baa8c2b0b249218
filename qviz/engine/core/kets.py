"""Section 3.2: kets, stored as sums of tensor products that are never multiplied out."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Protocol, Self

import numpy as np
from scipy.sparse import csr_array, eye_array

from qviz.engine.core.rounding import CANCELLED, without_noise
from qviz.engine.core.space import Space
from qviz.engine.core.subtrees import Slots

SMALL_MATRIX = 1_000  # cells


def alphas(filled: np.ndarray, phases: np.ndarray | tuple[float, ...]) -> np.ndarray:
    """Equation 14: α = Σ e^{iθ_k} over the filled slots. Shapes (n, K) and (..., K) give (..., n).

    >>> abs(alphas(np.array([[True, True], [True, False]]), (0, np.pi)))
    array([0., 1.])
    """
    alpha = np.exp(1j * np.asarray(phases)) @ filled.T
    return np.where(abs(alpha) ** 2 > CANCELLED * filled.sum(axis=1) ** 2, alpha, 0)


def between(bras: csr_array, overlaps: np.ndarray, kets: csr_array) -> np.ndarray:
    """Equation 5: sums overlap by Σ_st conj(bras[i, s]) · overlaps[s, t] · kets[j, t]."""
    # SciPy is quick only with the sparse factor on the left, and as it stands.
    return (kets @ (bras @ overlaps.conj()).conj().T).T


@dataclass(frozen=True, eq=False)
class Products:
    """A list of kets |slot_1⟩ ⊗ … ⊗ |slot_K⟩."""

    space: Space
    slots: tuple[Slots, ...]

    def __len__(self) -> int:
        return self.slots[0].weights.shape[0]

    def overlaps(self, other: "Products") -> np.ndarray:
        """Equation 11: two products overlap by the product of their slots' overlaps."""
        result = np.ones((len(self), len(other)))
        for bra, ket in zip(self.slots, other.slots, strict=True):
            symbols = self.space.overlaps(bra.symbols, ket.symbols)
            result = result * between(bra.weights, symbols, ket.weights)
        return result

    def take(self, indices: np.ndarray) -> Self:
        return replace(self, slots=tuple(slot.take(indices) for slot in self.slots))


class KetList(Protocol):
    """The interface that ρ needs from its kets. See `Kets` below for what each member does."""

    @property
    def terms(self) -> Any: ...
    @property
    def amplitudes(self) -> csr_array: ...
    @property
    def squared_norms(self) -> np.ndarray: ...
    def __len__(self) -> int: ...
    def overlaps(self, other: Any) -> np.ndarray: ...
    def traces(self, other: Any, ours: np.ndarray, theirs: np.ndarray) -> np.ndarray: ...
    def with_amplitudes(self, amplitudes: csr_array) -> Self: ...
    def times(self, factor: float) -> Self: ...
    def combine(self, coefficients: np.ndarray | csr_array) -> Self: ...
    def fewest(self, leading: int | None = None) -> tuple[Self, Any]: ...


@dataclass(frozen=True, eq=False)
class Kets:
    """A list of kets. Number i is Σ_t amplitudes[i, t] |terms[t]⟩."""

    terms: Products
    amplitudes: csr_array

    def __len__(self) -> int:
        return self.amplitudes.shape[0]

    def overlaps(self, other: "Kets") -> np.ndarray:
        """⟨self_i|other_j⟩, for all i and j."""
        terms = self.terms.overlaps(other.terms)
        bras, kets = dense_if_small(self.amplitudes), dense_if_small(other.amplitudes)
        return without_noise(between(bras, terms, kets), between(abs(bras), abs(terms), abs(kets)))

    @cached_property
    def squared_norms(self) -> np.ndarray:
        return self.overlaps(self).diagonal().real.clip(0)

    def traces(self, other: "Kets", ours: np.ndarray, theirs: np.ndarray) -> np.ndarray:
        """T[g, h] = Σ |⟨self_i|other_j⟩|² over the i with ours[i] = g and j with theirs[j] = h."""
        return between(members(ours), abs(self.overlaps(other)) ** 2, members(theirs))

    def with_amplitudes(self, amplitudes: csr_array) -> Self:
        return replace(self, amplitudes=sparse(amplitudes))

    def times(self, factor: float) -> Self:
        return self.with_amplitudes(self.amplitudes * factor)

    def combine(self, coefficients: np.ndarray | csr_array) -> Self:
        """The kets Σ_j coefficients[i, j] |self_j⟩, over just the terms that they use."""
        terms, amplitudes = trimmed(self.terms, sparse(coefficients) @ self.amplitudes)
        return replace(self, terms=terms, amplitudes=amplitudes)

    def fewest(self, leading: int | None = None) -> tuple[Self, Any]:
        """An equivalent list with as few kets as possible. This class returns itself unchanged.

        Returns the new list, which has the same Σ |φ⟩⟨φ|, and the matrix V for which new_j = Σ_i
        V[i, j] |self_i⟩. With `leading`, only that many eigenvectors need be preserved.
        """
        return self, eye_array(len(self))


def trimmed(terms: Any, amplitudes: csr_array) -> tuple[Any, csr_array]:
    """Drop the terms that no ket uses, and their columns of `amplitudes`."""
    used = np.flatnonzero(np.bincount(amplitudes.indices, minlength=len(terms)))
    if len(used) == len(terms):
        return terms, amplitudes
    return terms.take(used), amplitudes[:, used]


def dense_if_small(matrix: csr_array) -> Any:
    """For a few subtrees, building each sparse result takes longer than the arithmetic."""
    return matrix.toarray() if matrix.shape[0] * matrix.shape[1] <= SMALL_MATRIX else matrix


def sparse(matrix: np.ndarray | csr_array) -> csr_array:
    return matrix if isinstance(matrix, csr_array) else csr_array(matrix)


def scaled(matrix: csr_array, factors: np.ndarray) -> csr_array:
    """Each column times its factor. SciPy's own `matrix * factors` converts the matrix twice."""
    cells = (matrix.data * factors[matrix.indices], matrix.indices.copy(), matrix.indptr.copy())
    return csr_array(cells, matrix.shape)


def members(groups: np.ndarray) -> csr_array:
    """The matrix that adds up groups: 1 at [groups[i], i]. Shape (groups, items)."""
    starts = np.append(0, np.cumsum(np.bincount(groups)))
    return csr_array(
        (np.ones(len(groups)), np.argsort(groups, kind="stable"), starts),
        (len(starts) - 1, len(groups)),
    )


def picks(chosen: np.ndarray, among: int) -> csr_array:
    """The matrix that selects items: 1 at [i, chosen[i]]. Shape (chosen, among)."""
    return csr_array(
        (np.ones(len(chosen)), chosen, np.arange(len(chosen) + 1)), (len(chosen), among)
    )
