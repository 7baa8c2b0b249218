"""Sections 3.3 and 3.4: from subtrees to ρ, and from two of those to a similarity."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Self

import numpy as np
from scipy.sparse import csr_array, eye_array, vstack

from qviz.corpus.store import Corpus
from qviz.engine.core.kets import KetList, Kets, Products, alphas, members, picks, scaled
from qviz.engine.core.rounding import (
    CANCELLED,
    FAINT,
    ROUNDING,
    SLIGHT,
    TIE,
    heaviest,
    ties,
    without_noise,
)
from qviz.engine.core.space import Space
from qviz.engine.core.subtrees import Neighbours, starts_run, subtrees
from qviz.errors import QvizError
from qviz.support.allowance import require_side


class CancelledError(QvizError):
    """Z = 0 at these phases, so the word has no density matrix."""


@dataclass(frozen=True, eq=False)
class Occurrences:
    """A word's subtrees and documents, before any phase is chosen."""

    tokens: np.ndarray  # per subtree: where its word stands in the corpus
    documents: np.ndarray  # per subtree
    bare: KetList  # per subtree: its ket with α left out
    filled: np.ndarray  # (terms of those kets, K): the slots whose phases make each term's α
    sums: csr_array  # (ρ's kets, subtrees): φ_D = Σ_s sums[D, s] ψ_s
    decoherence: float

    @classmethod
    def of(cls, corpus: Corpus, found: Neighbours, space: Space, decoherence: float = 0) -> Self:
        """From the neighbours of one word, or of several words one after another."""
        tokens, filled, slots = subtrees(corpus.graph, found, space)
        bare = Kets(Products(space, slots), picks(np.arange(len(tokens)), len(tokens)))
        documents = corpus.document_of(tokens)
        starts = starts_run(documents) | starts_run(corpus.graph.word_of[tokens])
        return cls(tokens, documents, bare, filled, document_sums(starts, decoherence), decoherence)

    def subtree_kets(self, phases: tuple[float, ...]) -> KetList:
        """Equation 14: |ψ⟩ = α · |slot_1⟩ ⊗ … ⊗ |slot_K⟩, for each subtree."""
        return self.bare.with_amplitudes(scaled(self.bare.amplitudes, alphas(self.filled, phases)))

    def document_kets(self, psi: KetList) -> KetList:
        """Equation 15: |φ_D⟩ = Σ |ψ_s⟩, for each document."""
        return psi.with_amplitudes(self.sums @ psi.amplitudes)

    @cached_property
    def first_subtrees(self) -> np.ndarray:
        """For each of ρ's kets, the first subtree in its sum."""
        return self.sums.indices[self.sums.indptr[:-1]]

    @property
    def ket_of(self) -> np.ndarray:
        """For each subtree, the first of ρ's kets that it adds to."""
        by_subtree = self.sums.tocsc()
        return by_subtree.indices[by_subtree.indptr[:-1]]


def document_sums(starts_document: np.ndarray, decoherence: float) -> csr_array:
    """The matrix that sums each document's subtrees into one ket. Shape (kets, subtrees).

    Decoherence γ (ours) adds a ket for each subtree alone:
    ρ ∝ (1 − γ) Σ |φ_D⟩⟨φ_D| + γ Σ |ψ_s⟩⟨ψ_s|.

    >>> document_sums(np.array([True, False, True]), 0).toarray()
    array([[1., 1., 0.],
           [0., 0., 1.]])
    """
    together = members(np.cumsum(starts_document) - 1)
    if not decoherence:
        return together
    parts = ((1 - decoherence, together), (decoherence, eye_array(len(starts_document))))
    return vstack([share**0.5 * part for share, part in parts if share], format="csr")


@dataclass(frozen=True, eq=False, repr=False)
class DensityMatrix:
    """Equations 12, 13 and 15: ρ = Σ |φ⟩⟨φ| / Z, where Z = Σ ⟨φ|φ⟩. It is held as its kets."""

    word: str
    kets: KetList  # already divided by √Z
    z: float
    documents: np.ndarray  # per ket
    usage_of: np.ndarray  # per ket: kets with the same number make one usage by document

    @classmethod
    def of(cls, word: str, kets: KetList) -> Self:
        """Make ρ from these kets, with each ket as a separate usage."""
        z, numbers = float(kets.squared_norms.sum()), np.arange(len(kets))
        if z <= CANCELLED:
            raise CancelledError(f"“{word}” has cancelled out; turn one of the phases.")
        return cls(word, kets.times(z**-0.5), z, numbers, numbers)

    @classmethod
    def of_subtrees(cls, word: str, found: Occurrences, psi: KetList) -> Self:
        """A word's ρ, from its subtrees' kets ψ. At γ = 1 each subtree is a usage."""
        rho = cls.of(word, found.document_kets(psi))
        documents = found.documents[found.first_subtrees]
        usage_of = rho.usage_of if found.decoherence == 1 else documents
        return replace(rho, documents=documents, usage_of=usage_of)

    @cached_property
    def purity(self) -> float:
        """Tr(ρ²)."""
        return trace(self, self)

    @cached_property
    def eigenvalues(self) -> np.ndarray:
        """Definition 2. The non-zero ones, descending, are those of the Gram matrix ⟨φ_D|φ_E⟩."""
        return spectrum(self._gram(self.kets.fewest()[0]))

    @property
    def entropy(self) -> float:
        """The von Neumann entropy, in bits."""
        return entropy(self.eigenvalues)

    def grouped(self, groups: np.ndarray, limit: int | None = None) -> "Usages":
        """Split ρ into one usage for each group of kets. With a limit, keep the heaviest."""
        group = np.unique(groups, return_inverse=True)[1]
        weights = np.bincount(group, self.kets.squared_norms)
        chosen = np.sort(heaviest(weights, limit))
        kets = np.flatnonzero(np.isin(group, chosen))
        coefficients, usage_of = picks(kets, len(group)), np.searchsorted(chosen, group[kets])
        complete = len(chosen) == len(weights)
        return Usages(
            self.kets.combine(coefficients), coefficients, usage_of, weights[chosen], complete
        )

    def eigen_usages(self, limit: int | None = None) -> "Usages":
        """Split ρ into its eigenvectors, as in equation 16. With a limit, keep the leading ones."""
        kets, isometry = self.kets.fewest(limit)
        values, vectors = eigenvectors(self._gram(kets), limit, isometry)
        # An eigenvector's overall phase is arbitrary. Make its largest coefficients positive.
        skew = (vectors * abs(vectors) ** 2).sum(axis=1, keepdims=True)
        coefficients = csr_array(vectors / np.where(abs(skew) > SLIGHT, np.sign(skew), 1))
        usage_of, complete = np.arange(len(values)), bool(values.sum() > 1 - TIE)
        return Usages(self.kets.combine(coefficients), coefficients, usage_of, values, complete)

    def _gram(self, kets: KetList) -> np.ndarray:
        advice = "ask for its leading usages, with a limit"
        require_side(len(kets), f"The whole spectrum of “{self.word}”", advice)
        return np.real_if_close(kets.overlaps(kets))


def trace(rho: DensityMatrix, sigma: DensityMatrix) -> float:
    """Equation 16: Tr(ρσ) = Σ_DE |⟨φ_D|φ_E⟩|²."""
    return min(rho.kets.traces(sigma.kets, _one_group(rho), _one_group(sigma)).item(), 1.0)


@dataclass(frozen=True, eq=False)
class Usages:
    """A split of ρ into usages, ρ = Σ p_i ρ_i. It may hold only the heaviest of them.

    A usage with a single ket is pure, and that ket is √p |u⟩.
    """

    kets: KetList = field(repr=False)
    coefficients: csr_array = field(repr=False)  # those kets, as sums of ρ's own
    usage_of: np.ndarray  # per ket
    probabilities: np.ndarray  # per usage
    complete: bool

    def __len__(self) -> int:
        return len(self.probabilities)


@dataclass(frozen=True, eq=False)
class Comparison:
    """Equation 16 term by term: contributions[i, j] = p_i q_j |⟨u_i|u'_j⟩|².

    If a limit left out some of a word's usages, its last row or column holds their sum.
    """

    similarity: float
    contributions: np.ndarray
    first: Usages = field(repr=False)
    second: Usages = field(repr=False)


def breakdown(
    rho: DensityMatrix, sigma: DensityMatrix, first: Usages, second: Usages, total: float
) -> Comparison:
    """Split `total` = Tr(ρσ) over these usages. What the others add is found by subtraction."""
    grid = first.kets.traces(second.kets, first.usage_of, second.usage_of)
    if not second.complete:
        sums = first.kets.traces(sigma.kets, first.usage_of, _one_group(sigma))[:, 0]
        grid = np.column_stack([grid, sums - grid.sum(axis=1)])
    if not first.complete:
        sums = rho.kets.traces(second.kets, _one_group(rho), second.usage_of)[0]
        sums = sums if second.complete else np.append(sums, total - sums.sum())
        grid = np.vstack([grid, sums - grid.sum(axis=0)])
    return Comparison(total, without_noise(grid.clip(0, total), total), first, second)


def _one_group(rho: DensityMatrix) -> np.ndarray:
    return np.zeros(len(rho.kets), int)


def spectrum(matrix: np.ndarray) -> np.ndarray:
    """The non-zero eigenvalues of a matrix of trace 1, descending."""
    values = np.linalg.eigvalsh(matrix)[::-1]
    return values[values > ROUNDING]


def entropy(probabilities: np.ndarray) -> float:
    """The Shannon entropy in bits, −Σ p log₂ p.

    >>> entropy(np.array([0.5, 0.25, 0.25]))
    1.5
    """
    present = probabilities[probabilities > ROUNDING]
    return float(-(present * np.log2(present)).sum()) if len(present) > 1 else 0.0


def eigenvectors(
    gram: np.ndarray, limit: int | None, isometry: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """ρ's leading eigenvalues p, and for each a row c of length 1 with Σ c_D |φ_D⟩ = √p |u⟩.

    `gram` and `isometry` belong to the shortened list of `Kets.fewest`.

    Equal eigenvalues leave a choice. So that every machine makes the same one, the documents are
    projected onto their eigenspace in order, and made orthonormal.
    """
    values, vectors = np.linalg.eigh(gram)
    order = np.flatnonzero(values > ROUNDING)[::-1]
    values, vectors, chosen = values[order], vectors[:, order], []
    count = len(values[:limit])
    for tie in (tie for tie in ties(values) if tie.start < count):
        eigenspace = isometry @ vectors[:, tie]
        projections = eigenspace.conj()
        for _ in range(tie.start, min(tie.stop, count)):
            lengths = np.linalg.norm(projections, axis=1)
            first = np.argmax(lengths > FAINT * lengths.max())
            direction = projections[first] / lengths[first]
            chosen.append(eigenspace @ direction)
            projections = projections - np.outer(projections @ direction.conj(), direction)
    return values[:count], np.array(chosen)
