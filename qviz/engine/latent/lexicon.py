"""From a word's neighbours to their weights. No phases yet.

φ_D = OWN_WEIGHT · e^{iθ_word} |w⟩ + Σ_k e^{iθ_k} Σ_v weight(k, v) |v⟩ / length_D
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from qviz.corpus.store import Corpus
from qviz.engine.clusters import Cluster
from qviz.engine.latent.cooccurrence import SMOOTHING
from qviz.engine.latent.counts import LatentCounts, polynomial_of
from qviz.engine.latent.space import LatentSpace
from qviz.engine.latent.vectors import word_vectors
from qviz.engine.lexicon import Lexicon, Neighbours, NoNeighboursError
from qviz.engine.polynomial import Polynomial
from qviz.engine.space import EMPTY

# They follow the clusters of relations: the words nearby, and the word's own vector.
ADDED_CLUSTERS = (Cluster("window", ()), Cluster("word", ()))
REACH = 8  # tokens to each side, within the sentence
OWN_WEIGHT = 1.5  # against 1 for all the neighbours in a document together

_OFFSETS = np.concatenate([np.arange(-REACH, 0), np.arange(1, REACH + 1)]).astype(np.int32)


class Weighed(NamedTuple):
    """A word's neighbours that have a weight, and its documents."""

    occurrence: np.ndarray  # per neighbour: which of the word's tokens it belongs to
    slot: np.ndarray
    word: np.ndarray
    weight: np.ndarray  # not yet divided by length_D
    usage_of: np.ndarray  # per token of the word
    documents: np.ndarray  # per usage


class LatentLexicon(Lexicon):
    space: LatentSpace
    own_weight = OWN_WEIGHT

    def __init__(
        self,
        corpus: Corpus,
        clusters: tuple[Cluster, ...],
        vocabulary_size: int,
        min_relation_count: int,
        separate_subtrees: bool,
    ) -> None:
        super().__init__(corpus, clusters, vocabulary_size, min_relation_count, separate_subtrees)
        vectors = word_vectors(corpus)
        self.space = LatentSpace(tuple(self.graph.words[: len(vectors)]), clusters, vectors)
        self.neighbour_count = min(vocabulary_size, len(vectors))
        chances = self.graph.counts[: len(vectors)] ** SMOOTHING
        self.chances = chances / chances.sum()
        # A word takes tens of megabytes written out, so only the pair in view is kept.
        self.moments = lru_cache(maxsize=2)(LatentCounts.moments)
        self.counts = lru_cache(maxsize=3)(self._counts)
        self.density = lru_cache(maxsize=2)(self._density)

    def forget_words(self) -> None:
        super().forget_words()
        self.moments.cache_clear()

    def neighbours(self, words: np.ndarray, most: int | None = None) -> Neighbours:
        """The linked neighbours, then those in the window."""
        corpus, graph = self.corpus, self.graph
        tokens = np.concatenate([graph.tokens_of(word)[:most] for word in words])
        sentences, near = corpus.sentence_of(tokens)[:, None], tokens[:, None] + _OFFSETS
        starts = corpus.sentence_starts
        inside = (near >= starts[sentences]) & (near < starts[sentences + 1])
        word = graph.word_of[near[inside]]
        window = np.full(len(word), len(self.space.clusters) - 2)
        both = zip(
            super().neighbours(words, most),
            (np.repeat(tokens, inside.sum(axis=1)), window, word),
            strict=True,
        )
        token, slot, word = map(np.concatenate, both)
        kept = (word >= 0) & (word < self.neighbour_count) & (word != graph.word_of[token])
        return Neighbours(token[kept], slot[kept], word[kept])

    def weighed(self, word: int) -> Weighed:
        """A neighbour weighs PPMI / √count, both taken over its cluster in the whole corpus."""
        token, slot, other = self.neighbours(np.array([word]))
        keys = slot * len(self.chances) + other
        _, which, counts = np.unique(keys, return_inverse=True, return_counts=True)
        count = counts[which]
        weight = np.log(count / np.bincount(slot)[slot] / self.chances[other]) / np.sqrt(count)
        kept = weight > 1e-9
        tokens = self.graph.tokens_of(word)
        documents = self.corpus.document_of(tokens)
        starts_usage = (np.diff(documents, prepend=-1) != 0) | self.separate_subtrees
        occurrence = np.searchsorted(tokens, token[kept])
        usages = (np.cumsum(starts_usage) - 1, documents[starts_usage])
        return Weighed(occurrence, slot[kept], other[kept], weight[kept], *usages)

    def sums(self, found: Weighed, factors: np.ndarray | float = 1.0) -> np.ndarray:
        """Σ factor · weight · |v⟩ over each document's neighbours, in single precision."""
        cells = (found.usage_of[found.occurrence], found.word)
        shape = (len(found.documents), len(self.chances))
        weights = csr_array(((found.weight * factors).astype(np.float32), cells), shape)
        return weights @ self.space.vectors

    def scales(self, sums: np.ndarray) -> np.ndarray:
        """1 / length_D, so that a long document counts no more than a short one."""
        lengths = np.sqrt(np.einsum("ij,ij->i", sums, sums))
        return 1 / np.where(lengths > 1e-6, lengths, np.inf)

    def quick_kets(self, word: int, phases: tuple[float, ...]) -> np.ndarray:
        """φ_D / √Z in single precision, for searches over many words. Empty if there is no ρ."""
        found = self.weighed(word)
        kets = self.sums(found)
        scales = self.scales(kets)[:, None]
        # A common phase changes nothing, so take the window's for 0.
        turns = np.exp(1j * (np.array(phases) - phases[-2]))
        if (turns[:-1] != 1).any():
            kets = self.sums(found, turns.real[found.slot])
            if abs(turns[:-1].imag).max() > 1e-9:
                kets = kets + 1j * self.sums(found, turns.imag[found.slot])
        kets *= scales
        if word < len(self.chances) and len(found.word):
            own = self.own_weight * np.real_if_close(turns[-1]).item()
            kets = kets + own * self.space.vectors[word]
        z = float(np.vdot(kets, kets).real)
        return kets / z**0.5 if z > 1e-9 else kets[:0]

    def _counts(self, word: str) -> LatentCounts:
        index, width = self.graph.word_ids[word], len(self.space.clusters)
        found = self.weighed(index)
        if not len(found.word):
            raise NoNeighboursError(
                f"“{word}” has no neighbours to make a ket from: no word of V stands near it more "
                "often than by chance; add a sentence that says more about it."
            )
        occurrence, keys = found.occurrence, found.slot * len(self.chances) + found.word
        weight = found.weight * self.scales(self.sums(found))[found.usage_of[occurrence]]
        if index < len(self.chances):  # a document's subtrees share the word's own vector
            shares = self.own_weight / np.bincount(found.usage_of)[found.usage_of]
            occurrence = np.append(occurrence, np.arange(len(shares)))
            keys = np.append(keys, np.full(len(shares), (width - 1) * len(self.chances) + index))
            weight = np.append(weight, shares)
        keys, row = np.unique(keys, return_inverse=True)
        rows = np.full((len(keys), width), EMPTY, np.int32)
        rows[np.arange(len(keys)), keys // len(self.chances)] = keys % len(self.chances)
        filled = np.bincount(occurrence, minlength=len(found.usage_of)) > 0
        usages, usage_of = np.unique(found.usage_of[filled], return_inverse=True)
        by_subtree = csr_array((weight, ((np.cumsum(filled) - 1)[occurrence], row)))
        tokens = self.graph.tokens_of(index)[filled]
        return LatentCounts(self.space, rows, by_subtree, tokens, usage_of, found.documents[usages])

    def _polynomial(self, first: str, second: str) -> Polynomial:
        one, other = self.counts(first), self.counts(second)
        assert isinstance(one, LatentCounts)
        assert isinstance(other, LatentCounts)
        return polynomial_of(one, other, self.moments)
