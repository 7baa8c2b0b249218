"""A state, seen by its senses: broken down into them, or reweighed by a sentence."""

from collections.abc import Callable, Sequence

import numpy as np

from qviz.corpus.sentence import Sentence
from qviz.corpus.store import Corpus
from qviz.engine.composition import InContext
from qviz.engine.meanings.born import Reading, context_terms, context_words
from qviz.engine.senses.finding import Sense, directions
from qviz.english.vectors import WordVectors, english_vectors, topic_scales, unit

VECTORS_KEY = "latent-vectors-1"  # in `corpus.derived`

_OWN_VECTORS_FROM = 5_000_000  # tokens; from less English, the shipped vectors are better


def sense_vectors(corpus: Corpus) -> WordVectors:
    """A built corpus's own vectors, or else the English ones; for other text, an empty table."""
    is_english, graph = corpus.language == "en", corpus.graph
    has_own = corpus.built and VECTORS_KEY in corpus.derived
    if has_own and (not is_english or len(corpus.form) >= _OWN_VECTORS_FROM):
        own = corpus.derived[VECTORS_KEY][:, :-1]
        frequencies = graph.counts[: len(own)] / len(corpus.form)
        return WordVectors(graph.words[: len(own)], own, frequencies, topic_scales(own.shape[1]))
    return english_vectors() if is_english else WordVectors([""], np.zeros((1, 256)), np.zeros(1))


def sense_of(documents: np.ndarray, senses: Sequence[Sense]) -> np.ndarray:
    """The place among the senses of each of these documents."""
    places = np.zeros(max(max(sense.documents) for sense in senses) + 1, int)
    for at, sense in enumerate(senses):
        places[sense.documents] = at
    return places[documents]


def reweighed(
    words: list[InContext],
    sentence: Sentence,
    senses_of: Callable[[str], list[Sense]],
    vectors: WordVectors,
) -> list[InContext]:
    """A word with several senses is read by the Born rule, in place of its neighbours' measuring.

    A sense's ket is the mean context of its documents, at length 1.
    """
    result = []
    for word in words:
        if (rho := word.before) is not None and len(senses := senses_of(word.word)) > 1:
            context = context_words(sentence, word.word)
            terms = context_terms(*directions(context, vectors))
            parts = unit(np.array([sense.centre for sense in senses])) @ terms.T
            labels = [sense.label for sense in senses]
            reading = Reading(rho, sense_of(rho.documents, senses), labels, context, parts)
            word = InContext(word.word, word.position, rho, reading.state, reading=reading)
        result.append(word)
    return result
