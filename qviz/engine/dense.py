"""Kets that are sums of word vectors. Their space is small, so ρ can be an ordinary matrix."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, ClassVar, Self

import numpy as np
from scipy.sparse import csr_array, eye_array

from qviz.engine.core.clusters import Cluster
from qviz.engine.core.kets import members, picks, trimmed
from qviz.engine.core.rounding import without_noise
from qviz.engine.fast.eigen import shortened
from qviz.engine.printing.rows import Rows, RowWords

_COORDINATES_AT_ONCE = 4_000_000


@dataclass(frozen=True, eq=False)
class VectorSpace:
    words: list[str]
    clusters: tuple[Cluster, ...]
    vectors: np.ndarray  # (words with a vector, d)
    source: object = None  # identifies the vectors, when each state lists only the words it uses
    lone: frozenset[str] = frozenset()  # words with no vector; each gets its own extra axis
    has_slots: ClassVar[bool] = False

    def matches(self, other: object) -> bool:
        if not isinstance(other, VectorSpace):
            return False
        return other.vectors is self.vectors if self.source is None else other.source is self.source


@dataclass(frozen=True, eq=False)
class VectorRows(Rows):
    """Rows of one word each. A row is that word's vector, and its slot selects its phase."""

    space: VectorSpace

    @property
    def are_neighbours(self) -> np.ndarray:
        """False for the word's own vector (in the last slot), which would dominate a picture."""
        return (self.symbols[:, -1] < 0) | (self.symbols.shape[1] == 1)

    def identity(self, row: int) -> RowWords:
        return tuple(filter(None, self.words(row)))

    def prominence(self, amplitudes: np.ndarray) -> np.ndarray:
        """Count only positive amplitudes, since the negative ones may belong to another sense."""
        along = amplitudes.real.clip(0) if amplitudes.real.any() else abs(amplitudes)
        return along * self.are_neighbours

    def written_out(self, amplitudes: csr_array) -> np.ndarray:
        """Σ_r amplitudes[i, r] |row_r⟩. Shape (kets, d); real if the amplitudes and vectors are."""
        if amplitudes.data.imag.any():
            return self.written_out(amplitudes.real) + 1j * self.written_out(amplitudes.imag)
        used = np.flatnonzero(np.bincount(amplitudes.indices, minlength=len(self)))
        words, weights = self.symbols[used].max(axis=1), amplitudes.real[:, used]
        vectors = self.space.vectors
        step = max(_COORDINATES_AT_ONCE // (len(words) + 1), 1)
        starts, kind = range(0, vectors.shape[1], step), np.result_type(vectors, float)
        pieces = [weights @ vectors[words, at : at + step].astype(kind) for at in starts]
        return np.hstack(pieces) if len(pieces) > 1 else pieces[0]


@dataclass(frozen=True, eq=False)
class VectorKets:
    """A `KetList` whose kets are sums of word vectors."""

    terms: VectorRows
    amplitudes: csr_array
    known: np.ndarray | None = field(default=None, repr=False)  # `vectors`, if already computed

    @classmethod
    def of(cls, source: object, words: Sequence[str], vectors: np.ndarray, amplitudes: Any) -> Self:
        """The kets Σ_t amplitudes[i, t] |words[t]⟩, where |words[t]⟩ is vectors[t].

        Shapes: vectors (terms, d), amplitudes (kets, terms). A word whose vector is all 0 has a
        direction of its own. Kets from the same `source` can be compared and mixed.
        """
        numbers: dict[tuple[str, bytes], int] = {}
        keys = zip(words, map(np.ndarray.tobytes, vectors), strict=True)
        which = np.array([numbers.setdefault(key, len(numbers)) for key in keys])
        names, vectors = [word for word, _ in numbers], vectors[np.unique(which, True)[1]]
        lone = frozenset(name for name, u in zip(names, vectors, strict=True) if not u.any())
        space = VectorSpace(names, (Cluster("word", ()),), vectors, source, lone)
        rows = VectorRows(space, np.arange(len(names))[:, None])
        return cls(rows, csr_array(amplitudes) @ picks(which, len(names)))

    def __len__(self) -> int:
        return self.amplitudes.shape[0]

    @cached_property
    def vectors(self) -> np.ndarray:
        """The kets as arrays, shape (kets, d). Words that have no vector are left out."""
        return self.terms.written_out(self.amplitudes) if self.known is None else self.known

    @cached_property
    def matrix(self) -> np.ndarray:
        return mixture(self.vectors)

    @cached_property
    def squared_norms(self) -> np.ndarray:
        whole = self.coordinates(sorted(self.terms.space.lone))
        norms = np.vecdot(whole, whole).real
        return without_noise(norms, (abs(self.amplitudes) ** 2).sum(axis=1))

    def coordinates(self, lone: Sequence[str]) -> np.ndarray:
        """`vectors`, with one more column for each of these words that have no vector."""
        if not lone:
            return self.vectors
        space, words = self.terms.space, self.terms.symbols[:, 0]
        along = np.array(space.words)[words, None] == lone
        along[space.vectors[words].any(axis=1)] = False
        return np.hstack([self.vectors, self.amplitudes @ along])

    def overlaps(self, other: Self) -> np.ndarray:
        lone = sorted(self.terms.space.lone & other.terms.space.lone)
        return self.coordinates(lone).conj() @ other.coordinates(lone).T

    def traces(self, other: Self, ours: np.ndarray, theirs: np.ndarray) -> np.ndarray:
        """As `Kets.traces`: pair by pair for few kets, and else as Tr(P_g Q_h) of d × d matrices."""
        pairs, width = len(self) * len(other), self.vectors.shape[1]
        is_few = pairs <= width * max(len(self) + len(other), (ours.max() + 1) * (theirs.max() + 1))
        if is_few or self.terms.space.lone:
            return members(ours) @ abs(self.overlaps(other)) ** 2 @ members(theirs).T
        if ours.max() >= width:  # a matrix for each of so many groups would not fit in memory
            matrices = other._matrices(theirs).reshape(-1, width, width)
            means = [((self.vectors.conj() @ m) * self.vectors).sum(axis=1).real for m in matrices]
            return (members(ours) @ np.transpose(means)).clip(0)
        return (self._matrices(ours).conj() @ other._matrices(theirs).T).real.clip(0)

    def _matrices(self, groups: np.ndarray) -> np.ndarray:
        if not groups.any():
            return self.matrix.reshape(1, -1)
        return np.array(
            [mixture(self.vectors[groups == g]).ravel() for g in range(groups.max() + 1)]
        )

    def with_amplitudes(self, amplitudes: csr_array) -> Self:
        return type(self)(self.terms, csr_array(amplitudes))

    def times(self, factor: float) -> Self:
        return type(self)(self.terms, self.amplitudes * factor, self.vectors * factor)

    def combine(self, coefficients: np.ndarray | csr_array) -> Self:
        known = coefficients @ self.vectors if "vectors" in vars(self) else None
        return type(self)(*trimmed(self.terms, csr_array(coefficients) @ self.amplitudes), known)

    def fewest(self, leading: int | None = None) -> tuple[Self, Any]:
        if len(self) <= self.vectors.shape[1] or self.terms.space.lone:
            return self, eye_array(len(self))
        vectors, isometry = shortened(self.vectors, self.matrix, leading and leading + 1)
        return type(self)(self.terms, csr_array((len(vectors), len(self.terms))), vectors), isometry


def mixture(kets: np.ndarray) -> np.ndarray:
    """The matrix Σ_D |φ_D⟩⟨φ_D| of the kets in these rows."""
    return kets.T @ kets.conj() if np.iscomplexobj(kets) else kets.T @ kets
