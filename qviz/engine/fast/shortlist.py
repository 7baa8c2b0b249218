"""Quick guesses at the nearest words in a large corpus, a run of words at a time."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from qviz.engine.core.density import Occurrences
from qviz.engine.core.kets import alphas, members
from qviz.engine.core.space import Space
from qviz.engine.printing.rows import MultipliedOut, Rows, distinct_rows, multiplied_out
from qviz.engine.symbols import empty_slot

LINKS_PER_WORD = 8_000
WORDS_PER_BLOCK = 100


class Diagonals(NamedTuple):
    """N_ii for a run of words, which the phases do not change."""

    keys: np.ndarray  # per row, ascending
    patterns: np.ndarray
    pattern_of: np.ndarray  # per row
    weights: csr_array  # (words, rows)

    @classmethod
    def of(cls, found: Occurrences, owners: np.ndarray, words: int) -> "Diagonals":
        """`owners` has the word of each ket, counted from 0 within the run."""
        rows, by_subtree = multiplied_out(found.bare)
        keys = _keys(rows)
        order = np.argsort(keys)
        weights = (members(owners) @ (found.sums @ by_subtree) ** 2)[:, order].astype(np.float32)
        weights.resize(words, len(keys))
        patterns, pattern_of = distinct_rows(rows.filled[order].astype(np.int8))
        return cls(keys[order], patterns, pattern_of.astype(np.uint16), weights)


def by_diagonal(
    rho: MultipliedOut, blocks: Iterable[Diagonals | None], phases: tuple[float, ...], by: str
) -> Iterator[np.ndarray]:
    """If rows were orthogonal and ρ had no cells off its diagonal, Tr(ρσ) would be Σ_i C_ii C'_ii.

    None stands for a run of words that has no subtrees.
    """
    keys, own_diagonal = _keys(rho.rows), (abs(rho.amplitudes) ** 2).sum(axis=0)
    for block in blocks:
        if block is None:
            yield np.zeros(WORDS_PER_BLOCK)
            continue
        intensity = (abs(alphas(block.patterns, phases)) ** 2)[block.pattern_of]
        _, ours, theirs = np.intersect1d(keys, block.keys, return_indices=True)
        diagonal = np.zeros(len(block.keys))
        diagonal[theirs] = own_diagonal[ours]
        traces = block.weights @ (intensity * diagonal)
        power = 1 if by == "trace" else 2
        sizes = (block.weights**power @ intensity**power) ** (1 / power)
        yield np.divide(traces, sizes, out=np.zeros(len(sizes)), where=sizes > 0)


def by_vector(space: Space, word: str, firsts: Iterable[int]) -> Iterator[np.ndarray]:
    """Where words overlap, their own vectors do most of the ranking."""
    own = np.array([empty_slot(space, word)])
    for first in firsts:
        words = np.arange(first, min(first + WORDS_PER_BLOCK, len(space.words)))
        yield space.overlaps(own, space.empty_slots(words))[0]


def _keys(rows: Rows) -> np.ndarray:
    """A hash of each row. A collision could only spoil a guess."""
    return (rows.symbols + 1) @ np.random.default_rng(0).integers(2**62, size=rows.symbols.shape[1])
