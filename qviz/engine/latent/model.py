"""The model `latent`: the paper's, with LSA vectors in place of orthogonal neighbours."""

import contextlib
import itertools
import sys
from dataclasses import dataclass, field

import numpy as np

from qviz.corpus.store import Corpus
from qviz.engine.clusters import ClusterSpec
from qviz.engine.density import Density
from qviz.engine.kets import Ket
from qviz.engine.latent import search
from qviz.engine.latent.lexicon import ADDED_CLUSTERS, LatentLexicon
from qviz.engine.latent.senses import Sense, senses
from qviz.engine.latent.space import LatentDensity
from qviz.engine.latent.vectors import word_vectors
from qviz.engine.lexicon import NoNeighboursError
from qviz.engine.model import Model, Phases, _require_count
from qviz.engine.phases import alphas, parse_phases
from qviz.engine.polynomial import probe_phases
from qviz.engine.search import Sensitivity, _conjoined_pairs
from qviz.engine.space import EMPTY
from qviz.engine.subtree import Subtree
from qviz.errors import QvizError
from qviz.progress import Progress

LATENT_FROM = 1_000_000  # tokens; word vectors need a good deal of text

_WORDS_PAIRED = 6


def default_model(corpus: Corpus) -> str:
    return "latent" if len(corpus.form) >= LATENT_FROM else "paper"


def prepare(corpus: Corpus) -> None:
    """Compute what is slow and keep it in `corpus.derived`, which a corpus file saves."""
    if corpus.graph.words:
        word_vectors(corpus)
        search.sketches(corpus)


@dataclass(frozen=True)
class LatentSubtree(Subtree):
    """Its ket is a weighted sum of its neighbours. Each has its own phase, so `alpha` is 1."""

    terms: Ket = field(repr=False, compare=False)

    @property
    def ket(self) -> Ket:
        return self.terms


class LatentModel(Model):
    """Its clusters are those asked for, then "window" and "word". All phases start at 0."""

    name = "latent"
    lexicon: LatentLexicon

    def __init__(
        self,
        corpus: Corpus,
        phases: Phases | None = None,
        *,
        clusters: ClusterSpec = "paper",
        vocabulary_size: int = sys.maxsize,
        min_relation_count: int = 1,
        separate_subtrees: bool = False,
    ) -> None:
        super().__init__(
            corpus,
            clusters=clusters,
            vocabulary_size=vocabulary_size,
            min_relation_count=min_relation_count,
        )
        if taken := [c.name for c in ADDED_CLUSTERS if c.name in dict(self.clusters)]:
            raise QvizError(f"The latent model has its own cluster “{taken[0]}”; rename yours.")
        if len(corpus.graph.words) < 2:
            raise QvizError("The latent model needs words that stand together; add more text.")
        made = self.clusters + ADDED_CLUSTERS
        self.phases = (0.0,) * len(made) if phases is None else parse_phases(phases, len(made))
        self.lexicon = LatentLexicon(
            corpus, made, vocabulary_size, min_relation_count, separate_subtrees
        )

    @property
    def vocabulary(self) -> tuple[str, ...]:
        """The words that count as neighbours: by default, all that have a vector."""
        return self.lexicon.space.vocabulary[: self.lexicon.neighbour_count]

    def subtrees_at(self, tokens: np.ndarray) -> list[Subtree]:
        corpus, space = self.corpus, self.lexicon.space
        kets = dict.fromkeys(tokens.tolist(), Ket(space, np.empty((0, 0), int), np.empty(0)))
        for word in np.unique(corpus.graph.word_of[tokens]):
            try:
                counts = self.lexicon.counts(corpus.graph.words[word])
            except NoNeighboursError:
                continue
            weights = counts.by_subtree
            for at in np.flatnonzero(np.isin(counts.tokens, tokens)):
                cells = slice(*weights.indptr[at : at + 2])
                rows = counts.rows[weights.indices[cells]]
                amplitudes = weights.data[cells] * alphas(rows != EMPTY, self.phases)
                kets[counts.tokens[at]] = Ket(space, rows, amplitudes)
        sentences = corpus.sentence_of(tokens)
        places = (corpus.document_of(tokens), sentences, tokens - corpus.sentence_starts[sentences])
        subtrees: list[Subtree] = []
        for token, document, sentence, at in np.column_stack([tokens, *places]).tolist():
            slots = kets[token].rows.T.tolist() or [[] for _ in self.clusters]
            words = tuple(tuple(space.vocabulary[v] for v in slot if v != EMPTY) for slot in slots)
            alpha = complex(any(words))
            subtrees.append(LatentSubtree(document, sentence, at, words, alpha, space, kets[token]))
        return subtrees

    def density(self, word: str) -> LatentDensity:
        rho = super().density(word)
        assert isinstance(rho, LatentDensity)
        return rho

    def senses(self, word: str, count: int = 5, words: int = 8) -> list[Sense]:
        """The leading eigen-usages, each with the neighbours that describe it."""
        _require_count("The number of usages", count)
        _require_count("The number of words", words)
        return senses(self.density(word), count, words)

    def _search(
        self, rho: Density, by: str, least: int, count: int, progress: Progress | None
    ) -> list[tuple[str, float]]:
        if not isinstance(rho, LatentDensity):
            raise QvizError("This state belongs to another model; take it from this one.")
        return search.nearest(self.lexicon, self.phases, rho, by, least, count, progress)

    def sensitive_pairs(self, count: int = 5) -> list[Sensitivity]:
        if ("pairs", count) not in self.lexicon.memo:
            found = _conjoined_pairs(self.lexicon, count) or self._frequent_pairs()
            self.lexicon.memo["pairs", count] = found[:count]
        return list(self.lexicon.memo["pairs", count])

    def _frequent_pairs(self) -> list[Sensitivity]:
        probes, found = probe_phases(len(self.clusters), 12), []
        for pair in itertools.combinations(self.vocabulary[:_WORDS_PAIRED], 2):
            with contextlib.suppress(NoNeighboursError):
                values = self.lexicon.polynomial(*pair)(probes)
                found.append(Sensitivity(pair, values.min(), values.max()))
        return sorted(found, key=lambda pair: round(pair.low - pair.high, 9))
