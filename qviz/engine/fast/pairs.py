"""The similarities of many rare words, all from one table of their subtrees' overlaps."""

import itertools
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from qviz.corpus.graph import Graph
from qviz.engine.core.density import Occurrences
from qviz.engine.core.kets import alphas, between, members
from qviz.engine.core.rounding import SLIGHT, without_noise
from qviz.engine.settings import probe_phases
from qviz.errors import QvizError
from qviz.support.checks import require_kind

MAX_PAIRED = 400  # subtrees in the table
_RARE = 40  # occurrences

Pair = tuple[str, str]


class Sensitivity(NamedTuple):
    words: Pair
    low: float  # of the similarity, over the phases that were tried
    high: float


def listed(given: Iterable[Pair]) -> list[Pair]:
    require_kind(given, Iterable, "a list of pairs of words")
    pairs = list(given)
    if not all(isinstance(pair, tuple | list) and len(pair) == 2 for pair in pairs):
        raise QvizError("Give each pair as two words, such as ('jaguar', 'elephant').")
    return pairs


def rare_words(graph: Graph, count: int) -> list[str]:
    """Up to `count` words that are rare enough to share one table, the most frequent first."""
    words = np.flatnonzero((graph.counts <= _RARE) & (np.diff(graph.link_starts) > 0))[:count]
    return [graph.words[w] for w in words[np.cumsum(graph.counts[words]) <= MAX_PAIRED]]


def all_similarities(
    graph: Graph, found: Occurrences, overlaps: np.ndarray, settings: np.ndarray
) -> tuple[list[str], np.ndarray]:
    """The words of `found`, and Tr(ρσ) for every two of them at each setting of the phases.

    `overlaps` is that of their terms. The result has the shape (settings, words, words), and is
    NaN where a word has cancelled out.
    """
    words, owners = np.unique(
        graph.word_of[found.tokens[found.first_subtrees]], return_inverse=True
    )
    member, tables = members(owners), []
    for alpha in alphas(found.filled, settings):
        kets = csr_array(found.sums * alpha)
        gram = between(kets, overlaps, kets)
        z = member @ without_noise(gram.diagonal().real, abs(kets) ** 2 @ overlaps.diagonal())
        z = np.where(z > 0, z, np.nan)
        tables.append(between(member, abs(gram) ** 2, member) / np.outer(z, z))
    return [graph.words[word] for word in words], np.array(tables)


def probed(graph: Graph, found: Occurrences) -> dict[tuple[str, ...], np.ndarray]:
    """The similarity of every pair of these words, at each of `probe_phases`."""
    overlaps = found.bare.terms.overlaps(found.bare.terms)
    words, tables = all_similarities(graph, found, overlaps, probe_phases(found.filled.shape[1]))
    values = without_noise(tables).reshape(len(tables), -1).T
    return dict(zip(itertools.product(words, repeat=2), values, strict=True))


def widest_first(values: dict[Pair, np.ndarray]) -> list[Sensitivity]:
    """Sort the pairs by how much their similarity varies. Pairs that are always 0 are dropped."""
    found = [Sensitivity(p, float(v.min()), float(v.max())) for p, v in values.items() if v.any()]
    return sorted(found, key=lambda s: (round((s.low - s.high) / SLIGHT), round(-s.high / SLIGHT)))
