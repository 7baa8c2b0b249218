"""Tr(ρ_w ρ_v), usage by usage (section 3.4)."""

from dataclasses import dataclass

import numpy as np

from qviz.engine.density import Cells, Density, Usages
from qviz.engine.kets import Kets
from qviz.errors import QvizError

MAX_GRID_CELLS = 16_000_000


@dataclass(frozen=True, eq=False)
class Comparison:
    """contributions[i, j] = p_i q_j |⟨u_i|u'_j⟩|², and they add up to the similarity.

    Where a word's usages were cut short, its last row or column holds all the others.
    """

    similarity: float
    contributions: np.ndarray
    first: Usages
    second: Usages


def compare(rho: Density, sigma: Density, by: str, limit: int | None, total: float) -> Comparison:
    if limit is None and len(rho.kets) * len(sigma.kets) > MAX_GRID_CELLS:
        raise QvizError(
            f"The grid would have {len(rho.kets):,} × {len(sigma.kets):,} cells; give a limit, "
            "to see the heaviest usages and a remainder."
        )
    first, second = rho.usages(by, limit), sigma.usages(by, limit)

    def squared(left: Kets, right: Kets) -> np.ndarray:
        return abs(left.overlaps(right)) ** 2

    grid = squared(first.kets, second.kets)
    if not second.complete:
        grid = np.column_stack([grid, squared(first.kets, sigma.kets).sum(1) - grid.sum(1)])
    if not first.complete:
        totals = squared(rho.kets, second.kets).sum(0)
        totals = totals if second.complete else np.append(totals, total - totals.sum())
        grid = np.vstack([grid, totals - grid.sum(0)])
    return Comparison(total, np.where(grid > 1e-14 * total, grid, 0.0) * (total > 0), first, second)


def product(rho: Density, sigma: Density, limit: int | None = None) -> Cells:
    """ρσ = Σ M_ij |b_i⟩⟨b'_j|, as in the paper's Figure 3. Its trace is Σ M_ij ⟨b'_j|b_i⟩."""
    labels, through, alone = [], [], []
    hidden = 0
    for state in (rho, sigma):
        kets, shown = state.kets, state.heaviest_rows(limit)
        hidden += len(kets.rows) - len(shown)
        labels.append([kets.space.words(row) for row in kets.rows[shown]])
        through.append(kets.combine(kets.amplitudes[:, shown].T.conj()))
        alone.append(Kets.of_rows(kets.space, kets.rows[shown]))
    values = through[0].overlaps(through[1])
    shown_trace = complex((values * alone[0].overlaps(alone[1])).sum())
    remainder = rho.similarity(sigma) - shown_trace if hidden else 0.0
    return Cells(labels[0], labels[1], values, hidden, remainder)
