"""From a corpus's links to each word's subtrees (sections 3.1-3.2). No phases yet."""

from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from scipy.sparse import csr_array

from qviz.corpus.relations import RELATION_IDS, RELATIONS
from qviz.corpus.store import Corpus
from qviz.engine.clusters import Cluster
from qviz.engine.counts import Counts
from qviz.engine.density import Density
from qviz.engine.polynomial import Polynomial
from qviz.engine.space import EMPTY, Space, distinct_rows
from qviz.errors import QvizError

NO_SLOT = -1

# Neighbours in different slots multiply, so one freak sentence could ask for billions of rows.
_SPARE_ROWS = 200_000
_ROWS_PER_SUBTREE = 20


class NoNeighboursError(QvizError):
    """None of a word's subtrees has a filled slot."""


class Neighbours(NamedTuple):
    """One entry for each neighbour that fills a slot."""

    token: np.ndarray  # the token whose subtree it is in
    slot: np.ndarray
    word: np.ndarray


class Lexicon:
    def __init__(
        self,
        corpus: Corpus,
        clusters: tuple[Cluster, ...],
        vocabulary_size: int,
        min_relation_count: int,
        separate_subtrees: bool,
    ) -> None:
        self.corpus, self.graph = corpus, corpus.graph
        self.space = Space(tuple(self.graph.words[:vocabulary_size]), clusters)
        self.separate_subtrees = separate_subtrees
        self.slot_of = np.full(len(RELATIONS), NO_SLOT)
        for slot, cluster in enumerate(clusters):
            self.slot_of[[RELATION_IDS[relation] for relation in cluster.relations]] = slot
        self.slot_of[self.graph.relation_counts < min_relation_count] = NO_SLOT
        self.counts = lru_cache(maxsize=16)(self._counts)
        self.density = lru_cache(maxsize=8)(self._density)
        self.norm = lru_cache(maxsize=64)(lambda word: self.counts(word).norm)
        self.polynomial = lru_cache(maxsize=64)(self._polynomial)
        self.memo: dict[object, Any] = {}  # what searches keep from one call to the next

    def forget_words(self) -> None:
        """Free the caches that grow with a word's frequency."""
        self.counts.cache_clear()
        self.density.cache_clear()

    def neighbours(self, words: np.ndarray, most: int | None = None) -> Neighbours:
        """The neighbours of these words, by word, then by token, then in sentence order.

        With `most`, only so many links of each word are looked at.
        """
        graph = self.graph
        starts, ends = graph.link_starts[words], graph.link_starts[words + 1]
        ends = np.minimum(ends, starts + most) if most else ends
        links = np.repeat(starts, ends - starts) + _count_up(ends - starts)
        token, target = graph.source[links], graph.target[links]
        slot, word = self.slot_of[graph.relation[links]], graph.word_of[target]
        kept = np.flatnonzero((slot != NO_SLOT) & (word < len(self.space.vocabulary)))
        # "The jaguar that runs" reaches one verb by two relations; it is still one neighbour.
        arc = np.cumsum((np.diff(token, prepend=-1) != 0) | (np.diff(target, prepend=-1) != 0))
        once = np.unique((arc * len(self.space.clusters) + slot)[kept], return_index=True)[1]
        kept = kept[once]
        return Neighbours(token[kept], slot[kept], word[kept])

    def count(self, words: np.ndarray, most: int | None = None) -> Counts:
        """The subtrees of several words together. A usage never spans two words."""
        token, slot, word = self.neighbours(words, most)
        is_first = np.diff(token, prepend=-1) != 0
        tokens, subtree = token[is_first], np.cumsum(is_first) - 1
        rows, owner = self._multiply_out(subtree, slot, word, tokens)
        rows, row = distinct_rows(rows)
        documents = self.corpus.document_of(tokens)
        starts_usage = (
            (np.diff(documents, prepend=-1) != 0)
            | (np.diff(self.graph.word_of[tokens], prepend=-1) != 0)
            | self.separate_subtrees
        )
        return Counts(
            space=self.space,
            rows=rows,
            by_subtree=csr_array((np.ones(len(row)), (owner, row)), (len(tokens), len(rows))),
            tokens=tokens,
            usage_of=np.cumsum(starts_usage) - 1,
            documents=documents[starts_usage],
        )

    def usage_words(self, counts: Counts) -> np.ndarray:
        """The word that each usage belongs to."""
        firsts = np.flatnonzero(np.diff(counts.usage_of, prepend=-1))
        return self.graph.word_of[counts.tokens[firsts]]

    def _multiply_out(
        self, subtree: np.ndarray, slot: np.ndarray, word: np.ndarray, tokens: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray]:
        """|buy⟩(|nice⟩ + |new⟩) becomes |buy, nice⟩ + |buy, new⟩: the rows, and their subtrees."""
        width = len(self.space.clusters)
        sizes = np.bincount(subtree * width + slot, minlength=len(tokens) * width).reshape(
            -1, width
        )
        terms = np.maximum(sizes, 1).prod(axis=1, dtype=float)
        if terms.sum() > _SPARE_ROWS + _ROWS_PER_SUBTREE * len(tokens):
            worst = self.corpus.sentence(int(self.corpus.sentence_of(tokens[terms.argmax()])))
            raise QvizError(
                f"A subtree in “{worst.text[:40]}…” multiplies out to {terms.max():,.0f} terms; "
                "shorten that sentence, or use fewer clusters."
            )
        owner = np.repeat(np.arange(len(tokens)), terms.astype(int))
        choice = _count_up(terms.astype(int))
        words = np.append(word[np.lexsort((slot, subtree))], EMPTY)
        starts = np.where(sizes > 0, sizes.cumsum().reshape(-1, width) - sizes, len(word))
        rows = np.empty((len(owner), width), np.int32)
        for k in reversed(range(width)):
            choice, offset = np.divmod(choice, np.maximum(sizes[owner, k], 1))
            rows[:, k] = words[starts[owner, k] + offset]
        return rows, owner

    def _counts(self, word: str) -> Counts:
        index = self.graph.word_ids[word]
        counts = self.count(np.array([index]))
        if len(counts.tokens):
            return counts
        links = self.graph.links_of(index)
        if links.start == links.stop:
            cause = "it stands alone or among stop words; add a sentence that says more about it"
        elif (self.slot_of[self.graph.relation[links]] != NO_SLOT).any():
            cause = "they are all outside the vocabulary V; raise |V|"
        else:
            names = ", ".join(RELATIONS[each] for each in np.unique(self.graph.relation[links]))
            cause = (
                f"its relations ({names}) are in no cluster or below the minimum count; "
                "add one to a cluster, or lower the minimum"
            )
        raise NoNeighboursError(f"“{word}” has no neighbours to make a ket from: {cause}.")

    def _density(self, word: str, phases: tuple[float, ...]) -> Density:
        return self.counts(word).density(word, phases)

    def _polynomial(self, first: str, second: str) -> Polynomial:
        return Polynomial.of(self.counts(first), self.counts(second))


def _count_up(lengths: np.ndarray) -> np.ndarray:
    """0, 1, …, n − 1 for each length n, end to end."""
    return np.arange(lengths.sum()) - np.repeat(np.cumsum(lengths) - lengths, lengths)
