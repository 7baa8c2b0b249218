"""Figure 3: ρ, and the product of two, as tables of coefficients."""

from dataclasses import dataclass

import numpy as np

from qviz.engine.core.density import DensityMatrix, trace
from qviz.engine.core.rounding import heaviest
from qviz.engine.printing.rows import MultipliedOut, RowWords, row_kets


@dataclass(frozen=True, eq=False)
class Cells:
    """The coefficients C_ij of an operator Σ C_ij |b_i⟩⟨b_j|, for its heaviest rows."""

    kets: list[RowWords]
    bras: list[RowWords]
    values: np.ndarray
    hidden: int  # how many rows are left out
    remainder: complex  # what they add to the total


def diagonal(kets: MultipliedOut) -> np.ndarray:
    """C_ii for every row."""
    return (abs(kets.amplitudes) ** 2).sum(axis=0)


def heaviest_rows(kets: MultipliedOut, limit: int | None) -> np.ndarray:
    return np.sort(heaviest(diagonal(kets) * kets.rows.are_neighbours, limit))


def density_cells(kets: MultipliedOut, shown: np.ndarray) -> Cells:
    columns, labels = kets.amplitudes[:, shown], [kets.rows.words(row) for row in shown]
    values, remainder = (
        (columns.T @ columns.conj()).toarray(),
        np.delete(diagonal(kets), shown).sum(),
    )
    return Cells(labels, labels, values, len(kets.rows) - len(shown), float(remainder))


def product_cells(
    states: tuple[DensityMatrix, DensityMatrix],
    written: tuple[MultipliedOut, MultipliedOut],
    limit: int | None,
) -> Cells:
    """ρσ = Σ M_ij |b_i⟩⟨b'_j|. Its trace is Σ M_ij ⟨b'_j|b_i⟩."""
    labels, through, alone, hidden = [], [], [], 0
    for state, kets in zip(states, written, strict=True):
        shown = heaviest_rows(kets, limit)
        hidden += len(kets.rows) - len(shown)
        labels.append([kets.rows.words(row) for row in shown])
        through.append(state.kets.combine(kets.amplitudes[:, shown].T.conj()))
        alone.append(row_kets(kets.rows.take(shown), like=state.kets))
    values = through[0].overlaps(through[1])
    shown_trace = complex((values * alone[0].overlaps(alone[1])).sum())
    return Cells(
        labels[0], labels[1], values, hidden, trace(*states) - shown_trace if hidden else 0.0
    )
