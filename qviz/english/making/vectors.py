"""The latent model's word vectors, cut down to what is worth shipping."""

import numpy as np

from qviz.corpus.store import Corpus
from qviz.engine.latent import word_vectors
from qviz.english.file import packed_strings
from qviz.english.vectors import packed_coordinates

DIMENSIONS = 320
# A product of three slots' overlaps would be tiny without a large coordinate that all words share.
SHARED = 0.8
# The first coordinates hold broad topics, and count for more: this one's square counts half.
_HALVED_AT = 100
# An encyclopedia is full of names, and people's sentences are not.
_NAME_WEIGHT = 0.15


def is_name(corpus: Corpus) -> np.ndarray:
    """For each token, whether it is a proper noun."""
    return np.array([string == "PROPN" for string in corpus.strings])[corpus.pos]


def commonest(corpus: Corpus, among: np.ndarray, most: int) -> np.ndarray:
    """Of these word numbers, the ones most often used as ordinary words, in their given order."""
    graph = corpus.graph
    as_name = np.bincount(graph.word_of[is_name(corpus)] + 1, minlength=len(graph.words) + 1)[1:]
    uses = graph.counts - (1 - _NAME_WEIGHT) * as_name
    return among[np.sort(np.argsort(-uses[among], kind="stable")[:most])]


def vector_arrays(corpus: Corpus, most: int) -> dict[str, np.ndarray]:
    graph, vectors = corpus.graph, word_vectors(corpus)[:, :-1]
    typable = [
        any(map(str.isalpha, word)) or (word.isdecimal() and len(word) <= 4)
        for word in graph.words[: len(vectors)]
    ]
    kept = commonest(corpus, np.flatnonzero(np.logical_and(typable, vectors.any(axis=1))), most)
    width = min(DIMENSIONS, vectors.shape[1] // 2 * 2)
    return {
        "words": packed_strings([graph.words[number] for number in kept]),
        "counts": graph.counts[kept].astype(np.uint32),
        "tokens": np.array(len(corpus.form)),
        "coordinates": packed_coordinates(vectors[kept, :width]),
        "scales": (1 + np.arange(width) / _HALVED_AT) ** -0.5,
        "shared": np.array(SHARED),
    }
