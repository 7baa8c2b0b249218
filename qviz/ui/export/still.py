"""Shaded tables that stand in for live figures where no script may run. Each is one SVG."""

from collections.abc import Collection

import numpy as np

from qviz.engine import CancelledError, Density, WordModel, notation
from qviz.ui.drawing import svg
from qviz.ui.drawing.table import table
from qviz.ui.drawing.usages import USAGES_SHOWN

_SUMS = frozenset({"similarity", "breakdown", "grid"})
STANDS_FOR = _SUMS | {"matrices"}  # the live figures that `of_pair` has a table for
_ROWS = 6
_TITLE_HEIGHT = 26


def of_state(rho: Density) -> str:
    cells = rho.cells(_ROWS)
    names = [notation.ket_text(each) for each in cells.kets]
    rest = f", without {cells.hidden:,} lighter rows" if cells.hidden else ""
    bras = [notation.bra_text(each) for each in cells.bras]
    return _titled(f"ρ of {rho.word}{rest}", cells.values, names, bras)


def _of_breakdown(model: WordModel, words: tuple[str, str]) -> str:
    terms = model.compare(*words, "document", USAGES_SHOWN).contributions
    rows, columns = (
        [f"{word} {n + 1}" if n < USAGES_SHOWN else "others" for n in range(count)]
        for word, count in zip(words, terms.shape, strict=True)
    )
    total = notation.exact_and_decimal(model.similarity(*words))
    return _titled(f"Similarity, usage by usage: {total}", terms, rows, columns)


def of_pair(
    model: WordModel, words: tuple[str, str], figures: Collection[str] = STANDS_FOR
) -> list[str]:
    """The tables for these live figures; none if a word has cancelled out."""
    try:
        states = [of_state(model.density(word)) for word in words if "matrices" in figures]
        return [*states, _of_breakdown(model, words)] if _SUMS & {*figures} else states
    except CancelledError:
        return []


def _titled(title: str, values: np.ndarray, rows: list[str], columns: list[str]) -> str:
    drawn = table(values, rows, columns, title, cell=(74, 26), exact=True)
    width, height = map(int, drawn.partition('viewBox="0 0 ')[2].partition('"')[0].split())
    below = svg.element("g", svg.Markup(drawn), transform=f"translate(0 {_TITLE_HEIGHT})")
    heading = svg.text(0, 16, title, text_anchor="start", font_weight=600)
    return svg.picture(max(width, 9 * len(title)), height + _TITLE_HEIGHT, title, heading, below)
