"""A quick guess at the nearest words in a large corpus, from the diagonals of their heatmaps.

If rows were orthogonal and ρ had no cells off its diagonal, Tr(ρσ) would be Σ_i C_ii C'_ii.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from qviz.engine.density import Density
from qviz.engine.lexicon import Lexicon
from qviz.engine.phases import alphas
from qviz.engine.space import EMPTY

LINKS_PER_WORD = 8_000
WORDS_PER_BLOCK = 100


class _Block(NamedTuple):
    """N_ii for a run of words, which the phases do not change."""

    keys: np.ndarray  # per row, ascending
    patterns: np.ndarray
    pattern_of: np.ndarray  # per row
    weights: csr_array  # (words, rows)


def guesses(
    lexicon: Lexicon, phases: tuple[float, ...], rho: Density, by: str, words: int
) -> Iterator[np.ndarray]:
    """Rough scores of so many of the most frequent words, a block at a time."""
    keys = _keys(rho.kets.rows)
    for first in range(0, words, WORDS_PER_BLOCK):
        if ("block", first) not in lexicon.memo:
            lexicon.memo["block", first] = _block(lexicon, first)
        block = lexicon.memo["block", first]
        intensity = (abs(alphas(block.patterns, phases)) ** 2)[block.pattern_of]
        _, ours, theirs = np.intersect1d(keys, block.keys, return_indices=True)
        diagonal = np.zeros(len(block.keys))
        diagonal[theirs] = rho.diagonal[ours]
        traces = block.weights @ (intensity * diagonal)
        power = 1 if by == "trace" else 2
        sizes = (block.weights**power @ intensity**power) ** (1 / power)
        yield np.divide(traces, sizes, out=np.zeros(len(sizes)), where=sizes > 0)[: words - first]


def _block(lexicon: Lexicon, first: int) -> _Block:
    words = np.arange(first, min(first + WORDS_PER_BLOCK, len(lexicon.graph.words)))
    counts = lexicon.count(words, LINKS_PER_WORD)
    keys, cells = _keys(counts.rows), counts.by_usage.tocoo()
    order = np.argsort(keys)
    places = (lexicon.usage_words(counts)[cells.row] - first, np.argsort(order)[cells.col])
    weights = csr_array((cells.data**2, places), (len(words), len(keys)), np.float32)
    patterns, pattern_of = counts.patterns
    return _Block(keys[order], patterns, pattern_of[order].astype(np.uint16), weights)


def _keys(rows: np.ndarray) -> np.ndarray:
    """A hash of each row. A collision could only spoil a guess."""
    return (rows - EMPTY) @ np.random.default_rng(0).integers(2**62, size=rows.shape[1])
