"""Kets, each a sum of rows with complex amplitudes."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array, eye_array

from qviz.engine import notation
from qviz.engine.space import Space

_TERMS_SHOWN = 8


def heaviest(weights: np.ndarray, limit: int | None) -> np.ndarray:
    """Where the largest weights are, largest first. Ties keep their order on every machine."""
    scale = np.abs(weights).max(initial=0) or 1.0
    return np.argsort(-np.round(weights / scale, 10), kind="stable")[:limit]


@dataclass(frozen=True, eq=False, repr=False)
class Ket:
    space: Space
    rows: np.ndarray  # (terms, K)
    amplitudes: np.ndarray  # (terms,)

    def terms(self, limit: int | None = None) -> list[tuple[complex, tuple[str | None, ...]]]:
        """The heaviest terms: an amplitude, and a word or None (w∅) for each slot."""
        return [
            (complex(self.amplitudes[term]), self.space.words(self.rows[term]))
            for term in heaviest(abs(self.amplitudes), limit)
        ]

    def written(self, latex: bool = False) -> str:
        terms = [
            (amplitude, "".join(map(notation.slot_latex, words, range(len(words)))))
            if latex
            else (amplitude, notation.ket_text(words))
            for amplitude, words in self.terms(_TERMS_SHOWN)
        ]
        more = [r"+ \cdots" if latex else "+ …"] * (len(self.rows) > _TERMS_SHOWN)
        return " ".join(notation.sum_of(terms, latex) + more)

    def __repr__(self) -> str:
        return self.written()

    def _repr_latex_(self) -> str:
        return f"${self.written(latex=True)}$"


@dataclass(frozen=True, eq=False)
class Kets:
    """A list of kets over the same rows."""

    space: Space
    rows: np.ndarray  # (R, K)
    amplitudes: csr_array  # (kets, R)

    @classmethod
    def of_rows(cls, space: Space, rows: np.ndarray) -> "Kets":
        return cls(space, rows, eye_array(len(rows), format="csr"))

    def __len__(self) -> int:
        return self.amplitudes.shape[0]

    def __getitem__(self, index: int) -> Ket:
        line = self.amplitudes[[index]].toarray()[0]
        present = abs(line) > 1e-13 * abs(line).max(initial=0)
        return Ket(self.space, self.rows[present], line[present])

    def select(self, indices: np.ndarray) -> "Kets":
        return self._trimmed(self.amplitudes[indices])

    def combine(self, coefficients: np.ndarray | csr_array) -> "Kets":
        """The kets Σ_j coefficients_ij |self_j⟩."""
        return self._trimmed(csr_array(coefficients) @ self.amplitudes)

    def _trimmed(self, amplitudes: csr_array) -> "Kets":
        used = np.unique(amplitudes.indices)
        return Kets(self.space, self.rows[used], amplitudes[:, used])

    def features(self, other: "Kets") -> tuple[csr_array, csr_array]:
        """Sparse X and Y with ⟨self_i|other_j⟩ = (conj(X) Yᵀ)_ij."""
        if other is self:
            return self._own_features
        left, right = self.space.factor(self.rows, other.rows)
        return self.amplitudes @ left, other.amplitudes @ right

    @cached_property
    def _own_features(self) -> tuple[csr_array, csr_array]:
        left, right = self.space.factor(self.rows, self.rows)
        return self.amplitudes @ left, self.amplitudes @ right

    def overlaps(self, other: "Kets") -> np.ndarray:
        """⟨self_i|other_j⟩, as a dense matrix."""
        return self.space.overlaps(self, other)

    @cached_property
    def squared_norms(self) -> np.ndarray:
        left, right = self._own_features
        return np.maximum((left.conj() * right).sum(axis=1).real, 0)
