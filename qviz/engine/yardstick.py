"""Where a similarity stands among those of common words: the numbers at λ > 0 are all small."""

from functools import cache, lru_cache

import numpy as np

from qviz.corpus.store import Corpus
from qviz.engine.core.clusters import Cluster, relation_slots
from qviz.engine.core.density import document_sums
from qviz.engine.core.kets import Products, alphas
from qviz.engine.core.space import Space
from qviz.engine.core.subtrees import neighbours, starts_run, subtrees
from qviz.engine.fast.search import all_similarities
from qviz.engine.model import WordModel
from qviz.english.sketches import english, sketches
from qviz.english.vectors import english_vectors
from qviz.support.checks import require_between, require_kind

WORDS = 45  # which make 990 pairs


def standing(model: WordModel, similarity: float) -> float | None:
    """The share of pairs of common nouns whose sketches score lower, at this model's settings.

    None unless the model's words overlap by the English vectors.
    """
    require_kind(model, WordModel, "a model first")
    require_between("A similarity", similarity, 0, 1)
    overlap = model.overlap
    if not overlap or model.space.vectors is not english_vectors() or model.options["alpha"]:
        return None
    scores = common_similarities(model.clusters, overlap, model.decoherence, model.phases)
    return float((scores < similarity).mean()) if len(scores) else None


@cache
def common_nouns() -> Corpus:
    """Sketches at even steps through the commonest words."""
    some = [word for word in english().words[200:5000:40] if len(word) > 2]
    corpus = sketches(*some)
    return sketches(*[word for word in some if corpus.pos_of(word) == "NOUN"][:WORDS])


@lru_cache(maxsize=64)
def common_similarities(
    clusters: tuple[Cluster, ...], overlap: float, decoherence: float, phases: tuple[float, ...]
) -> np.ndarray:
    """Tr(ρσ) for every two of those nouns that have a state."""
    corpus = common_nouns()
    tokens, filled, overlaps = _subtree_overlaps(clusters, overlap)
    if not len(tokens):
        return np.zeros(0)
    sums = document_sums(starts_run(corpus.document_of(tokens)), decoherence)
    owners = np.cumsum(starts_run(corpus.graph.word_of[tokens]))[sums.indices[sums.indptr[:-1]]]
    table = all_similarities(sums * alphas(filled, phases), overlaps, owners)
    scores = table[np.triu_indices(len(table), 1)]
    return scores[~np.isnan(scores)]


@lru_cache(maxsize=4)
def _subtree_overlaps(clusters: tuple[Cluster, ...], overlap: float) -> tuple[np.ndarray, ...]:
    graph = common_nouns().graph
    space = Space(graph.words, len(graph.words), clusters, overlap, english_vectors())
    slot_of = relation_slots(graph, clusters, 1)
    found = neighbours(graph, np.arange(len(graph.source)), slot_of, space.size)
    if not len(found.token):
        return found.token, found.token, found.token
    tokens, filled, slots = subtrees(graph, found, space)
    products = Products(space, slots)
    return tokens, filled, products.overlaps(products)
