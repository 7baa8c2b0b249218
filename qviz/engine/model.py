"""The model: a corpus, its clusters and their phases."""

import copy
import math
from collections.abc import Iterable
from numbers import Integral
from typing import NamedTuple, Self

import numpy as np

from qviz.corpus.sentence import Sentence
from qviz.corpus.store import Corpus
from qviz.engine import comparison, composition, search
from qviz.engine.clusters import Cluster, ClusterSpec, default_phases, make_clusters
from qviz.engine.counts import Counts
from qviz.engine.density import Density
from qviz.engine.kets import heaviest
from qviz.engine.lexicon import Lexicon
from qviz.engine.notation import angle
from qviz.engine.phases import alphas, parse_phases
from qviz.engine.polynomial import Polynomial
from qviz.engine.subtree import Subtree
from qviz.errors import QvizError
from qviz.progress import Progress

Phases = str | Iterable[str | float]

_SUBTREES_PAIRED = 200


class CancelledError(QvizError):
    """Z = 0 at these phases, so the word has no density matrix."""


class Term(NamedTuple):
    """What one pair of subtrees adds to the amplitude of a cell of the comparison."""

    first: Subtree
    second: Subtree
    value: complex


class Model:
    """Blacoe, Kashefi & Lapata's model of a corpus. A model never changes once made."""

    name = "paper"

    def __init__(
        self,
        corpus: Corpus,
        phases: Phases | None = None,
        *,
        clusters: ClusterSpec = "paper",
        vocabulary_size: int = 2000,
        min_relation_count: int = 1,
        separate_subtrees: bool = False,
    ) -> None:
        if not isinstance(corpus, Corpus):
            raise QvizError("A model needs a corpus; make one with qviz.parse or qviz.read.")
        _require_count("The size of the vocabulary", vocabulary_size)
        _require_count("The minimum count of a relation", min_relation_count, least=0)
        made = make_clusters(clusters)
        self.phases = default_phases(made) if phases is None else parse_phases(phases, len(made))
        self.lexicon = Lexicon(corpus, made, vocabulary_size, min_relation_count, separate_subtrees)

    def with_phases(self, phases: Phases) -> Self:
        """The same model at other phases. It shares all that was computed from the corpus."""
        turned = copy.copy(self)
        turned.phases = parse_phases(phases, len(self.clusters))
        return turned

    @property
    def corpus(self) -> Corpus:
        return self.lexicon.corpus

    @property
    def clusters(self) -> tuple[Cluster, ...]:
        return self.lexicon.space.clusters

    @property
    def vocabulary(self) -> tuple[str, ...]:
        return self.lexicon.space.vocabulary

    def counts(self, word: str) -> Counts:
        return self.lexicon.counts(self.corpus.find_word(word))

    def subtrees(self, word: str) -> list[Subtree]:
        """Every occurrence of the word, in the order of the text."""
        graph = self.corpus.graph
        return self.subtrees_at(graph.tokens_of(graph.word_ids[self.corpus.find_word(word)]))

    def subtrees_at(self, tokens: np.ndarray) -> list[Subtree]:
        corpus, space = self.corpus, self.lexicon.space
        found = self.lexicon.neighbours(np.unique(corpus.graph.word_of[tokens]))
        wanted = np.isin(found.token, tokens)
        slots: dict[int, list[list[str]]] = {
            t: [[] for _ in self.clusters] for t in tokens.tolist()
        }
        for token, slot, word in zip(*(column[wanted].tolist() for column in found), strict=True):
            slots[token][slot].append(space.vocabulary[word])
        sentences = corpus.sentence_of(tokens)
        places = (corpus.document_of(tokens), sentences, tokens - corpus.sentence_starts[sentences])
        subtrees = []
        for token, document, sentence, position in np.column_stack([tokens, *places]).tolist():
            neighbours = tuple(map(tuple, slots[token]))
            alpha = alphas(np.array([list(map(bool, neighbours))]), self.phases).item()
            subtrees.append(Subtree(document, sentence, position, neighbours, alpha, space))
        return subtrees

    def density(self, word: str) -> Density:
        word = self.corpus.find_word(word)
        self._z(word)
        return self.lexicon.density(word, self.phases)

    def _z(self, word: str) -> float:
        norm = self.lexicon.norm(word)
        if z := float(norm(self.phases)):
            return z
        if alphas(norm.channels, self.phases).any():
            cause = "its subtrees have opposite amplitudes, and V is too small to tell them apart"
        else:
            arrows = " and ".join(
                f"{self.clusters[slot].name} ({angle(self.phases[slot])})"
                for slot in np.flatnonzero(norm.channels[0])
            )
            cause = f"α = 0 for each of its subtrees, as the arrows of {arrows} add up to nothing"
        raise CancelledError(f"“{word}” has cancelled out: {cause}; turn one of the phases.")

    def polynomial(self, first: str, second: str) -> Polynomial:
        """The similarity of two words as a function of the phases."""
        return self.lexicon.polynomial(*map(self.corpus.find_word, (first, second)))

    def similarity(self, first: str, second: str) -> float:
        """Tr(ρ_w ρ_v), equation 16."""
        first, second = map(self.corpus.find_word, (first, second))
        for word in (first, second):
            self._z(word)
        return float(self.lexicon.polynomial(first, second)(self.phases))

    def compare(
        self, first: str, second: str, by: str = "document", limit: int | None = None
    ) -> comparison.Comparison:
        """The similarity, broken down by "document" or by "eigen" usages."""
        if limit is not None:
            _require_count("The limit", limit)
        total = self.similarity(first, second)
        return comparison.compare(self.density(first), self.density(second), by, limit, total)

    def terms(
        self, words: tuple[str, str], grid: comparison.Comparison, cell: tuple[int, int], limit: int
    ) -> tuple[list[Term], complex]:
        """The largest terms behind a cell, and the amplitude whose squared size the cell is."""
        kets, tokens, whole = [], [], []
        for word, usages, index in zip(words, (grid.first, grid.second), cell, strict=True):
            counts = self.counts(word)
            weights = usages.coefficients[[index]].toarray()[0][counts.usage_of]
            chosen = np.sort(heaviest(abs(weights), _SUBTREES_PAIRED))
            chosen = chosen[abs(weights[chosen]) > 1e-12]
            scale = np.diag(weights[chosen] / self._z(self.corpus.find_word(word)) ** 0.5)
            kets.append(counts.kets(self.phases, of_subtrees=True).select(chosen).combine(scale))
            tokens.append(counts.tokens[chosen])
            whole.append(usages.kets.select(np.array([index])))
        values = kets[0].overlaps(kets[1])
        left, right = np.unravel_index(heaviest(abs(values).ravel(), limit), values.shape)
        pairs = (self.subtrees_at(tokens[0][left]), self.subtrees_at(tokens[1][right]))
        terms = list(map(Term, *pairs, values[left, right].astype(complex).tolist()))
        return terms, complex(whole[0].overlaps(whole[1]).item())

    def count_cosine(self, first: str, second: str) -> float:
        """The classical contrast: the cosine of how often each neighbour fills each slot."""
        vectors = []
        for word in map(self.corpus.find_word, (first, second)):
            self.counts(word)
            found = self.lexicon.neighbours(np.array([self.corpus.graph.word_ids[word]]))
            keys = found.word.astype(np.int64) * len(self.clusters) + found.slot
            vector = np.bincount(keys, minlength=len(self.vocabulary) * len(self.clusters))
            vectors.append(vector / np.linalg.norm(vector))
        return float(vectors[0] @ vectors[1])

    @property
    def default_min_frequency(self) -> int:
        """Rare words are nearly pure states, which score high by chance. 1 for toy text."""
        return max(1, math.isqrt(len(self.corpus.form)) // 25)

    def nearest(
        self,
        word: str,
        count: int = 10,
        *,
        by: str = "overlap",
        min_frequency: int | None = None,
        progress: Progress | None = None,
    ) -> list[tuple[str, float]]:
        """The most similar words, by "trace" or by "overlap": Tr(ρσ) / √(Tr ρ² · Tr σ²).

        Scores are exact. In a large corpus they are taken for a shortlist: see `search`.
        """
        _require_count("The number of words", count)
        least = self.default_min_frequency if min_frequency is None else min_frequency
        _require_count("The minimum frequency", least, least=0)
        if by not in ("trace", "overlap"):
            raise QvizError(f"Words cannot be ranked by “{by}”; use “trace” or “overlap”.")
        return self._search(self.density(word), by, least, count, progress)

    def nearest_to(self, rho: Density, count: int = 10) -> list[tuple[str, float]]:
        """The words nearest to a state, such as a measured word, by normalised overlap."""
        _require_count("The number of words", count)
        return self._search(rho, "overlap", self.default_min_frequency, count, None)

    def _search(
        self, rho: Density, by: str, least: int, count: int, progress: Progress | None
    ) -> list[tuple[str, float]]:
        return search.nearest(self.lexicon, self.phases, rho, by, least, count, progress)

    def in_context(
        self, sentence: Sentence | str, breadth: int = composition.BREADTH
    ) -> list[composition.InContext]:
        """The state of each content word of a new sentence, given its neighbours there."""
        return composition.in_context(self, sentence, breadth)

    def compose(
        self, phrase: Sentence | str, breadth: int = composition.BREADTH
    ) -> composition.Phrase:
        """The state of a phrase: its head, measured by its dependents from the leaves up."""
        return composition.compose(self, phrase, breadth)

    def sensitive_pairs(self, count: int = 5) -> list[search.Sensitivity]:
        """Pairs of frequent words whose similarity the phases move most."""
        return search.sensitive_pairs(self.lexicon, count)


def _require_count(what: str, value: int, least: int = 1) -> None:
    if not isinstance(value, Integral) or value < least:
        raise QvizError(f"{what} is {value!r}; give a whole number, at least {least}.")
