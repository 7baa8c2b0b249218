"""Tells whether a similarity is high or low, by ranking it among pairs of common nouns."""

import itertools
from functools import cache, lru_cache

import numpy as np

from qviz.corpus.store import Corpus
from qviz.engine.core.clusters import Cluster, relation_slots
from qviz.engine.core.density import Occurrences
from qviz.engine.core.rounding import heaviest
from qviz.engine.core.space import Space
from qviz.engine.core.subtrees import neighbours
from qviz.engine.fast.pairs import Table
from qviz.engine.model import WordModel
from qviz.english.sketches import english, sketches
from qviz.english.vectors import english_vectors
from qviz.support.caching import Cache
from qviz.support.checks import require_between, require_choice, require_kind

WORDS = 45  # which make 990 pairs
_RANKS = (1, 2, 4, 8, 16)  # a noun's related partner is its 1st, 2nd, 4th... nearest word, in turn
_COMMONEST, _BATCH = 5_000, 9

_overlaps = Cache(18)  # of subtrees, for three settings of all six corpora


def standing(model: WordModel, similarity: float, among: str = "any") -> float | None:
    """The share of reference pairs whose sketches score lower, at this model's settings.

    The pairs are "any" two common nouns, or "related" ones: each noun with a word near it.
    Returns None unless the model's words overlap by the English vectors.
    """
    require_kind(model, WordModel, "a model first")
    require_between("A similarity", similarity, 0, 1)
    require_choice("kind of pair", among, ("any", "related"))
    overlap = model.overlap
    if not overlap or model.space.vectors is not english_vectors() or model.options["alpha"]:
        return None
    measure = common_similarities if among == "any" else related_similarities
    scores = measure(model.clusters, overlap, model.decoherence, model.phases)
    return float((scores < similarity).mean()) if len(scores) else None


@cache
def common_nouns() -> Corpus:
    """The sketches of some common nouns, sampled evenly by frequency rank."""
    some = [word for word in english().words[200:5000:40] if len(word) > 2]
    corpus = sketches(*some, exact=True)
    return sketches(*[word for word in some if corpus.pos_of(word) == "NOUN"][:WORDS], exact=True)


@cache
def related_pairs() -> list[tuple[Corpus, list[tuple[str, str]]]]:
    """Pairs of a common noun and a related word, in batches, each with a corpus of sketches."""
    words, vectors = english().words[:_COMMONEST], english_vectors()
    nouns = common_nouns().sketched_words
    others = [word for word in words if word not in nouns]
    cosines = vectors.meanings(vectors.numbers(nouns)) @ vectors.meanings(vectors.numbers(others)).T
    pairs = [
        (noun, others[heaviest(row)[rank - 1]])
        for noun, row, rank in zip(nouns, cosines, itertools.cycle(_RANKS))
    ]
    batches = (pairs[start : start + _BATCH] for start in range(0, len(pairs), _BATCH))
    return [(sketches(*itertools.chain(*batch), exact=True), batch) for batch in batches]


@lru_cache(maxsize=64)
def common_similarities(
    clusters: tuple[Cluster, ...], overlap: float, decoherence: float, phases: tuple[float, ...]
) -> np.ndarray:
    """Tr(ρσ) for every two common nouns that have a state."""
    table = _similarities(common_nouns(), clusters, overlap, decoherence, phases)[1]
    scores = table[np.triu_indices(len(table), 1)]
    return scores[~np.isnan(scores)]


@lru_cache(maxsize=64)
def related_similarities(
    clusters: tuple[Cluster, ...], overlap: float, decoherence: float, phases: tuple[float, ...]
) -> np.ndarray:
    """Tr(ρσ) for each related pair whose words have a state."""
    scores = []
    for corpus, pairs in related_pairs():
        words, table = _similarities(corpus, clusters, overlap, decoherence, phases)
        scores += [table[words.index(w), words.index(v)] for w, v in pairs if {w, v} <= {*words}]
    return np.array(scores)[~np.isnan(scores)]


def _similarities(
    corpus: Corpus,
    clusters: tuple[Cluster, ...],
    overlap: float,
    decoherence: float,
    phases: tuple[float, ...],
) -> tuple[list[str], np.ndarray]:
    """The words that have subtrees, and Tr(ρσ) for every two; NaN where one has cancelled out."""
    graph = corpus.graph
    space = Space(graph.words, len(graph.words), clusters, overlap, english_vectors())
    slot_of = relation_slots(graph, clusters, 1)
    links = neighbours(graph, np.arange(len(graph.source)), slot_of, space.size)
    if not len(links.token):
        return [], np.zeros((0, 0))
    found = Occurrences.of(corpus, links, space, decoherence)
    terms = found.bare.terms
    overlaps = _overlaps.get((corpus, clusters, overlap), lambda: terms.overlaps(terms))
    table = Table(graph, found, overlaps)
    return list(table.places), table.similarities(np.array([phases]))[0]
