"""An operator's cells as a Plotly figure: area for size, colour and a needle for phase."""

import re
from collections.abc import Sequence
from html import escape, unescape

import numpy as np
import plotly.graph_objects as go

from qviz.engine import ROUNDING, SLIGHT, Cells, notation
from qviz.figures.labels import complex_value, counted, shortened
from qviz.figures.palette import cluster_colour, phase_colour
from qviz.figures.usages import Bracket

_MOST_ROWS_WITH_VALUES = 6
_GRID = "rgba(128,128,128,0.25)"


def plain(text: str) -> str:
    """Plotly reads its labels as HTML, and anything between dollars as LaTeX."""
    return escape(text, quote=False).replace("$", "&#36;")


def _slots(words: Sequence[str | None]) -> str:
    return ", ".join(
        f'<span style="color:{cluster_colour(slot)}">'
        f"{plain(shortened(word, 14)) if word else notation.EMPTY_SLOT}</span>"
        for slot, word in enumerate(words)
        if word or len(words) <= 3
    )


def heatmap(cells: Cells, *, height: int = 440, brackets: Sequence[Bracket] = ()) -> go.Figure:
    """Rows are kets and columns are bras. A last grey cell stands for the rows left out."""
    kets = [f"|{_slots(words)}⟩" for words in cells.kets]
    bras = [f"⟨{_slots(words)}|" for words in cells.bras]
    rows, columns = np.nonzero(abs(cells.values) > ROUNDING * abs(cells.values).max(initial=0))
    values = cells.values[rows, columns].astype(complex)
    largest = abs(values).max(initial=0) or 1.0
    sides = 0.92 * np.sqrt(abs(values) / largest)
    tips = (sides / 2) * np.exp(1j * np.angle(values))
    gaps = np.full(len(values), np.nan)
    traces = [
        {
            "type": "bar",
            "orientation": "h",
            "y": rows.tolist(),
            "x": sides.tolist(),
            "base": (columns - sides / 2).tolist(),
            "width": sides.tolist(),
            "marker": {"color": list(map(phase_colour, np.angle(values))), "line": {"width": 0}},
            "hovertext": [
                f"{kets[i]}{bras[j]}<br><b>{complex_value(value)}</b>"
                for i, j, value in zip(rows, columns, values, strict=True)
            ],
            "hoverinfo": "text",
        },
        {
            "type": "scatter",
            "mode": "lines",
            "x": np.column_stack([columns, columns + tips.real, gaps]).ravel(),
            "y": np.column_stack([rows, rows - tips.imag, gaps]).ravel(),
            "line": {"color": "#14202e", "width": 1.5},
            "hoverinfo": "skip",
        },
    ]
    if max(len(kets), len(bras)) + bool(cells.hidden) <= _MOST_ROWS_WITH_VALUES:
        # Each number stands on the side of the centre that its needle does not.
        traces.append(
            _texts(columns, rows + np.where(tips.imag < -SLIGHT, -0.2, 0.2), values, sides)
        )
    if cells.hidden:
        traces.append(
            {
                "type": "scatter",
                "mode": "text",
                "x": [len(bras)],
                "y": [len(kets)],
                "text": [notation.decimal(cells.remainder.real, digits=2)],
                "textfont": {"size": 11},
                "hovertext": [f"The other rows add {complex_value(cells.remainder)}"],
                "hoverinfo": "text",
            }
        )
        kets.append(f"{cells.hidden:,} other rows")
        bras.append("others")
    # Plotly's automatic margins would draw the figure several times over.
    left, top = _room(kets), 0.72 * _room(bras) + 6
    layout = {
        "height": height,
        "margin": {"l": left, "r": 0.6 * top, "t": top, "b": 4, "autoexpand": False},
        "barmode": "overlay",
        "showlegend": False,
        "hovermode": "closest",
        "dragmode": False,
        "xaxis": _axis(bras) | {"side": "top", "tickangle": -45, "range": [-0.5, len(bras) - 0.5]},
        "yaxis": _axis(kets) | {"scaleanchor": "x", "range": [len(kets) - 0.5, -0.5]},
    }
    return go.Figure(traces, layout | _outlines(brackets if len(brackets) > 1 else ()))


def _outlines(brackets: Sequence[Bracket]) -> dict[str, object]:
    """A labelled square around each sense's block."""
    edges = np.cumsum([0, *(len(each.rows) for each in brackets)]) - 0.5
    shapes, labels = [], []
    for bracket, start, end in zip(brackets, edges, edges[1:], strict=False):
        corners = {"x0": start, "x1": end, "y0": start, "y1": end}
        shapes.append({"type": "rect", "line": {"color": "grey", "width": 2}, **corners})
        has_room = start + end < edges[-1]
        labels.append(
            {
                "text": plain(shortened(bracket.label, 30)),
                "x": end if has_room else start,
                "y": (start + end) / 2,
                "xanchor": "left" if has_room else "right",
                "showarrow": False,
            }
        )
    return {"shapes": shapes, "annotations": labels}


def _texts(
    x: np.ndarray, y: np.ndarray, values: np.ndarray, sides: np.ndarray
) -> dict[str, object]:
    texts = [notation.number(value) for value in values]
    texts = [
        t if len(t) <= 8 else notation.decimal(abs(v), digits=2)
        for t, v in zip(texts, values, strict=True)
    ]
    return {
        "type": "scatter",
        "mode": "text",
        "x": x,
        "y": y,
        "text": [text if side > 0.5 else "" for text, side in zip(texts, sides, strict=True)],
        "textfont": {"size": 12, "color": "#0b1420"},
        "hoverinfo": "skip",
    }


def _font_size(labels: list[str]) -> int:
    return 13 if len(labels) <= 12 else 10


def _room(labels: list[str]) -> float:
    """About how wide the longest label is."""
    letters = max(len(unescape(re.sub("<[^>]*>", "", label))) for label in labels)
    return 0.5 * _font_size(labels) * letters + 12


def _axis(labels: list[str]) -> dict[str, object]:
    return {
        "tickvals": list(range(len(labels))),
        "ticktext": labels,
        "tickfont": {"size": _font_size(labels)},
        "showgrid": False,
        "zeroline": False,
        "minor": {
            "tickvals": np.arange(len(labels) + 1) - 0.5,
            "showgrid": True,
            "gridcolor": _GRID,
        },
        "constrain": "domain",
        "automargin": False,
    }


def describe(cells: Cells, name: str) -> str:
    """The figure's text alternative."""
    if not cells.values.any():
        return f"{name}: every cell is 0."
    i, j = np.unravel_index(abs(cells.values).argmax(), cells.values.shape)
    return (
        f"{name}, {counted(len(cells.kets), 'ket')} by {counted(len(cells.bras), 'bra')}. "
        f"Its largest cell is {notation.ket_text(cells.kets[i])}{notation.bra_text(cells.bras[j])}, "
        f"{complex_value(complex(cells.values[i, j]))}."
    )
