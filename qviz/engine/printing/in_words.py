"""Subtrees and eigenvectors, described by their words."""

import itertools
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from qviz.corpus.store import Corpus
from qviz.engine.core.density import DensityMatrix, Usages
from qviz.engine.core.kets import members
from qviz.engine.core.rounding import heaviest
from qviz.engine.printing.rows import Ket, multiplied_out
from qviz.errors import QvizError

_DOCUMENTS = 3

Ends = tuple[tuple[str, ...], tuple[str, ...]]


@dataclass(frozen=True)
class Subtree:
    """One occurrence of a word, with its neighbours."""

    word: str
    document: int
    sentence: int  # counted through the corpus
    position: int  # of the word in its sentence; all three count from 0
    neighbours: tuple[tuple[str, ...], ...]  # the words in each cluster's slot
    alpha: complex
    without_alpha: Callable[[], Ket] = field(repr=False, compare=False)
    is_product: bool = field(default=True, repr=False)  # or a sum, with a phase for each neighbour

    @property
    def filled(self) -> tuple[int, ...]:
        return tuple(slot for slot, words in enumerate(self.neighbours) if words)

    @property
    def ket(self) -> Ket:
        return self.without_alpha().times(self.alpha)

    def _repr_latex_(self) -> str | None:
        try:
            return self.ket._repr_latex_()
        except QvizError:  # too many rows; a notebook then shows `repr`
            return None


def places(corpus: Corpus, tokens: np.ndarray) -> Iterator[tuple[str, int, int, int]]:
    """The word, document, sentence and position of each token."""
    words = [corpus.graph.words[word] for word in corpus.graph.word_of[tokens].tolist()]
    sentences = corpus.sentence_of(tokens)
    documents, positions = corpus.document_of(tokens), tokens - corpus.sentence_starts[sentences]
    return zip(words, documents.tolist(), sentences.tolist(), positions.tolist(), strict=True)


class Axis(NamedTuple):
    """An eigenvector of ρ."""

    probability: float
    words: tuple[str, ...]  # the neighbours that make the most of it
    opposite: tuple[str, ...]  # those at its other end, where it sets one sense against others
    documents: tuple[int, ...]  # those that fit it best


def axes(rho: DensityMatrix, usages: Usages, ends: list[Ends]) -> list[Axis]:
    found = []
    for p, (words, opposite), fits in zip(
        usages.probabilities, ends, usages.coefficients.toarray(), strict=True
    ):
        kets = heaviest(fits.real, _DOCUMENTS)
        best = tuple(rho.documents[kets].tolist()), tuple(kets.tolist())
        found.append(Axis(float(p), words, opposite, best[0]))
    return found


def heaviest_neighbours(usages: Usages, count: int) -> list[tuple[str, ...]]:
    """For each usage, the neighbours that weigh most in it."""
    rows, amplitudes = multiplied_out(usages.kets)
    sums, found = (members(usages.usage_of) @ amplitudes).sorted_indices(), []
    for start, end in itertools.pairwise(sums.indptr):
        ket = Ket(rows.take(sums.indices[start:end]), sums.data[start:end]).times(1)
        weights = ket.rows.prominence(ket.amplitudes)
        best = (ket.rows.words(row) for row in heaviest(weights, 4 * count) if weights[row])
        found.append(tuple(dict.fromkeys(word for words in best for word in words if word))[:count])
    return found
