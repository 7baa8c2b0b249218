"""A word as the mixture of its senses, and "X not Y" as a projection (after Widdows 2003)."""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
from scipy.linalg import orth

from qviz.engine.core.rounding import SLIGHT
from qviz.engine.dense import VectorKets
from qviz.engine.state import Density
from qviz.english.sketches import Sketchbook
from qviz.english.vectors import WordVectors, unit
from qviz.errors import QvizError


@dataclass(frozen=True, eq=False)
class Mixture:
    """ρ ∝ Σ p_s |s⟩⟨s|, where each ket has a few words for its label."""

    name: str
    labels: list[tuple[str, ...]]
    weights: np.ndarray  # p_s; they add up to 1
    kets: np.ndarray  # (labels, d), each of length 1
    source: WordVectors

    @classmethod
    def of_words(cls, weights: dict[str, float], source: WordVectors) -> "Mixture":
        """A mixture of these words' vectors, named after the first word."""
        words, shares = list(weights), np.array(list(weights.values()))
        labels: list[tuple[str, ...]] = [(word,) for word in words]
        return cls(words[0], labels, shares / shares.sum(), source.of_words(words), source)

    @classmethod
    def of_senses(cls, word: str, book: Sketchbook) -> "Mixture":
        """A word's senses. Each is the sum of its neighbours' and label's vectors, at length 1."""
        corpus, source = book.sketches(word, exact=True), book.vectors
        graph = corpus.graph
        neighbours = graph.target[graph.links_of(graph.word_ids[word])]
        labels = [corpus.sketch_label(sense) for sense in range(corpus.document_count)]
        sums = [list(label) for label in labels]
        for token, sense in zip(neighbours, corpus.document_of(neighbours), strict=True):
            sums[sense].append(graph.words[graph.word_of[token]])
        kets = unit(np.array([source.of_words(words).sum(axis=0) for words in sums]))
        return cls(
            word, labels, np.diff(corpus.document_starts) / corpus.sentence_count, kets, source
        )

    @property
    def state(self) -> Density:
        names = [", ".join(label) for label in self.labels]
        kets = VectorKets.of(self.source, names, self.kets, np.diag(np.sqrt(self.weights)))
        return Density.of(self.name, kets)


class Negation(NamedTuple):
    """The result of "X not Y". Arrays have one entry for each of X's senses."""

    state: Density
    probability: float  # Tr(Qρ)
    negated: list[str]  # Y and its nearest words, whose span Q takes away
    labels: list[tuple[str, ...]]
    priors: np.ndarray
    shares: np.ndarray


def negation(senses: Mixture, negated: list[str]) -> Negation:
    """Compute QρQ / Tr(Qρ). X's vector is first added to each sense, to keep it about X."""
    name, source = f"{senses.name} not {negated[0]}", senses.source
    span = orth(source.of_words(negated).T)
    kets = unit(senses.kets + source.of_words([senses.name]))
    left = kets - kets @ span @ span.T
    terms = senses.weights * (left**2).sum(axis=1)
    if (probability := float(terms.sum())) < SLIGHT:
        raise QvizError(f"Nothing is left of “{name}”; negate a word that is less like it.")
    after = replace(senses, name=name, weights=terms / probability, kets=unit(left))
    return Negation(after.state, probability, negated, senses.labels, senses.weights, after.weights)
