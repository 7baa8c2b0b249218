"""Explains one cell of a comparison grid: which sentences and subtree pairs produce it."""

import itertools
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from scipy.sparse import csr_array, diags_array, eye_array, vstack

from qviz.engine.core.density import Comparison, Usages
from qviz.engine.core.kets import picks
from qviz.engine.core.rounding import ROUNDING, heaviest
from qviz.engine.model import WordModel
from qviz.engine.printing.in_words import Subtree

_SUBTREES_WEIGHED = 120


class Source(NamedTuple):
    token: int  # the word's token in the sentence
    adds: float  # the sentence's share of the cell; negative if it cancels others


class Term(NamedTuple):
    first: Subtree
    second: Subtree
    value: complex


class Opened(NamedTuple):
    """The explanation of one cell. Each pair of values has one entry for each word."""

    sources: tuple[list[Source], list[Source]]  # each word's strongest, the strongest first
    sentence_counts: tuple[int, int]  # how many sentences each word has in this cell
    terms: list[Term]  # the largest
    pair_count: int
    # If both usages are pure, the sum of all the terms. The cell is then |amplitude|².
    amplitude: complex | None
    tokens: list[np.ndarray]  # of each word's subtrees that were weighed
    sizes: np.ndarray  # |term| for every pair of those


class Meeting(NamedTuple):
    """What two subtrees hold in one slot. None is an empty slot."""

    slot: int
    first: str | None
    second: str | None
    overlap: float


@dataclass(frozen=True, eq=False)
class _Part:
    """The part of ρ in one row or column of the grid: Σ_i sign_i |u_i⟩⟨u_i|."""

    model: WordModel
    word: str
    coefficients: csr_array  # the u_i, as sums of ρ's kets
    signs: np.ndarray

    @classmethod
    def of(cls, model: WordModel, word: str, usages: Usages, index: int) -> "_Part":
        shown = usages.coefficients
        if index < len(usages):
            own = shown[usages.usage_of == index]
            return cls(model, word, own, np.ones(own.shape[0]))
        count = shown.shape[1]
        if shown.nnz == shown.shape[0]:  # each usage is some of ρ's own kets
            others = np.setdiff1d(np.arange(count), shown.indices)
            return cls(model, word, picks(others, count), np.ones(len(others)))
        signs = np.repeat([1, -1], [count, shown.shape[0]])
        return cls(model, word, vstack([eye_array(count), shown], format="csr"), signs)

    @cached_property
    def kets(self) -> Any:
        return self.model.density(self.word).kets.combine(self.coefficients)

    @cached_property
    def weights(self) -> csr_array:
        """The u_i, as sums of the word's subtrees."""
        sums, z = self.model.occurrences(self.word).sums, self.model.density(self.word).z
        return csr_array(self.coefficients @ sums / z**0.5)

    @cached_property
    def subtrees(self) -> np.ndarray:
        sizes = abs(self.weights).sum(axis=0)
        return np.flatnonzero(sizes > ROUNDING * sizes.max())

    def sentences(self, subtrees: np.ndarray) -> np.ndarray:
        return self.model.corpus.sentence_of(self.model.occurrences(self.word).tokens[subtrees])

    def candidates(self, other: "_Part") -> np.ndarray:
        """The subtrees to examine. If there are too many, those that overlap `other` most."""
        if len(self.subtrees) <= _SUBTREES_WEIGHED:
            return self.subtrees
        rho, groups = self.model.density(self.word), (other.signs < 0).astype(int)
        traces = rho.kets.traces(other.kets, np.arange(len(rho.kets)), groups)
        by_ket = traces[:, 0] - traces[:, 1:].sum(axis=1)
        held = self.signs @ abs(self.coefficients) ** 2
        scores = (by_ket * held) @ self.model.occurrences(self.word).sums
        return np.sort(self.subtrees[heaviest(scores[self.subtrees], _SUBTREES_WEIGHED)])

    def subtree_kets(self, subtrees: np.ndarray, factors: np.ndarray) -> Any:
        chosen = diags_array(factors) @ picks(subtrees, self.weights.shape[1])
        return self.model.subtree_kets(self.word).combine(chosen)

    def added_by(self, subtrees: np.ndarray, other: "_Part") -> np.ndarray:
        """Re Σ_i sign_i conj(W_is) ⟨ψ_s|σ|u_i⟩ for each subtree s, where σ is the other part."""
        weights = self.weights[:, subtrees]
        holding = np.flatnonzero(np.diff(weights.indptr))
        whole = self.kets.combine(picks(holding, len(self.signs))).overlaps(other.kets)
        alone = self.subtree_kets(subtrees, np.ones(len(subtrees))).overlaps(other.kets)
        through = weights[holding].T @ (whole * self.signs[holding, None])
        return ((alone * through.conj()) @ other.signs).real

    def sources(self, subtrees: np.ndarray, added: np.ndarray, limit: int) -> list[Source]:
        _, firsts, which = np.unique(self.sentences(subtrees), True, True)
        sums = np.bincount(which, added)
        sums[abs(sums) < ROUNDING * abs(sums).max()] = 0
        tokens = self.model.occurrences(self.word).tokens[subtrees[firsts]]
        return [Source(int(tokens[at]), float(sums[at])) for at in heaviest(abs(sums), limit)]


def opened(
    model: WordModel,
    words: tuple[str, str],
    grid: Comparison,
    cell: tuple[int, int],
    sentences: int,
    terms: int,
) -> Opened:
    """Explain a grid's cell by each word's strongest `sentences` and the largest `terms`."""
    first = _Part.of(model, words[0], grid.first, cell[0])
    second = _Part.of(model, words[1], grid.second, cell[1])
    is_pure = len(first.signs) == len(second.signs) == 1
    sources, counts, kets, tokens = [], [], [], []
    for part, other in ((first, second), (second, first)):
        subtrees = part.candidates(other)
        added = part.added_by(subtrees, other) if sentences else None  # half of the work
        sources.append([] if added is None else part.sources(subtrees, added, sentences))
        counts.append(len(np.unique(part.sentences(part.subtrees))))
        weights = part.weights[:, subtrees]
        sizes = np.sqrt((part.signs @ abs(weights) ** 2).clip(0))
        kets.append(part.subtree_kets(subtrees, weights.sum(axis=0) if is_pure else sizes))
        tokens.append(model.occurrences(part.word).tokens[subtrees])
    values = kets[0].overlaps(kets[1])
    left, right = np.unravel_index(heaviest(abs(values).ravel(), terms), values.shape)
    pairs = (model.subtrees_at(tokens[0][left]), model.subtrees_at(tokens[1][right]))
    return Opened(
        (sources[0], sources[1]),
        (counts[0], counts[1]),
        list(map(Term, *pairs, values[left, right].astype(complex).tolist())),
        len(first.subtrees) * len(second.subtrees),
        complex(first.kets.overlaps(second.kets).item()) if is_pure else None,
        tokens,
        abs(values),
    )


def meetings(model: WordModel, first: Subtree, second: Subtree) -> list[Meeting]:
    """For each slot, the two of its words that overlap most."""
    numbers, found = model.corpus.graph.word_ids, []

    def contents(subtree: Subtree, slot: int) -> dict[str | None, int]:
        empty = model.space.empty_slots(np.array([numbers[subtree.word]])).item()
        return {word: numbers[word] for word in subtree.neighbours[slot]} or {None: empty}

    for slot in range(len(model.clusters)):
        ours, theirs = contents(first, slot), contents(second, slot)
        overlaps = model.space.overlaps(*(np.array([*each.values()]) for each in (ours, theirs)))
        best = int(overlaps.argmax())
        words = list(itertools.product(ours, theirs))[best]
        found.append(Meeting(slot, *words, float(overlaps.flat[best])))
    return found
