"""Searches over many words at once: the nearest ones, and the pairs that interfere most."""

from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from qviz.engine.counts import Counts
from qviz.engine.density import Density
from qviz.engine.kets import heaviest
from qviz.engine.lexicon import Lexicon
from qviz.engine.phases import alphas
from qviz.engine.polynomial import probe_phases
from qviz.engine.space import EMPTY
from qviz.errors import QvizError

MAX_CANDIDATES = 2_000
_OVERLAPS_AT_ONCE = 4_000_000

# The search for sensitive pairs runs while the user types, so it looks at a bounded set of words.
_PAIR_WORDS = 40
_PAIR_ROWS = 400
_PAIR_OCCURRENCES = 40
_PAIR_PROBES = 12


class Sensitivity(NamedTuple):
    words: tuple[str, str]
    low: float  # over the settings that were tried
    high: float


def _usage_words(lexicon: Lexicon, counts: Counts) -> np.ndarray:
    firsts = np.flatnonzero(np.diff(counts.usage_of, prepend=-1))
    return lexicon.graph.word_of[counts.tokens[firsts]]


def nearest(
    lexicon: Lexicon, phases: tuple[float, ...], rho: Density, by: str, min_frequency: int
) -> list[tuple[str, float]]:
    """Words with a non-zero score, best first, from among the most frequent ones."""
    if by not in ("trace", "overlap"):
        raise QvizError(f"Words cannot be ranked by “{by}”; use “trace” or “overlap”.")
    graph = lexicon.graph
    candidates = np.flatnonzero(graph.counts >= min_frequency)[:MAX_CANDIDATES]
    counts = lexicon.count(candidates[candidates != graph.word_ids[rho.word]])
    if not len(counts.tokens):
        return []
    owner = _usage_words(lexicon, counts)
    kets = counts.kets(phases)
    traces = np.bincount(owner, _squared_sums(*rho.kets.features(kets)))

    # Give each word its own copy of its rows, so that only overlaps within a word are formed.
    cells = kets.amplitudes.tocoo()
    keys, column = np.unique(
        owner[cells.row] * np.int64(len(kets.rows)) + cells.col, return_inverse=True
    )
    groups, row = np.divmod(keys, len(kets.rows))
    apart = csr_array((cells.data, (cells.row, column)), shape=(len(kets), len(keys)))
    factors = kets.space.factor(kets.rows[row], kets.rows[row], np.tile(groups, 2))
    left, right = (apart @ factor for factor in factors)
    z = np.bincount(owner, (left.conj() * right).sum(axis=1).real)
    exists = z > 1e-13 * np.bincount(owner, (abs(left) * abs(right)).sum(axis=1)) + 1e-20
    if by == "overlap":
        z = np.sqrt(rho.purity * np.bincount(owner, _squared_sums(left, right)))
    scores = np.divide(traces, z, out=np.zeros(len(z)), where=exists & (traces > 1e-28))
    ranked = heaviest(scores, None)
    return [(graph.words[word], min(float(scores[word]), 1.0)) for word in ranked if scores[word]]


def _squared_sums(left: csr_array, right: csr_array) -> np.ndarray:
    """Σ_D |⟨left_D|right_E⟩|² for each E, in pieces that bound the memory."""
    bras = left.conj().T.tocsr()
    reach = np.cumsum(np.minimum((right != 0) @ np.diff(bras.indptr), left.shape[0]))
    starts = np.flatnonzero(np.diff(reach // _OVERLAPS_AT_ONCE, prepend=-1)).tolist()
    pieces = zip(starts, [*starts[1:], right.shape[0]], strict=True)
    return np.concatenate([(abs(right[a:b] @ bras) ** 2).sum(axis=1) for a, b in pieces])


def sensitive_pairs(lexicon: Lexicon) -> list[Sensitivity]:
    """Pairs with a non-zero similarity, the widest range first."""
    graph, corpus = lexicon.graph, lexicon.corpus
    words = np.flatnonzero((graph.counts <= _PAIR_OCCURRENCES) & (np.diff(graph.link_starts) > 0))
    words = words[:_PAIR_WORDS]
    words = words[np.cumsum(graph.counts[words]) <= _PAIR_ROWS]
    counts = lexicon.count(words)
    if not 0 < len(counts.rows) <= 10 * _PAIR_ROWS:
        return []
    words, owner = np.unique(_usage_words(lexicon, counts), return_inverse=True)
    member = np.eye(len(words))[owner]
    left, right = counts.space.factor(counts.rows, counts.rows)
    overlaps = (left @ right.T).toarray()
    similarities = []
    for alpha in alphas(
        counts.rows != EMPTY, probe_phases(len(counts.space.clusters), _PAIR_PROBES)
    ):
        kets = csr_array(counts.by_usage * alpha)
        gram = kets @ (kets.conj() @ overlaps).T
        z = gram.diagonal().real @ member
        similarities.append(member.T @ abs(gram) ** 2 @ member / np.outer(z, z))
    low, high = np.min(similarities, axis=0), np.max(similarities, axis=0)
    spread = np.round(high - low, 9)

    tags = [corpus.strings[corpus.pos[graph.tokens_of(word)[0]]] for word in words.tolist()]
    noun = np.isin(tags, ("NOUN", "PROPN"))
    first, second = np.nonzero(np.triu(high > 1e-12, 1))
    # Two nouns are what users expect to compare, so their range counts for more.
    alike = np.array(tags)[first] == np.array(tags)[second]
    favour = 1 + alike + 3 * (noun[first] & noun[second])
    order = np.lexsort(
        (-np.round(high[first, second] * favour, 9), -spread[first, second] * favour)
    )
    return [
        Sensitivity((graph.words[words[i]], graph.words[words[j]]), low[i, j], high[i, j])
        for i, j in zip(first[order], second[order], strict=True)
    ]
