"""Scores many sentence pairs at once. Overlaps are precomputed, so new phases are cheap."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from qviz.engine.core.rounding import ROUNDING
from qviz.engine.core.subtrees import count_up
from qviz.engine.meanings.roles import ROLES, RolePhases, role_phases
from qviz.engine.meanings.sentence import Terms
from qviz.support.checks import require_between


@dataclass(frozen=True, eq=False)
class SentencePairs:
    """Pairs (s, t), each stored as three blocks of overlaps: s with t, s with s, and t with t."""

    sizes: np.ndarray  # (pairs, 2): how many terms s and t have
    turns: np.ndarray  # (terms, roles): the first pair's s, then its t, then the next pair's
    overlaps: np.ndarray  # a a' ⟨word|word'⟩, the blocks end to end

    @classmethod
    def of(cls, pairs: Iterable[tuple[Terms, Terms]]) -> "SentencePairs":
        sizes, turns, blocks = [], [np.empty((0, len(ROLES)), int)], [np.empty(0)]
        for s, t in pairs:
            sizes.append((len(s.terms), len(t.terms)))
            turns += [s.turns, t.turns]
            for bra, ket in ((s, t), (s, s), (t, t)):
                blocks.append((np.outer(bra.amplitudes, ket.amplitudes) * bra.cosines(ket)).ravel())
        return cls(np.array(sizes, int).reshape(-1, 2), np.vstack(turns), np.concatenate(blocks))

    def __len__(self) -> int:
        return len(self.sizes)

    def likeness(self, phases: RolePhases = None, decoherence: float = 0.0) -> np.ndarray:
        """The likeness of each pair, or NaN where a sentence has cancelled out.

        With the arrows x_ij = overlap_ij · e^{i(φ_j − φ_i)} of a block, Tr(ρσ) is in proportion to
        (1 − γ)² |Σ_ij x|² + γ (1 − γ) (Σ_i |Σ_j x|² + Σ_j |Σ_i x|²) + γ² Σ_ij |x|².
        """
        require_between("Decoherence", decoherence, 0, 1)
        turned, cells = np.exp(1j * (self.turns @ role_phases(phases))), self._cells
        arrows = self.overlaps * turned.conj()[cells.bra] * turned[cells.ket]
        faded, kept = decoherence, 1 - decoherence
        traces = kept**2 * _squared_sums(arrows, cells.block) + faded**2 * cells.bag
        for line, block in cells.lines if faded * kept else ():
            traces += faded * kept * np.bincount(block, _squared_sums(arrows, line))
        between, first, second = traces.reshape(-1, 3).T
        exists = (traces > ROUNDING**2 * cells.bag).reshape(-1, 3)[:, 1:].all(axis=1)
        return np.minimum(between / np.sqrt(np.where(exists, first * second, np.nan)), 1)

    @cached_property
    def _cells(self) -> "_Cells":
        return _Cells(self.sizes.ravel(), self.overlaps)


class _Cells:
    """Index arrays that give each overlap's block, two terms, row and column."""

    def __init__(self, sizes: np.ndarray, overlaps: np.ndarray) -> None:
        first = np.arange(0, len(sizes), 2)[:, None]
        bras, kets = (first + np.array([0, 0, 1])).ravel(), (first + np.array([1, 0, 1])).ravel()
        heights, widths, blocks = sizes[bras], sizes[kets], np.arange(len(bras))
        self.block = np.repeat(blocks, heights * widths)
        row, column = np.divmod(count_up(heights * widths), widths[self.block])
        self.bra = _starts(sizes)[bras][self.block] + row
        self.ket = _starts(sizes)[kets][self.block] + column
        self.lines = [
            (_starts(counts)[self.block] + place, np.repeat(blocks, counts))
            for counts, place in ((heights, row), (widths, column))
        ]
        self.bag = np.bincount(self.block, overlaps**2)  # the trace at γ = 1


def _starts(lengths: np.ndarray) -> np.ndarray:
    return np.cumsum(lengths) - lengths


def _squared_sums(arrows: np.ndarray, groups: np.ndarray) -> np.ndarray:
    return np.bincount(groups, arrows.real) ** 2 + np.bincount(groups, arrows.imag) ** 2
