"""Numbers as a shaded table, such as LSA's counts and cosines."""

import cmath
import math
from collections.abc import Iterator, Sequence

import numpy as np

from qviz.engine import SLIGHT, TIE, notation
from qviz.ui.drawing import svg
from qviz.ui.drawing.labels import shortened
from qviz.ui.drawing.palette import phase_colour

_LETTERS = 14


def _written(value: complex, exact: bool) -> str:
    if exact and len(form := notation.number(value)) <= 6:
        return form
    if abs(value.imag) > TIE:
        return f"{abs(value):.2f}∠{math.degrees(cmath.phase(value)):.0f}°".replace("-", "−")
    whole = abs(value.real - round(value.real)) < SLIGHT
    return f"{value.real:z.{0 if whole else 2}f}".replace("-", "−")


def table(
    values: np.ndarray,
    rows: Sequence[str],
    columns: Sequence[str],
    description: str,
    *,
    cell: tuple[int, int] = (46, 22),
    exact: bool = False,
) -> str:
    """An SVG table, with a narrower layout whose columns continue below.

    `cell` is a width and a height. A cell too narrow for its number shows it on hover.
    """
    rows, columns = ([shortened(x, _LETTERS) for x in side] for side in (rows, columns))
    cells = list(_cells(values, rows, columns, cell, exact))

    def in_blocks(count: int) -> str:
        across = math.ceil(len(columns) / count)
        groups, right, bottom = [], 0.0, 0.0
        for start in range(0, len(columns), across):
            some = range(start, min(start + across, len(columns)))
            parts, width, height = _block(cells, rows, columns, some, cell)
            groups.append(svg.element("g", *parts, transform=f"translate(0 {bottom:.0f})"))
            right, bottom = max(right, width), bottom + height + 10
        return svg.picture(right, bottom - 10, description, *groups)

    fit = max((svg.NARROW + 30 - _margin(rows)) // cell[0], 1)
    counts = dict.fromkeys([1, math.ceil(len(columns) / fit)])
    return svg.fitting(*map(in_blocks, counts))


def _margin(rows: Sequence[str]) -> int:
    return 7 * max(map(len, rows)) + 12


def _cells(
    values: np.ndarray,
    rows: Sequence[str],
    columns: Sequence[str],
    cell: tuple[int, int],
    exact: bool,
) -> Iterator[tuple[int, str]]:
    """The shapes that all layouts share, each with its column."""
    (width, height), largest = cell, float(abs(values).max(initial=0)) or 1.0
    signs = {False: phase_colour(0), True: phase_colour(math.pi)}
    rows, columns = ([svg.escape(label) for label in side] for side in (rows, columns))
    numbers, strength = values.astype(complex).tolist(), 0.52 if width >= 36 else 0.8
    # There are hundreds of cells, and `svg.element` would take several times as long.
    for i, j in np.argwhere(values if width < 36 else np.ones(values.shape)).tolist():
        value, x, y, shape = numbers[i][j], j * width, i * height, ""
        if value:
            fill = phase_colour(cmath.phase(value)) if value.imag else signs[value.real < 0]
            shape = (
                f'<rect x="{x}" y="{y}" width="{width - 1}" height="{height - 1}" fill="{fill}" '
                f'opacity="{0.08 + strength * abs(value) / largest:.2f}">'
                f"<title>{rows[i]}, {columns[j]}: {_exactly(value)}</title></rect>"
            )
        if shown := _written(value, exact) if width >= 36 else "−" * (value.real < 0):
            faint = "" if value else ' opacity="0.55"'
            shape += (
                f'<text x="{x + width / 2:.2f}" y="{y + height / 2 + 4:.2f}" font-size="12" '
                f'text-anchor="middle" fill="currentColor"{faint} pointer-events="none">{shown}</text>'
            )
        yield j, svg.Markup(shape)


def _block(
    cells: Sequence[tuple[int, str]],
    rows: Sequence[str],
    columns: Sequence[str],
    some: range,
    cell: tuple[int, int],
) -> tuple[list[str], float, float]:
    """Some of the columns: their parts, their width and their height."""
    (width, height), columns = cell, columns[some.start : some.stop]
    left, longest = _margin(rows), 7 * max(map(len, columns))
    slanted = longest > width + 2
    top = 0.72 * longest + 16 if slanted else 20
    parts: list[str] = []
    for i, label in enumerate(rows):
        y = top + (i + 0.5) * height + 4
        parts.append(svg.text(left - 7, y, label, size=13, text_anchor="end"))
    for j, label in enumerate(columns):
        x = left + (j + 0.5) * width
        turn = (
            {"text_anchor": "start", "transform": f"rotate(-45 {x} {top - 5})"} if slanted else {}
        )
        parts.append(svg.text(x, top - 5, label, size=13, **turn))
    size = {"width": width * len(columns), "height": height * len(rows)}
    parts.append(svg.element("rect", x=left, y=top, **size, fill="currentColor", opacity=0.04))
    shapes = (shape for column, shape in cells if column in some)
    parts.append(
        svg.element("g", *shapes, transform=f"translate({left - some.start * width} {top})")
    )
    overhang = 0.72 * 7 * len(columns[-1]) * slanted + 4
    return parts, left + size["width"] + overhang, top + size["height"] + 2


def _exactly(value: complex) -> str:
    real = notation.decimal(value.real)
    return f"{real} {'−' if value.imag < 0 else '+'} {abs(value.imag):.4g}i" if value.imag else real
