"""Searches over many words at once: the nearest ones, and the pairs that interfere most."""

import contextlib
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from qviz.corpus.relations import RELATION_IDS
from qviz.engine import shortlist
from qviz.engine.density import Density
from qviz.engine.kets import heaviest
from qviz.engine.lexicon import Lexicon, NoNeighboursError
from qviz.engine.phases import alphas
from qviz.engine.polynomial import probe_phases
from qviz.engine.space import EMPTY
from qviz.progress import Progress

MAX_CANDIDATES = 20_000
EXHAUSTIVE_OCCURRENCES = 50_000  # candidates with more in all are narrowed to a shortlist
SHORTLIST = 20  # words, and two more for each that is asked for
MAX_SHORTLIST = 500
_OVERLAPS_AT_ONCE = 4_000_000

# The search for sensitive pairs runs while the user types, so it looks at a bounded set of words.
_PAIR_WORDS = 40
_PAIR_ROWS = 400
_PAIR_OCCURRENCES = 40
_PAIR_PROBES = 12
_CONJOINED_OCCURRENCES = 500
_CONJOINED_WORDS = 2_000


class Sensitivity(NamedTuple):
    words: tuple[str, str]
    low: float  # over the settings that were tried
    high: float


def nearest(
    lexicon: Lexicon,
    phases: tuple[float, ...],
    rho: Density,
    by: str,
    min_frequency: int,
    count: int,
    progress: Progress | None = None,
) -> list[tuple[str, float]]:
    """Words with a non-zero score, best first, from among the most frequent ones."""
    graph, own = lexicon.graph, lexicon.graph.word_ids[rho.word]
    words = np.flatnonzero(graph.counts >= min_frequency)[:MAX_CANDIDATES]
    if graph.counts[words].sum() <= EXHAUSTIVE_OCCURRENCES:
        scores = _all_at_once(lexicon, phases, rho, by, words[words != own])
    else:
        report = progress or (lambda done, total: None)
        listed = min(SHORTLIST + 2 * count, MAX_SHORTLIST)
        blocks = -(-len(words) // shortlist.WORDS_PER_BLOCK)
        rough: list[np.ndarray] = []
        for block in shortlist.guesses(lexicon, phases, rho, by, len(words)):
            report(len(rough), blocks + listed)
            rough.append(block)
        best = heaviest(np.concatenate(rough), listed + 1)
        scores = np.zeros(len(words))
        for done, word in enumerate(best[best != own][:listed], blocks):
            report(done, blocks + listed)
            scores[word] = _score(lexicon, phases, rho, by, word)
    ranked = heaviest(scores, count)
    return [(graph.words[word], min(float(scores[word]), 1.0)) for word in ranked if scores[word]]


def _score(lexicon: Lexicon, phases: tuple[float, ...], rho: Density, by: str, word: int) -> float:
    counts = lexicon.count(np.array([word]))
    if not len(counts.tokens) or not counts.norm(phases):
        return 0.0
    sigma = counts.density(lexicon.graph.words[word], phases)
    return rho.similarity(sigma) / (1 if by == "trace" else (rho.purity * sigma.purity) ** 0.5)


def _all_at_once(
    lexicon: Lexicon, phases: tuple[float, ...], rho: Density, by: str, words: np.ndarray
) -> np.ndarray:
    counts = lexicon.count(words)
    if not len(counts.tokens):
        return np.zeros(0)
    owner = lexicon.usage_words(counts)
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
    return np.divide(traces, z, out=np.zeros(len(z)), where=exists & (traces > 1e-28))


def _squared_sums(left: csr_array, right: csr_array) -> np.ndarray:
    """Σ_D |⟨left_D|right_E⟩|² for each E, in pieces that bound the memory."""
    bras = left.conj().T.tocsr()
    reach = np.cumsum(np.minimum((right != 0) @ np.diff(bras.indptr), left.shape[0]))
    starts = np.flatnonzero(np.diff(reach // _OVERLAPS_AT_ONCE, prepend=-1)).tolist()
    pieces = zip(starts, [*starts[1:], right.shape[0]], strict=True)
    return np.concatenate([(abs(right[a:b] @ bras) ** 2).sum(axis=1) for a, b in pieces])


def sensitive_pairs(lexicon: Lexicon, count: int = 5) -> list[Sensitivity]:
    """Pairs with a non-zero similarity, the widest range first."""
    if ("pairs", count) not in lexicon.memo:
        # In a large corpus the words that are cheap to pair all round are obscure ones.
        large = (lexicon.graph.counts > _PAIR_OCCURRENCES).sum() > 10 * _PAIR_WORDS
        pairs = (_conjoined_pairs(lexicon, count) if large else []) or _all_pairs(lexicon)
        lexicon.memo["pairs", count] = pairs[:count]
    return list(lexicon.memo["pairs", count])


def _conjoined_pairs(lexicon: Lexicon, count: int) -> list[Sensitivity]:
    """Common nouns of middling frequency that "and" joins most often, as "lions and tigers"."""
    graph, corpus = lexicon.graph, lexicon.corpus
    first = int((graph.counts > _CONJOINED_OCCURRENCES).sum())
    end = min(first + _CONJOINED_WORDS, len(graph.words))
    links = slice(*graph.link_starts[[first, end]])
    joins = graph.relation[links] == RELATION_IDS["conj:other"]
    tokens = np.column_stack([graph.source[links][joins], graph.target[links][joins]])
    words = graph.word_of[tokens]
    nouns = [tag for tag in np.unique(corpus.pos[tokens]) if corpus.strings[tag] == "NOUN"]
    kept = np.isin(corpus.pos[tokens], nouns).all(axis=1) & (words[:, 0] < words[:, 1])
    pairs, times = np.unique(words[kept & (words[:, 1] < end)], axis=0, return_counts=True)
    probes, found = probe_phases(len(lexicon.space.clusters), _PAIR_PROBES), []
    for pair in pairs[heaviest(times, count)]:
        names = graph.words[pair[0]], graph.words[pair[1]]
        with contextlib.suppress(NoNeighboursError):
            if (values := lexicon.polynomial(*names)(probes)).any():
                found.append(Sensitivity(names, values.min(), values.max()))
    return sorted(found, key=lambda pair: pair.low - pair.high)


def _all_pairs(lexicon: Lexicon) -> list[Sensitivity]:
    graph, corpus = lexicon.graph, lexicon.corpus
    words = np.flatnonzero((graph.counts <= _PAIR_OCCURRENCES) & (np.diff(graph.link_starts) > 0))
    words = words[:_PAIR_WORDS]
    words = words[np.cumsum(graph.counts[words]) <= _PAIR_ROWS]
    counts = lexicon.count(words)
    if not 0 < len(counts.rows) <= 10 * _PAIR_ROWS:
        return []
    words, owner = np.unique(lexicon.usage_words(counts), return_inverse=True)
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
