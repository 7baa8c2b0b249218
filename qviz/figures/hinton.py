"""An operator's cells as a still picture: a measured state, or the product of two."""

import cmath
from collections.abc import Sequence

import numpy as np

from qviz.engine import ROUNDING, SLIGHT, Cells, notation
from qviz.figures import svg
from qviz.figures.labels import complex_value, counted, shortened
from qviz.figures.palette import cluster_css, phase_colour

_SIDE, _LARGEST_CELL, _INK = 230, 76, "#14202e"
_LEAST_LABELLED = 26


def _label(words: Sequence[str | None], opening: str, closing: str) -> tuple[list[str], float]:
    """The pieces of a ket or a bra, and about how wide they are."""
    shown = {
        slot: shortened(word, 12) if word else notation.EMPTY_SLOT
        for slot, word in enumerate(words)
        if word or len(words) <= 3
    }
    pieces: list[str] = []
    for slot, word in shown.items():
        pieces += [", ", svg.element("tspan", word, style=f"color:{cluster_css(slot)}")]
    return [opening, *pieces[1:], closing], 6.4 * len(", ".join(shown.values())) + 16


def hinton(cells: Cells, name: str) -> str:
    """Rows are kets and columns are bras; area is size, and colour and needle are phase."""
    kets = [_label(words, "|", "⟩") for words in cells.kets]
    bras = [_label(words, "⟨", "|") for words in cells.bras]
    if cells.hidden:
        kets.append(([f"{cells.hidden:,} other rows"], 110))
    rows, columns = len(kets), len(bras) + bool(cells.hidden)
    cell = min(_SIDE / max(rows, columns), _LARGEST_CELL)
    left, top = max(width for _, width in kets) + 8, 0.58 * max(width for _, width in bras) + 16
    across, down = cell * columns, cell * rows
    lines = "".join(f"M{left:.1f} {top + n * cell:.1f}h{across:.1f}" for n in range(rows + 1))
    lines += "".join(f"M{left + n * cell:.1f} {top:.1f}v{down:.1f}" for n in range(columns + 1))
    parts: list[str] = [svg.element("path", d=lines, stroke="currentColor", opacity=0.15)]
    for i, (pieces, _) in enumerate(kets):
        parts.append(
            svg.text(left - 6, top + (i + 0.5) * cell + 4, *pieces, size=13, text_anchor="end")
        )
    right = left + across
    for j, (pieces, width) in enumerate(bras):
        x, y = left + (j + 0.4) * cell, top - 5
        turn = f"rotate(-35 {x:.1f} {y:.1f})"
        parts.append(svg.text(x, y, *pieces, size=13, text_anchor="start", transform=turn))
        right = max(right, x + 0.82 * width)
    largest = abs(cells.values).max()
    for i, j in np.argwhere(abs(cells.values) > ROUNDING * largest).tolist():
        value = complex(cells.values[i, j])
        centre = complex(left + (j + 0.5) * cell, top + (i + 0.5) * cell)
        title = notation.ket_text(cells.kets[i]) + notation.bra_text(cells.bras[j])
        parts.append(_square(value, centre, 0.92 * cell * (abs(value) / largest) ** 0.5, title))
    if cells.hidden:
        remainder = notation.decimal(cells.remainder.real, digits=2)
        parts.append(
            svg.text(
                left + across - 2, top + down - cell / 2 + 4, remainder, size=11, text_anchor="end"
            )
        )
    return svg.picture(right + 4, top + down + 2, _describe(cells, name), *parts)


def _square(value: complex, centre: complex, side: float, title: str) -> str:
    x, y, phase = centre.real, centre.imag, cmath.phase(value)
    tip = cmath.rect(side / 2, -phase)
    box = {"x": x - side / 2, "y": y - side / 2, "width": side, "height": side}
    parts = [
        svg.element("title", f"{title}: {complex_value(value)}"),
        svg.element("rect", **box, fill=phase_colour(phase)),
        svg.element(
            "path",
            d=f"M{x:.1f} {y:.1f}l{tip.real:.1f} {tip.imag:.1f}",
            stroke=_INK,
            stroke_width=1.5,
        ),
    ]
    if side >= _LEAST_LABELLED:
        written = notation.number(value)
        written = written if 6 * len(written) < side else notation.decimal(abs(value), digits=2)
        # The number stands on the side of the centre that the needle does not.
        parts.append(
            svg.text(x, y + (-5 if tip.imag > SLIGHT else 14), written, size=12, fill=_INK)
        )
    return svg.element("g", *parts)


def _describe(cells: Cells, name: str) -> str:
    """The figure's text alternative."""
    if not cells.values.any():
        return f"{name}: every cell is 0."
    i, j = np.unravel_index(abs(cells.values).argmax(), cells.values.shape)
    return (
        f"{name}, {counted(len(cells.kets), 'ket')} by {counted(len(cells.bras), 'bra')}. "
        f"Its largest cell is {notation.ket_text(cells.kets[i])}{notation.bra_text(cells.bras[j])}, "
        f"{complex_value(complex(cells.values[i, j]))}."
    )
