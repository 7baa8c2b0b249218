"""The similarity as a grid of usages against usages, with the sums in its margins."""

from collections.abc import Sequence

from qviz.engine import Comparison, Usages, notation
from qviz.figures import svg
from qviz.figures.labels import shortened
from qviz.figures.palette import ACCENT
from qviz.figures.usages import UsageName

_WIDTH, _HEIGHT, _LEFT, _TOP = 88, 52, 150, 72


def _short(value: float) -> str:
    form = notation.exact(value)
    return form if form and len(form) <= 8 else notation.decimal(value, digits=3)


def _headings(usages: Usages, names: Sequence[UsageName], width: int) -> list[tuple[str, str, str]]:
    shares = [*usages.probabilities, 1 - usages.probabilities.sum()]
    return [
        (shortened(name, width), shortened(", ".join(words), width + 1), _short(p))
        for (name, words), p in zip(names, shares, strict=False)
    ]


def grid(
    comparison: Comparison,
    words: tuple[str, str],
    names: tuple[Sequence[UsageName], Sequence[UsageName]],
    chosen: tuple[int, int],
) -> str:
    """A click on a cell picks "row,column"."""
    values = comparison.contributions
    rows, columns = (
        _headings(comparison.first, names[0], 22),
        _headings(comparison.second, names[1], 14),
    )
    right, bottom = _LEFT + _WIDTH * len(columns), _TOP + _HEIGHT * len(rows)
    bold = {"font_weight": 700}
    parts: list[str] = [
        svg.text(
            _LEFT - 10, _TOP - 8, f"{shortened(words[0], 18)} ↓", text_anchor="end", size=15, **bold
        ),
        svg.text(
            _LEFT + 6, 14, f"{shortened(words[1], 18)} →", text_anchor="start", size=15, **bold
        ),
        svg.text(right + _WIDTH / 2, _TOP - 8, "sum", size=12),
        svg.text(_LEFT - 10, bottom + 22, "sum", size=12, text_anchor="end"),
        svg.text(
            right + _WIDTH / 2, bottom + 23, f"= {_short(comparison.similarity)}", size=17, **bold
        ),
        svg.element(
            "path",
            d=f"M{_LEFT} {bottom + 3}H{right + _WIDTH}M{right + 3} {_TOP}V{bottom + 32}",
            stroke="currentColor",
            opacity=0.5,
        ),
    ]
    for j, (name, neighbours, q) in enumerate(columns):
        x = _LEFT + _WIDTH * (j + 0.5)
        parts += _heading(x, _TOP - 38, name, neighbours, f"q = {q}", "middle")
        parts.append(svg.text(x, bottom + 22, _short(values[:, j].sum())))
    for i, (name, neighbours, p) in enumerate(rows):
        y = _TOP + _HEIGHT * i
        parts += _heading(_LEFT - 10, y + 15, name, neighbours, f"p = {p}", "end")
        parts.append(svg.text(right + _WIDTH / 2, y + 31, _short(values[i].sum())))
        for j, value in enumerate(values[i]):
            share = value / (values.max() or 1)
            cell = _cell(_LEFT + _WIDTH * j, y, value, share, (i, j) == chosen)
            label = f"{name} of {words[0]} with {columns[j][0]} of {words[1]}: {_short(value)}"
            parts.append(svg.button(label, f"{i},{j}", *cell, pressed=(i, j) == chosen))
    description = f"Usages of {words[0]} against usages of {words[1]}, adding up to {_short(comparison.similarity)}"
    return svg.picture(right + _WIDTH + 8, bottom + 36, description, *parts)


def _heading(x: float, y: float, name: str, neighbours: str, weight: str, anchor: str) -> list[str]:
    return [
        svg.text(x, y, name, size=13, text_anchor=anchor, font_weight=600),
        svg.text(x, y + 15, neighbours, size=12, text_anchor=anchor, font_style="italic"),
        svg.text(x, y + 30, weight, size=12, text_anchor=anchor, opacity=0.75),
    ]


def _cell(x: float, y: float, value: float, share: float, chosen: bool) -> list[str]:
    box = svg.element(
        "rect",
        x=x + 2,
        y=y + 2,
        width=_WIDTH - 4,
        height=_HEIGHT - 4,
        rx=6,
        fill=ACCENT,
        fill_opacity=0.06 + 0.55 * share,
        stroke="currentColor" if chosen else None,
        stroke_width=2.5,
    )
    return [box, svg.text(x + _WIDTH / 2, y + 31, _short(value), opacity=1 if value else 0.7)]
