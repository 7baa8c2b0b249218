"""The latent model's word vectors, cut down to what is worth shipping."""

import unicodedata

import numpy as np

from qviz.corpus.store import Corpus
from qviz.engine.latent import word_vectors
from qviz.english.file import packed_strings
from qviz.english.vectors import packed_coordinates, topic_scales

DIMENSIONS = 320
# A product of three slots' overlaps would be tiny without a coordinate that all words share.
# With a larger one, senses are told apart less sharply.
SHARED = 0.55
# An encyclopedia is full of names, and people's sentences are not.
_NAME_WEIGHT = 0.15


def has_tag(corpus: Corpus, *tags: str) -> np.ndarray:
    """For each token, whether it is one of these parts of speech."""
    return np.array([string in tags for string in corpus.strings])[corpus.pos]


def is_name(corpus: Corpus) -> np.ndarray:
    """For each token, whether it is a proper noun, by its tag or else by its capital."""
    capital = np.array([string[:1].isupper() for string in corpus.strings])[corpus.form]
    capital[corpus.sentence_starts[:-1]] = False
    nouns = has_tag(corpus, "NOUN")
    capitals_tell = 2 * np.count_nonzero(capital & nouns) < np.count_nonzero(nouns)  # not in German
    return has_tag(corpus, "PROPN") | (capital & nouns & capitals_tell)


def commonest(corpus: Corpus, among: np.ndarray, most: int) -> np.ndarray:
    """Of these word numbers, the ones most often used as ordinary words, in their given order."""
    graph = corpus.graph
    as_name = np.bincount(graph.word_of[is_name(corpus)] + 1, minlength=len(graph.words) + 1)[1:]
    uses = graph.counts - (1 - _NAME_WEIGHT) * as_name
    return among[np.sort(np.argsort(-uses[among], kind="stable")[:most])]


def vector_arrays(corpus: Corpus, most: int) -> dict[str, np.ndarray]:
    graph, vectors = corpus.graph, word_vectors(corpus)[:, :-1]
    typable = list(map(_is_typable, graph.words[: len(vectors)]))
    kept = commonest(corpus, np.flatnonzero(np.logical_and(typable, vectors.any(axis=1))), most)
    width = min(DIMENSIONS, vectors.shape[1] // 2 * 2)
    return {
        "words": packed_strings([graph.words[number] for number in kept]),
        "counts": graph.counts[kept].astype(np.uint32),
        "tokens": np.array(len(corpus.form)),
        "coordinates": packed_coordinates(vectors[kept, :width]),
        "scales": topic_scales(width),
        "shared": np.array(SHARED),
    }


def _is_typable(word: str) -> bool:
    """A word or a short number, and no scrap of a formula or of markup."""
    kinds = {unicodedata.category(letter)[0] for letter in word if letter not in "-.'’& "}
    return kinds <= set("LMN") and ("L" in kinds or (word.isdecimal() and len(word) <= 4))
