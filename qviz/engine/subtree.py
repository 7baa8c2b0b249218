"""One occurrence of a word, as people ask about it."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

import numpy as np

from qviz.corpus.store import Corpus
from qviz.engine.printing.rows import Ket


@dataclass(frozen=True)
class Subtree:
    word: str
    document: int
    sentence: int  # counted through the corpus
    position: int  # of the word in its sentence; all three count from 0
    neighbours: tuple[tuple[str, ...], ...]  # the words in each cluster's slot
    alpha: complex
    without_alpha: Callable[[], Ket] = field(repr=False, compare=False)

    @property
    def filled(self) -> tuple[int, ...]:
        return tuple(slot for slot, words in enumerate(self.neighbours) if words)

    @property
    def ket(self) -> Ket:
        return self.without_alpha().times(self.alpha)

    def _repr_latex_(self) -> str:
        return self.ket._repr_latex_()


def places(corpus: Corpus, tokens: np.ndarray) -> Iterator[tuple[str, int, int, int]]:
    """The word, document, sentence and position of each token."""
    words = [corpus.graph.words[word] for word in corpus.graph.word_of[tokens].tolist()]
    sentences = corpus.sentence_of(tokens)
    documents, positions = corpus.document_of(tokens), tokens - corpus.sentence_starts[sentences]
    return zip(words, documents.tolist(), sentences.tolist(), positions.tolist(), strict=True)
