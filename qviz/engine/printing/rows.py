"""Multiplies kets out into rows, and density matrices into cells, as in the paper's Figure 3.

A *row* has one word, or the empty slot, in each slot: |buy⟩(|nice⟩ + |new⟩) is the sum of the rows
|buy, nice⟩ and |buy, new⟩.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, Self

import numpy as np
from scipy.sparse import csr_array, eye_array

from qviz.engine.core.density import DensityMatrix, trace
from qviz.engine.core.kets import KetList, Products, picks
from qviz.engine.core.rounding import ROUNDING, heaviest
from qviz.engine.core.subtrees import Slots, count_up
from qviz.engine.printing.notation import and_more, ket_text, slot_latex, sum_of
from qviz.errors import QvizError

# Neighbours in different slots multiply, so one freak sentence could ask for billions of rows.
_SPARE_ROWS = 200_000
_ROWS_PER_TERM = 20
_TERMS_SHOWN = 8

RowWords = tuple[str | None, ...]


@dataclass(frozen=True, eq=False)
class Rows:
    space: Any
    symbols: np.ndarray  # (rows, K)

    def __len__(self) -> int:
        return len(self.symbols)

    def take(self, indices: np.ndarray) -> Self:
        return replace(self, symbols=self.symbols[indices])

    def words(self, row: int) -> RowWords:
        return tuple(None if v < 0 else self.space.words[v] for v in self.symbols[row].tolist())

    def identity(self, row: int) -> RowWords:
        """A key that is equal for two rows only if they are the same ket."""
        return self.words(row)

    @property
    def filled(self) -> np.ndarray:
        return self.symbols >= 0

    @property
    def are_neighbours(self) -> np.ndarray:
        """Which rows hold neighbours. A picture that cannot show every row prefers these."""
        return np.ones(len(self), bool)

    def prominence(self, amplitudes: np.ndarray) -> np.ndarray:
        """A weight for each row, by which to choose the words that describe a ket."""
        return abs(amplitudes)


class MultipliedOut(NamedTuple):
    rows: Rows
    amplitudes: csr_array  # (kets, rows)


def multiplied_out(kets: KetList) -> MultipliedOut:
    if isinstance(kets.terms, Rows):
        return MultipliedOut(kets.terms, kets.amplitudes)
    rows, by_term = rows_of(kets.terms)
    return MultipliedOut(rows, kets.amplitudes @ by_term)


def row_counts(terms: Products) -> np.ndarray:
    """How many rows each product multiplies out to."""
    return np.prod([np.diff(slot.weights.indptr) for slot in terms.slots], axis=0, dtype=float)


def rows_of(terms: Products) -> MultipliedOut:
    """Each product as a sum of rows, which come in the order of the text."""
    counts = row_counts(terms)
    if counts.sum() > _SPARE_ROWS + _ROWS_PER_TERM * len(terms):
        worst = terms.take(np.array([counts.argmax()]))
        words = [terms.space.words[v] for slot in worst.slots for v in slot.symbols if v >= 0]
        raise QvizError(
            f"The subtree with “{', '.join(words[:3])[:40]}…” multiplies out to {counts.max():,.0f} "
            "rows; shorten that sentence, or use fewer clusters."
        )
    counts = counts.astype(int)
    term, choice = np.repeat(np.arange(len(terms)), counts), count_up(counts)
    symbols, weights = np.empty((len(term), len(terms.slots)), np.int32), np.ones(len(term))
    for k, slot in reversed(list(enumerate(terms.slots))):
        choice, offset = np.divmod(choice, np.diff(slot.weights.indptr)[term])
        entry = slot.weights.indptr[term] + offset
        symbols[:, k] = slot.symbols[slot.weights.indices[entry]]
        weights = weights * slot.weights.data[entry]
    symbols, row = distinct_rows(symbols)
    by_term = csr_array((weights, (term, row)), shape=(len(terms), len(symbols)))
    return MultipliedOut(Rows(terms.space, symbols), by_term)


def slots_of(symbols: np.ndarray) -> tuple[Slots, ...]:
    """One `Slots` for each column of an array of symbols, of shape (rows, K)."""
    ones = np.ones(len(symbols), int)
    return tuple(Slots.of(column, ones.astype(float), ones) for column in symbols.T)


def row_kets(rows: Rows, like: Any) -> Any:
    """A list with one ket for each row, in the class and space of the list `like`."""
    is_rows = isinstance(like.terms, Rows)
    terms = rows if is_rows else replace(like.terms, slots=slots_of(rows.symbols))
    return type(like)(terms, eye_array(len(rows), format="csr"))


def distinct_rows(rows: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The distinct rows of an integer array in order of first appearance, and which each row is.

    Unlike `np.unique(axis=0)`, this sorts numbers and not bytes, which is ten times as quick.
    """
    key, least = np.zeros(len(rows), np.int64), int(rows.min(initial=0))
    base = int(rows.max(initial=0)) - least + 1
    for column in rows.T:
        if key.max(initial=0) >= 2**62 // base:
            key = np.unique(key, return_inverse=True)[1]
        key = key * base + column - least
    _, first, which = np.unique(key, return_index=True, return_inverse=True)
    order = np.argsort(first)
    return rows[first[order]], np.argsort(order)[which]


@dataclass(frozen=True, eq=False, repr=False)
class Ket:
    """One ket, as a sum of rows."""

    rows: Rows
    amplitudes: np.ndarray

    @classmethod
    def among(cls, kets: KetList, indices: int | Sequence[int] | np.ndarray) -> "Ket":
        """One ket of a list, or the sum of several."""
        rows, amplitudes = multiplied_out(kets.combine(picks(np.atleast_1d(indices), len(kets))))
        return cls(rows, amplitudes.sum(axis=0)).times(1)

    @classmethod
    def zero(cls, space: Any) -> "Ket":
        return cls(Rows(space, np.empty((0, len(space.clusters)), int)), np.empty(0))

    def times(self, factor: complex) -> "Ket":
        amplitudes = self.amplitudes * factor
        present = np.flatnonzero(abs(amplitudes) > ROUNDING * abs(amplitudes).max(initial=0))
        return Ket(self.rows.take(present), amplitudes[present])

    def terms(self, limit: int | None = None) -> list[tuple[complex, RowWords]]:
        """The heaviest terms: an amplitude, and a word or None (w∅) for each slot."""
        chosen = heaviest(abs(self.amplitudes), limit)
        return [(complex(self.amplitudes[row]), self.rows.words(row)) for row in chosen]

    def written(self, latex: bool = False) -> str:
        def row(words: RowWords) -> str:
            return "".join(map(slot_latex, words, range(len(words)))) if latex else ket_text(words)

        pieces = sum_of([(a, row(words)) for a, words in self.terms(_TERMS_SHOWN)], latex)
        if len(self.rows) > _TERMS_SHOWN:
            pieces.append(and_more(latex))
        return " ".join(pieces)

    def __repr__(self) -> str:
        return self.written()

    def _repr_latex_(self) -> str:
        return f"${self.written(latex=True)}$"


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
    values = (columns.T @ columns.conj()).toarray()
    remainder = np.delete(diagonal(kets), shown).sum()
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
    remainder = trace(*states) - shown_trace if hidden else 0.0
    return Cells(labels[0], labels[1], values, hidden, remainder)
