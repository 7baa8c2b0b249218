"""Two words on two axes, for the arrows and the Bloch ball. web/live/plane.js has the shapes."""

import itertools
from collections import Counter
from dataclasses import replace

import numpy as np

from qviz.engine import (
    CancelledError,
    Rows,
    RowWords,
    WordModel,
    heaviest,
    multiplied_out,
    row_kets,
)
from qviz.figures.panel import Data, dials

_AXES_OFFERED = 12
_ROWS_CONSIDERED = 60  # of each word


def plane(model: WordModel, words: tuple[str, str], core: Data | None) -> Data:
    """With a `core` it holds for every setting of the dials, and without for the model's."""
    rows, shares = _axes(model, words)
    pairs = itertools.combinations(range(len(rows)), 2)
    # The roots favour axes that hold some of each word over ones that hold much of one.
    best = max(pairs, key=lambda p: np.sqrt(shares[:, p].sum(axis=1)).sum().round(9), default=())
    return {
        "words": words,
        "rows": [rows.words(row) for row in range(len(rows))],
        "axes": best,
        "core": core and _with_rows(model, words, core, rows),
        "fixed": None if core or not best else _at_these_dials(model, words, rows),
    }


def _axes(model: WordModel, words: tuple[str, str]) -> tuple[Rows, np.ndarray]:
    """The commonest rows, in the order of the text, and each word's share of them by count.

    No dial changes a count, so the axes hold still.
    """
    symbols: dict[RowWords, np.ndarray] = {}
    shares = [Counter[RowWords]() for _ in words]
    for word, share in zip(words, shares, strict=True):
        rows, by_subtree = multiplied_out(model.occurrences(word).bare)
        counts = abs(by_subtree).sum(axis=0) * (rows.are_neighbours & rows.filled.any(axis=1))
        for row in np.sort(heaviest(counts, _ROWS_CONSIDERED)):
            if counts[row]:
                # Without slots, a neighbour is the same vector in whichever cluster.
                name = rows.words(row) if model.has_slots else tuple(filter(None, rows.words(row)))
                symbols.setdefault(name, rows.symbols[row])
                share[name] += counts[row] / counts.sum()
    table = np.array([[share[name] for name in symbols] for share in shares], float)
    kept = np.sort(heaviest(np.sqrt(table).sum(axis=0), _AXES_OFFERED))
    found = np.array([*symbols.values()], int).reshape(-1, len(model.clusters))
    return replace(rows, symbols=found[kept]), table[:, kept]


def _with_rows(model: WordModel, words: tuple[str, str], core: Data, rows: Rows) -> Data:
    """The core with a third word, whose subtrees are the rows."""
    found: dict[RowWords, tuple[int, ...]] = {}
    wanted = [rows.words(row) for row in range(len(rows))]
    for word, sent in zip(words, core["words"], strict=True):
        for subtree, numbered in zip(
            model.subtrees_at(model.occurrences(word).tokens), sent, strict=True
        ):
            slots = [
                dict(zip(neighbours or [None], numbers, strict=True))
                for neighbours, numbers in zip(subtree.neighbours, numbered["slots"], strict=True)
            ]
            for row in wanted:
                if all(each in slot for each, slot in zip(row, slots, strict=True)):
                    found.setdefault(row, tuple(map(dict.__getitem__, slots, row)))
    third = [{"document": 0, "slots": [[number] for number in found[row]]} for row in wanted]
    return core | {"words": [*core["words"], third]}


def _at_these_dials(model: WordModel, words: tuple[str, str], rows: Rows) -> Data | None:
    """For each word, ⟨row|ket⟩ for a few kets whose mixture is ρ, as far as the rows can tell."""
    try:
        states = [model.density(word) for word in words]
    except CancelledError:
        return None
    amplitudes = []
    for rho in states:
        axes = row_kets(rows, rho.kets)
        overlaps = rho.kets.overlaps(axes).conj()
        root = np.linalg.qr(overlaps).R.T
        amplitudes.append({"re": root.real.ravel().tolist(), "im": root.imag.ravel().tolist()})
    return {
        "at": dials(model),
        "gram": axes.overlaps(axes).real.ravel().tolist(),
        "amplitudes": amplitudes,
        "similarity": model.similarity(*words),
    }
