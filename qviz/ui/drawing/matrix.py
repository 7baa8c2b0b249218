"""Any state, or the product of two, for the live heatmap. matrices.js has the shapes."""

from typing import Any

import numpy as np

from qviz.engine import Cells, Density, Reduced, RowWords, WordModel, heaviest, multiplied_out
from qviz.ui.drawing.palette import CLUSTER_COLOURS, PHASE_COLOURS
from qviz.ui.drawing.panel import Data, dials

ROWS_SHOWN = 8


def side_by_side(*matrices: Data) -> Data:
    """The data of the live figure `cells`."""
    return {"cells": matrices, "phaseColours": PHASE_COLOURS}


def of_state(rho: Density, title: str, model: WordModel | None = None) -> Data:
    """The heaviest rows of any ρ. If it depends on a model's dials, it is dimmed while they move."""
    cells = rho.cells(ROWS_SHOWN)
    diagonal = float((cells.values.trace() + cells.remainder).real)
    return _still(cells, title, model) | {"diagonal": diagonal}


def of_reduced(reduced: Reduced, word: str, model: WordModel | None) -> Data:
    """The heaviest rows of one slot's reduced state."""
    values, names = reduced.matrix, reduced.words
    shown = np.sort(heaviest(values.diagonal().real, ROWS_SHOWN))
    kets: list[RowWords] = [(names[at] or "others",) for at in shown]
    cells = Cells(kets, kets, values[np.ix_(shown, shown)], len(names) - len(shown), 0)
    return _still(cells, f"Reduced state of {word}", model) | {"diagonal": 1}


def of_product(model: WordModel, words: tuple[str, str], core: Data | None) -> Data:
    """ρσ, with the first word's kets as rows and the second's bras as columns."""
    title = "The product of the two matrices"
    if not core:
        cells = model.density(words[0]).product(model.density(words[1]), ROWS_SHOWN)
        return _still(cells, title, model) | {"bras": cells.bras, "hidden": 0}
    (kets, left), (bras, right) = (_rows(model.occurrences(word).bare) for word in words)
    return _named(title, kets, 0) | {"bras": bras, "sums": {"core": core, "weights": [left, right]}}


def _rows(subtrees: Any) -> tuple[list[RowWords], list[list[float]]]:
    """The heaviest rows, and each subtree's weight on each of them."""
    rows, amplitudes = multiplied_out(subtrees)
    shown = np.sort(heaviest((abs(amplitudes) ** 2).sum(axis=0), ROWS_SHOWN))
    return [rows.words(row) for row in shown], amplitudes[:, shown].toarray().real.tolist()


def _still(cells: Cells, title: str, model: WordModel | None) -> Data:
    values = {"re": cells.values.real.ravel().tolist(), "im": cells.values.imag.ravel().tolist()}
    return _named(title, cells.kets, cells.hidden) | {
        "values": values,
        "at": model and dials(model),
    }


def _named(title: str, kets: list[RowWords], hidden: int) -> Data:
    """A ket of one word has no clusters to tell apart, and so no colours."""
    slots = len(kets[0])
    clusters = [{"colours": pair} for pair in CLUSTER_COLOURS[: slots if slots > 1 else 0]]
    return {"title": title, "kets": kets, "hidden": hidden, "clusters": clusters}
