"""Two words on two axes, for the arrows and the Bloch ball. web/live/plane.js has the shapes."""

import itertools
from collections import Counter
from contextlib import suppress
from dataclasses import replace

import numpy as np

from qviz.engine import (
    CancelledError,
    Density,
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
    # No dial changes a count, so the axes hold still.
    written = (multiplied_out(model.occurrences(word).bare) for word in words)
    rows, best = _axes([(rows, abs(kets).sum(axis=0)) for rows, kets in written], model.has_slots)
    fixed = None
    if best and not core:
        with suppress(CancelledError):
            states = [model.density(word) for word in words]
            fixed = _fixed(states, rows, dials(model), model.similarity(*words))
    return _plane(words, rows, best, core and _with_rows(model, words, core, rows), fixed)


def plane_of_states(rho: Density, sigma: Density, at: Data) -> Data:
    """For states that follow no dial. The page's dials stay `at` these values."""
    written = (each.multiplied_out for each in (rho, sigma))
    weights = [(rows, (abs(kets) ** 2).sum(axis=0)) for rows, kets in written]
    rows, best = _axes(weights, rho.has_slots)
    fixed = _fixed([rho, sigma], rows, at, rho.similarity(sigma)) if best else None
    return _plane((rho.word, sigma.word), rows, best, None, fixed)


def _plane(
    words: tuple[str, str], rows: Rows, axes: tuple[int, ...], core: Data | None, fixed: Data | None
) -> Data:
    names = [rows.words(row) for row in range(len(rows))]
    return {"words": words, "rows": names, "axes": axes, "core": core, "fixed": fixed}


def _axes(weighed: list[tuple[Rows, np.ndarray]], has_slots: bool) -> tuple[Rows, tuple[int, ...]]:
    """The heaviest rows of both words, in the order of the text, and the best two of them."""
    symbols: dict[RowWords, np.ndarray] = {}
    shares = [Counter[RowWords]() for _ in weighed]
    for (rows, weights), share in zip(weighed, shares, strict=True):
        counts = weights * (rows.are_neighbours & rows.filled.any(axis=1))
        for row in np.sort(heaviest(counts, _ROWS_CONSIDERED)):
            if counts[row]:
                # Without slots, a neighbour is the same vector in whichever cluster.
                name = rows.words(row) if has_slots else tuple(filter(None, rows.words(row)))
                symbols.setdefault(name, rows.symbols[row])
                share[name] += counts[row] / counts.sum()
    table = np.array([[share[name] for name in symbols] for share in shares], float)
    kept = np.sort(heaviest(np.sqrt(table).sum(axis=0), _AXES_OFFERED))
    found = np.array([*symbols.values()], int).reshape(-1, rows.symbols.shape[1])
    pairs, held = itertools.combinations(range(len(kept)), 2), table[:, kept]
    # The roots favour axes that hold some of each word over ones that hold much of one.
    best = max(pairs, key=lambda p: np.sqrt(held[:, p].sum(axis=1)).sum().round(9), default=())
    return replace(rows, symbols=found[kept]), best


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


def _fixed(states: list[Density], rows: Rows, at: Data, similarity: float) -> Data:
    """For each word, ⟨row|ket⟩ for a few kets whose mixture is ρ, as far as the rows can tell."""
    amplitudes = []
    for rho in states:
        axes = row_kets(rows, rho.kets)
        overlaps = rho.kets.overlaps(axes).conj()
        root = np.linalg.qr(overlaps).R.T
        amplitudes.append({"re": root.real.ravel().tolist(), "im": root.imag.ravel().tolist()})
    return {
        "at": at,
        "gram": axes.overlaps(axes).real.ravel().tolist(),
        "amplitudes": amplitudes,
        "similarity": similarity,
    }
