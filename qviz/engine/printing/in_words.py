"""Describes things in words: subtrees, eigenvectors, the models, and why a word has no state."""

import cmath
import itertools
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from numbers import Number
from typing import Any, NamedTuple

import numpy as np

from qviz.corpus.relations import RELATIONS
from qviz.corpus.store import Corpus
from qviz.engine.core.clusters import NO_SLOT, Cluster
from qviz.engine.core.density import CancelledError, DensityMatrix, Usages
from qviz.engine.core.kets import alphas, members
from qviz.engine.core.rounding import heaviest
from qviz.engine.core.space import Space
from qviz.engine.core.subtrees import Neighbours
from qviz.engine.printing.notation import angle
from qviz.engine.printing.rows import Ket, multiplied_out
from qviz.errors import QvizError
from qviz.support.checks import shown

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

    def under(self, rule: Callable[["Subtree"], complex]) -> "Subtree":
        """This subtree with the α that a user's own rule gives it."""
        alpha = rule(self) if self.filled else self.alpha
        if not isinstance(alpha, Number) or not cmath.isfinite(alpha):
            raise QvizError(f"Your rule for α gave {shown(alpha)}; let it return a complex number.")
        return replace(self, alpha=complex(alpha))

    def _repr_latex_(self) -> str | None:
        try:
            return self.ket._repr_latex_()
        except QvizError:  # too many rows; a notebook then shows `repr`
            return None


def bare_ket(model: Any, word: str, token: int) -> Ket:
    """The ket of the word's subtree at this token, with the phases left out."""
    with suppress(NoNeighboursError):
        found = model.occurrences(word)
        if token in found.tokens:
            return Ket.among(found.bare, int(np.argmax(found.tokens == token)))
    return Ket.zero(model.space)


def neighbours_at(
    space: Space, tokens: np.ndarray, found: Iterable[Neighbours]
) -> list[tuple[tuple[str, ...], ...]]:
    """For each token, the words in each of its slots."""
    slots: dict[int, list[list[str]]] = {t: [[] for _ in space.clusters] for t in tokens.tolist()}
    for each in found:
        wanted = np.isin(each.token, tokens)
        for token, slot, v in zip(*(column[wanted].tolist() for column in each), strict=True):
            slots[token][slot].append(space.words[v])
    return [tuple(map(tuple, slots[token])) for token in tokens.tolist()]


def places(corpus: Corpus, tokens: np.ndarray) -> Iterator[tuple[str, int, int, int]]:
    """The word, document, sentence and position of each token."""
    words = [corpus.graph.words[word] for word in corpus.graph.word_of[tokens].tolist()]
    sentences = corpus.sentence_of(tokens)
    documents, positions = corpus.document_of(tokens), tokens - corpus.sentence_starts[sentences]
    return zip(words, documents.tolist(), sentences.tolist(), positions.tolist(), strict=True)


class Axis(NamedTuple):
    """An eigenvector of ρ."""

    probability: float
    words: tuple[str, ...]  # the neighbours that weigh most in it
    opposite: tuple[str, ...]  # the neighbours with negative weight, if it contrasts two senses
    documents: tuple[int, ...]  # those that fit it best
    kets: tuple[int, ...]  # the same, as places among ρ's kets


def axes(rho: DensityMatrix, usages: Usages, ends: list[Ends]) -> list[Axis]:
    found = []
    for p, (words, opposite), fits in zip(
        usages.probabilities, ends, usages.coefficients.toarray(), strict=True
    ):
        kets = heaviest(fits.real, _DOCUMENTS)
        best = tuple(rho.documents[kets].tolist()), tuple(kets.tolist())
        found.append(Axis(float(p), words, opposite, *best))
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


class NoNeighboursError(QvizError):
    """None of a word's subtrees has a filled slot."""


class Wording(NamedTuple):
    """A model's explanations for the pages. [[Double brackets]] mark glossary terms."""

    kets: str  # how the kets of {word} are made
    rows: str  # follows "Kets can overlap"
    zero: str = ""  # why a similarity is 0 at every phase, if the cause is always the same
    eigenvectors: str = ""  # how to read them


PAPER = Wording(
    kets="Each time *{word}* occurs, its neighbours in the [[dependency tree]] are written as a "
    "[[ket]]. Each coloured arc puts a neighbour in one [[slot]], and an empty slot holds "
    "[[empty slot|w∅]]. The ket's weight, the [[amplitude]] α, adds one arrow for each filled slot. "
    "**Drag a dial** to turn an arrow, or point at a dotted arc to see why it is ignored.",
    rows=" once one has an empty slot ∅",
)
OVERLAPPING = PAPER._replace(
    rows=", because similar words do",
    zero="every pair of their subtrees has a slot that does not overlap.",
)
LATENT = Wording(
    kets="In the [[latent model]] a [[ket]] is a weighted sum of word vectors: the neighbours of "
    "*{word}* in its [[dependency tree]], the words in a window around it, and its own. Each is "
    "turned by the [[phase]] of its [[cluster]], which its subscript names. A neighbour that is "
    "no commoner here than elsewhere has no weight.",
    rows=", because they are word vectors (the word's own is among the other rows)",
    zero="in this text, LSA finds nothing that their neighbours have in common.",
    eigenvectors="The first usage is what the documents share. Each later one sets a sense "
    "against others.",
)


def cancelled(
    word: str, filled: np.ndarray, clusters: tuple[Cluster, ...], phases: tuple[float, ...]
) -> CancelledError:
    if alphas(filled, phases).any():
        cause = "its subtrees have opposite amplitudes, and V is too small to tell them apart"
    else:
        arrows = " and ".join(
            f"{clusters[slot].name} ({angle(phases[slot])})" for slot in np.flatnonzero(filled[0])
        )
        cause = f"α = 0 for each of its subtrees, as the arrows of {arrows} add up to nothing"
    return CancelledError(f"“{word}” has cancelled out: {cause}; turn one of the phases.")


def no_neighbours(corpus: Corpus, word: int, slot_of: np.ndarray) -> NoNeighboursError:
    graph = corpus.graph
    relations = graph.relation[graph.links_of(word)]
    if not len(corpus.own_tokens(word)):
        cause = "it is only a neighbour in another word's sketch; add its own, or a sentence"
    elif not len(relations):
        cause = "it stands alone or among stop words; add a sentence that says more about it"
    elif (slot_of[relations] != NO_SLOT).any():
        cause = "they are all outside the vocabulary V; raise |V|"
    else:
        names = ", ".join(RELATIONS[each] for each in np.unique(relations))
        cause = (
            f"its relations ({names}) are in no cluster or below the minimum count; "
            "add one to a cluster, or lower the minimum"
        )
    return NoNeighboursError(
        f"“{graph.words[word]}” has no neighbours to make a ket from: {cause}."
    )
