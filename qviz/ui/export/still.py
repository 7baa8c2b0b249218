"""Shaded tables that stand in for live figures where no script may run. Each is one SVG."""

import math

import numpy as np

from qviz.engine import CancelledError, Density, WordModel, notation
from qviz.ui.drawing import svg
from qviz.ui.drawing.table import table
from qviz.ui.drawing.usages import USAGES_SHOWN

_ROWS = 6
_LANDSCAPE_STEPS = 8
_TITLE_HEIGHT = 26


def of_state(rho: Density) -> str:
    cells = rho.cells(_ROWS)
    names = [notation.ket_text(each) for each in cells.kets]
    rest = f", without {cells.hidden:,} lighter rows" if cells.hidden else ""
    bras = [notation.bra_text(each) for each in cells.bras]
    return _titled(f"ρ of {rho.word}{rest}", cells.values, names, bras)


def of_breakdown(model: WordModel, words: tuple[str, str]) -> str:
    terms = model.compare(*words, "document", USAGES_SHOWN).contributions
    rows, columns = (
        [f"{word} {n + 1}" if n < USAGES_SHOWN else "others" for n in range(count)]
        for word, count in zip(words, terms.shape, strict=True)
    )
    total = notation.exact_and_decimal(model.similarity(*words))
    return _titled(f"Similarity, usage by usage: {total}", terms, rows, columns)


def of_landscape(model: WordModel, words: tuple[str, str]) -> str:
    """Over the last two phases, with the others as they stand."""
    turns = np.arange(_LANDSCAPE_STEPS) * math.tau / _LANDSCAPE_STEPS
    names = [cluster.name for cluster in model.clusters][-2:]
    grid = np.stack(np.meshgrid(*[turns] * len(names), indexing="ij"), axis=-1)
    settings = np.tile(model.phases, (grid.size // len(names), 1))
    settings[:, -len(names) :] = grid.reshape(-1, len(names))
    values = np.nan_to_num(model.polynomial(*words)(settings)).reshape(-1, _LANDSCAPE_STEPS)
    degrees = [f"{math.degrees(turn):.0f}°" for turn in turns]
    title = f"Similarity by the phases of {' (down) and '.join(names)} (across)"
    return _titled(title, values, degrees[: len(values)], degrees, exact=False)


def of_pair(model: WordModel, words: tuple[str, str], figure: str = "") -> list[str]:
    """The tables that come nearest to this live figure; none if a word has cancelled out."""
    try:
        if figure == "landscape":
            return [of_breakdown(model, words), of_landscape(model, words)]
        states = () if figure in ("breakdown", "grid", "similarity") else words
        return [*(of_state(model.density(word)) for word in states), of_breakdown(model, words)]
    except CancelledError:
        return []


def _titled(
    title: str, values: np.ndarray, rows: list[str], columns: list[str], exact: bool = True
) -> str:
    drawn = table(values, rows, columns, title, cell=(74, 26), exact=exact)
    width, height = map(int, drawn.partition('viewBox="0 0 ')[2].partition('"')[0].split())
    below = svg.element("g", svg.Markup(drawn), transform=f"translate(0 {_TITLE_HEIGHT})")
    heading = svg.text(0, 16, title, text_anchor="start", font_weight=600)
    return svg.picture(max(width, 9 * len(title)), height + _TITLE_HEIGHT, title, heading, below)
