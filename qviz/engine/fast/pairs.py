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


def all_similarities(amplitudes: csr_array, overlaps: np.ndarray, owners: np.ndarray) -> np.ndarray:
    """Tr(ρσ) for every two words; NaN where one has cancelled out.

    amplitudes: (kets φ_D, terms). overlaps: (terms, terms). owners: each ket's word, from 0.
    """
    kets, member = csr_array(amplitudes), members(owners)
    gram = between(kets, overlaps, kets)
    z = member @ without_noise(gram.diagonal().real, abs(kets) ** 2 @ overlaps.diagonal())
    z = np.where(z > 0, z, np.nan)
    return between(member, abs(gram) ** 2, member) / np.outer(z, z)


def probed(graph: Graph, found: Occurrences) -> dict[tuple[int, ...], np.ndarray]:
    """The similarity of every pair of these words, by word number, at each of `probe_phases`."""
    words, owners = np.unique(
        graph.word_of[found.tokens[found.first_subtrees]], return_inverse=True
    )
    overlaps = found.bare.terms.overlaps(found.bare.terms)
    probes = alphas(found.filled, probe_phases(found.filled.shape[1]))
    tables = [all_similarities(found.sums * alpha, overlaps, owners) for alpha in probes]
    pairs = itertools.product(words.tolist(), repeat=2)
    return dict(zip(pairs, without_noise(np.array(tables)).reshape(len(tables), -1).T, strict=True))


def widest_first(values: dict[Pair, np.ndarray]) -> list[Sensitivity]:
    """Sort the pairs by how much their similarity varies. Pairs that are always 0 are dropped."""
    found = [Sensitivity(p, float(v.min()), float(v.max())) for p, v in values.items() if v.any()]
    return sorted(found, key=lambda s: (round((s.low - s.high) / SLIGHT), round(-s.high / SLIGHT)))
