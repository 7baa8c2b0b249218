"""Small bar charts, side by side. An outline shows what a bar was before."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from qviz.engine import TIE, notation
from qviz.ui.drawing import svg
from qviz.ui.drawing.labels import shortened
from qviz.ui.drawing.palette import ACCENT, cluster_css

_ROW, _TITLE, _GAP = 28, 26, 26
_MEDIUM = 600  # pixels, for a wide chart in a small window
_TINY = 0.0001  # below it, a number would be written with an exponent


class Bar(NamedTuple):
    label: str
    value: float
    before: float | None = None
    pick: str | None = None  # what a click on it sends
    faint: bool = False
    note: str = ""  # in place of the value


class Panel(NamedTuple):
    title: str
    bars: Sequence[Bar]
    slot: int | None = None  # the cluster whose colour it has


def brief(value: float) -> str:
    """ "1/21" if the exact form is short, else three digits. A root gets both: "√2/3 ≈ 0.47"."""
    form = notation.exact(value)
    if not form or len(form) > 7:
        return notation.decimal(value, digits=3)
    return f"{form} ≈ {notation.decimal(value, digits=2)}" if "√" in form else form


@lru_cache(maxsize=256)  # each layout writes it four times
def _written(bar: Bar) -> str:
    if bar.note or bar.before is None or abs(bar.before - bar.value) < TIE:
        return bar.note or brief(bar.value)
    ends = (bar.before, bar.value)
    return " → ".join(f"under {_TINY}" if 0 < end < _TINY else brief(end) for end in ends)


def bars(
    panels: Sequence[Panel], subject: str, *, across: int = 3, width: int = 340, top: float = 1.0
) -> str:
    """An SVG of the panels, up to `across` in a row. A bar of full length stands for `top`."""
    shapes = [(count, width) for count in range(min(across, len(panels)), 0, -1)]
    shapes += [(1, min(width, most)) for most in (_MEDIUM, svg.NARROW)]
    return svg.fitting(
        *(_laid_out(panels, subject, *shape, top) for shape in dict.fromkeys(shapes))
    )


def _laid_out(panels: Sequence[Panel], subject: str, across: int, width: int, top: float) -> str:
    every = [bar for panel in panels for bar in panel.bars]
    longest = min(max((len(bar.label) for bar in every), default=0), width // 14)
    left = 7 * longest + 14
    right = 7 * max((len(_written(bar)) for bar in every), default=0) + 12
    length = max(width - left - right, 40)
    parts, y = [], 0
    for start in range(0, len(panels), across):
        line = panels[start : start + across]
        for column, panel in enumerate(line):
            x = column * (width + _GAP)
            colour = ACCENT if panel.slot is None else cluster_css(panel.slot)
            style = None if panel.slot is None else f"color:{colour}"
            title = shortened(panel.title, width // 7)
            parts.append(
                svg.text(x, y + 16, title, text_anchor="start", font_weight=700, style=style)
            )
            for row, bar in enumerate(panel.bars):
                shapes = _bar(bar, left, length, top, colour, longest, width)
                name = f"{panel.title}: {bar.label}, {_written(bar)}"
                inside = [svg.button(name, bar.pick, *shapes)] if bar.pick else shapes
                place = f"translate({x} {y + _TITLE + row * _ROW})"
                parts.append(svg.element("g", *inside, transform=place))
        y += _TITLE + _ROW * max(len(panel.bars) for panel in line) + 14
    values = " ".join(
        f"{panel.title}: " + ", ".join(f"{bar.label} {_written(bar)}" for bar in panel.bars) + "."
        for panel in panels
    )
    whole = min(across, len(panels)) * (width + _GAP) - _GAP
    return svg.picture(whole + 2, y - 10, f"{subject}. {values}", *parts)


def _bar(
    bar: Bar, left: float, length: float, top: float, colour: str, letters: int, width: int
) -> list[str]:
    def box(value: float, **attributes: object) -> str:
        size = length * min(abs(value) / top, 1.0)
        return svg.element("path", d=f"M{left} 6h{size:.1f}v15H{left}z", **attributes)

    label = shortened(bar.label, letters)
    strength = 0.3 if bar.faint or bar.value < 0 else 0.85
    shapes = [
        svg.element("rect", x=1, width=width - 1, height=_ROW - 1, rx=5, fill="transparent"),
        svg.element("title", bar.label) if label != bar.label and not bar.pick else "",
        svg.text(left - 8, 18, label, text_anchor="end", text_decoration=bar.pick and "underline"),
        " ",  # keeps the label and the value apart when they are read out
        box(top, fill="currentColor", opacity=0.06),
        box(bar.value, fill="currentColor", style=f"color:{colour}", opacity=strength),
        svg.text(left + length + 8, 18, _written(bar), size=13, text_anchor="start"),
    ]
    if bar.before:
        shapes.append(box(bar.before, fill="none", stroke="currentColor", stroke_dasharray="3 2"))
    return shapes
