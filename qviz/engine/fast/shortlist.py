"""Rough scores for every word of a large corpus, from which a search takes its shortlist."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from qviz.engine.core.density import DensityMatrix, Occurrences
from qviz.engine.core.kets import KetList, alphas, members
from qviz.engine.printing.rows import Rows, distinct_rows, multiplied_out
from qviz.engine.slots import empty_slot
from qviz.support.allowance import checkpoint

LINKS_PER_WORD = 8_000
WORDS_AT_ONCE, SKETCHES_AT_ONCE, _VECTORS_AT_ONCE = 100, 2_000, 250
_COHERENCE = 0.3  # about how much two subtrees of one sketch overlap at λ = 1


class Guide(NamedTuple):
    """A method of shortlisting. `python -m benchmarks.nearest` measures how good each is."""

    shortest: int
    holds: str  # the share of the true ten nearest words that its shortlist contains

    def length(self, count: int) -> int:
        """The shortlist's length. It is fixed for small counts, so their results agree."""
        return max(self.shortest, min(2 * count, count + 250))


def caveat(length: int, candidates: int, holds: str) -> str:
    return (
        f"Only a shortlist of {length:,} among {candidates:,} words was scored. In trials, such a "
        f"list held {holds} of the true ten nearest."
    )


TRACES, VECTORS, DIAGONALS = Guide(200, "all"), Guide(40, "95%"), Guide(40, "over 99%")


def by_trace(
    rho: DensityMatrix, runs: Iterable[tuple[KetList, np.ndarray]], by: str, size: int
) -> np.ndarray:
    """Z · Tr(ρσ) in single precision for `size` words, over an estimate of each Z or Z·√(Tr σ²).

    Each run has some words' kets φ_D, and the word of each ket.
    """
    terms, guesses = rho.kets.terms, np.zeros(size)
    ours = np.unique(np.concatenate([slot.symbols for slot in terms.slots]))
    table = np.empty((2 * size, len(ours)), np.float32)  # a symbol is its own index, even ~w
    for words in np.array_split(np.arange(size), size // _VECTORS_AT_ONCE + 1):
        symbols = np.append(words, ~words)
        table[symbols] = terms.space.overlaps(ours, symbols).T
    for phi, owners in runs:
        checkpoint()
        overlaps = 1  # equation 11, with the table in place of `Space.overlaps`
        for bra, ket in zip(terms.slots, phi.terms.slots, strict=True):
            symbols = table[ket.symbols][:, np.searchsorted(ours, bra.symbols)].T
            overlaps = overlaps * (ket.weights @ (bra.weights.conj() @ symbols).T)
        amplitudes = phi.amplitudes @ (overlaps @ rho.kets.amplitudes.conj().T.toarray())
        traces = np.bincount(owners, (abs(amplitudes) ** 2).sum(axis=1), size)
        norms = (abs(phi.amplitudes) ** 2).sum(axis=1)
        norms += _COHERENCE * terms.space.overlap * abs(phi.amplitudes.sum(axis=1)) ** 2
        power = 1 if by == "trace" else 2
        sizes = np.bincount(owners, norms**power, size) ** (1 / power)
        np.divide(traces, sizes, out=guesses, where=sizes > 0)
    return guesses


def by_vector(rho: DensityMatrix, runs: Iterable[np.ndarray]) -> np.ndarray:
    """Score each word by the overlap of its vector with the vector of ρ's word."""
    space = rho.kets.terms.space
    own = np.array([empty_slot(space, rho.word)])
    return np.concatenate([space.overlaps(own, space.empty_slots(words))[0] for words in runs])


class Diagonals(NamedTuple):
    """The diagonals of several words' density matrices, with the phases factored out."""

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
    rho: DensityMatrix, blocks: Iterable[Diagonals | None], phases: tuple[float, ...], by: str
) -> np.ndarray:
    """Σ_i C_ii C'_ii, which would be Tr(ρσ) if rows were orthogonal and ρ were diagonal.

    None stands for a run of words that has no subtrees.
    """
    rows, amplitudes = multiplied_out(rho.kets)
    keys, own_diagonal, guesses = _keys(rows), (abs(amplitudes) ** 2).sum(axis=0), []
    for block in blocks:
        if block is None:
            guesses.append(np.zeros(WORDS_AT_ONCE))
            continue
        intensity = (abs(alphas(block.patterns, phases)) ** 2)[block.pattern_of]
        _, ours, theirs = np.intersect1d(keys, block.keys, return_indices=True)
        diagonal = np.zeros(len(block.keys))
        diagonal[theirs] = own_diagonal[ours]
        traces = block.weights @ (intensity * diagonal)
        power = 1 if by == "trace" else 2
        sizes = (block.weights**power @ intensity**power) ** (1 / power)
        guesses.append(np.divide(traces, sizes, out=np.zeros(len(sizes)), where=sizes > 0))
    return np.concatenate(guesses)


def _keys(rows: Rows) -> np.ndarray:
    """A hash of each row. A collision could only spoil a guess."""
    return (rows.symbols + 1) @ np.random.default_rng(0).integers(2**62, size=rows.symbols.shape[1])
