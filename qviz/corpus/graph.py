"""Every word's occurrences and neighbours in a corpus, as arrays indexed by word."""

from array import array
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from qviz.corpus.collapse import collapse, word_of
from qviz.corpus.relations import MEANINGS, RELATION_IDS, RELATIONS, directed
from qviz.corpus.sentence import Sentence


@dataclass(frozen=True, eq=False)
class Graph:
    """The words of a corpus and the links between them.

    Tokens are numbered through the whole corpus. Each link is stored twice, once from each end.
    """

    words: list[str]  # most frequent first, so a vocabulary of size n is words[:n]
    word_of: np.ndarray  # per token; -1 for a stop word
    occurrences: np.ndarray  # tokens, ordered by word
    occurrence_starts: np.ndarray  # per word, and one more
    source: np.ndarray  # per link, ordered by the source's word, then by token
    target: np.ndarray
    relation: np.ndarray  # indexes RELATIONS
    link_starts: np.ndarray  # per word, and one more

    @classmethod
    def of(cls, sentences: Iterable[Sentence]) -> "Graph":
        seen: dict[str, int] = {}
        word_ids, source, target, relation = array("i"), array("i"), array("i"), array("B")
        for sentence in sentences:
            tokens, start = sentence.tokens, len(word_ids)
            words = [word_of(token) for token in tokens]
            word_ids.extend(-1 if w is None else seen.setdefault(w, len(seen)) for w in words)
            for head, dependent, label in collapse(tokens):
                if label in MEANINGS and words[head] is not None and words[dependent] is not None:
                    source.extend((start + head, start + dependent))
                    target.extend((start + dependent, start + head))
                    relation.append(RELATION_IDS[directed(label, False, tokens[dependent].pos)])
                    relation.append(RELATION_IDS[directed(label, True, tokens[head].pos)])
        return cls.indexed(list(seen), *map(np.asarray, (word_ids, source, target, relation)))

    @classmethod
    def indexed(
        cls,
        words: list[str],
        word_of: np.ndarray,
        source: np.ndarray,
        target: np.ndarray,
        relation: np.ndarray,
    ) -> "Graph":
        """Order words by frequency, and occurrences and links by word."""
        counts = np.bincount(word_of + 1, minlength=len(words) + 1)[1:]
        order, rank = ranked(words, counts)
        word_of = rank[word_of]
        content = np.flatnonzero(word_of >= 0).astype(np.int32)
        by_word = np.lexsort((target, source, word_of[source]))
        source = source[by_word]
        return cls(
            words=[words[index] for index in order],
            word_of=word_of,
            occurrences=content[np.argsort(word_of[content], kind="stable")],
            occurrence_starts=np.concatenate([[0], np.cumsum(counts[order])]),
            source=source,
            target=target[by_word],
            relation=relation[by_word],
            link_starts=np.searchsorted(word_of[source], np.arange(len(words) + 1)),
        )

    @cached_property
    def word_ids(self) -> dict[str, int]:
        return {word: index for index, word in enumerate(self.words)}

    @cached_property
    def counts(self) -> np.ndarray:
        return np.diff(self.occurrence_starts)

    @cached_property
    def relation_counts(self) -> np.ndarray:
        return np.bincount(self.relation, minlength=len(RELATIONS))

    def tokens_of(self, word: int) -> np.ndarray:
        return self.occurrences[self.occurrence_starts[word] : self.occurrence_starts[word + 1]]

    def links_of(self, word: int) -> slice:
        return slice(self.link_starts[word], self.link_starts[word + 1])


def ranked(words: list[str], counts: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Sort words by frequency, then alphabetically. Returns the order and each word's rank."""
    alphabetical = np.array(sorted(range(len(words)), key=words.__getitem__), np.int32)
    order = alphabetical[np.argsort(-counts[alphabetical], kind="stable")]
    rank = np.full(len(words) + 1, -1, np.int32)  # the spare last entry keeps -1 as -1
    rank[order] = np.arange(len(words))
    return order, rank
