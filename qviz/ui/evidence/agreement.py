"""How well a model agrees with people: intervals, ranks, and a landscape over the phases."""

import math
from collections.abc import Mapping, Sequence
from html import escape

import numpy as np
import plotly.graph_objects as go

from qviz.evaluation.scoring import Result, ScoredPair
from qviz.evaluation.statistics import Estimate
from qviz.ui.drawing import svg
from qviz.ui.drawing.palette import ACCENT

_PANEL, _GAP, _ROW, _TITLE, _VALUE = 340, 22, 26, 28, 50
_MOST_POINTS = 3_000
_MARGIN = {"l": 0, "r": 10, "t": 10, "b": 0}


def _plain(text: str) -> str:
    """Plotly reads its labels as HTML, and anything between dollars as LaTeX."""
    return escape(text, quote=False).replace("$", "&#36;")


def intervals(panels: Mapping[str, Mapping[str, Estimate]], subject: str) -> str:
    """Dots with their intervals, side by side on one scale that includes 0."""
    every = [(label, each) for rows in panels.values() for label, each in rows.items()]
    low, high = min(0, *(e.low for _, e in every)), max(0, *(e.high for _, e in every))
    left = 6.6 * max(len(label) for label, _ in every) + 14
    height = _TITLE + _ROW * max(map(len, panels.values()))

    def at(value: float) -> float:
        return left + (_PANEL - left - _VALUE) * (value - low) / (high - low or 1)

    drawn = []
    for title, rows in panels.items():
        parts = [
            svg.text(0, 16, title, text_anchor="start", font_weight=700),
            svg.element("path", d=f"M{at(0):.1f} {_TITLE}V{height}", stroke="#888"),
            svg.text(at(0), height + 13, "0", size=12),
        ]
        for row, (label, each) in enumerate(rows.items()):
            y = _TITLE + _ROW * (row + 0.5)
            line = f"M{at(each.low):.1f} {y}H{at(each.high):.1f}"
            parts += [
                svg.text(left - 10, y + 4, label, size=13, text_anchor="end"),
                svg.element("path", d=f"M{left} {y}H{_PANEL - _VALUE}", stroke="#8883"),
                svg.element("path", d=line, stroke=ACCENT, stroke_width=3),
                svg.element("circle", cx=at(each.value), cy=y, r=4, fill="currentColor"),
                svg.text(_PANEL, y + 4, str(each).split()[0], size=13, text_anchor="end"),
            ]
        drawn.append(parts)
    values = " ".join(
        f"{title}: {', '.join(f'{label} {each}' for label, each in rows.items())}."
        for title, rows in panels.items()
    )

    def laid_out(across: int) -> str:
        right, down = _PANEL + _GAP, height + 22
        groups = (
            svg.element(
                "g", *parts, transform=f"translate({n % across * right} {n // across * down})"
            )
            for n, parts in enumerate(drawn)
        )
        size = across * right - _GAP + 2, math.ceil(len(drawn) / across) * down - 4
        return svg.picture(*size, f"{subject}. {values}", *groups)

    return svg.fitting(*map(laid_out, range(len(drawn), 0, -1)))


def scatter(result: Result, marked: Sequence[ScoredPair]) -> go.Figure:
    """Each pair's rank among people's scores and among the model's. Long lists are thinned."""
    rows = result.rows[:: math.ceil(len(result.rows) / _MOST_POINTS)]
    kinds = {
        "scored": ([row for row in rows if row.scored], {"color": ACCENT, "opacity": 0.65}),
        "not scored": ([row for row in rows if not row.scored], {"color": "#888", "symbol": "x"}),
        "worst": (marked, {"color": "#e07a28", "symbol": "diamond", "size": 10}),
    }
    points = [
        go.Scatter(
            name=name,
            mode="markers",
            marker=marker,
            x=[row.human_rank for row in some],
            y=[row.model_rank for row in some],
            hovertext=["" if r.is_obscene else _plain(f"{r.first}, {r.second}") for r in some],
            hoverinfo="text",
        )
        for name, (some, marker) in kinds.items()
    ]
    axis = {"range": [-0.03, 1.03], "tickformat": ".0%", "zeroline": False}
    layout = {
        "height": 420,
        "margin": _MARGIN,
        "dragmode": False,
        "legend": {"orientation": "h", "y": 1.1},
        "xaxis": axis | {"title": "Rank by people"},
        "yaxis": axis | {"title": "Rank by the model"},
        "shapes": [{"type": "line", "x0": 0, "y0": 0, "x1": 1, "y1": 1, "line_color": "#888"}],
    }
    return go.Figure(points, layout)


def landscape(values: np.ndarray, names: tuple[str, str], best: tuple[float, float]) -> go.Figure:
    """`values[i, j]` has the first phase at step i of a full turn, and the second at step j."""
    degrees = np.linspace(0, 360, len(values) + 1)
    surface = go.Contour(
        x=degrees,
        y=degrees,
        z=np.pad(values, (0, 1), mode="wrap").T,
        colorscale="Viridis",
        ncontours=12,
        colorbar={"tickformat": ".3f", "thickness": 14},
        hovertemplate="%{x}°, %{y}°: %{z:.3f}<extra></extra>",
    )
    x, y = np.degrees(best) % 360
    cross = {"symbol": "x", "size": 14, "color": "#fff", "line": {"color": "#000", "width": 1.5}}
    point = go.Scatter(
        x=[x], y=[y], mode="markers", marker=cross, hoverinfo="skip", cliponaxis=False
    )
    axis = {"range": [0, 360], "dtick": 90, "ticksuffix": "°"}
    layout = {
        "height": 400,
        "margin": _MARGIN,
        "dragmode": False,
        "xaxis": axis | {"title": _plain(f"Phase of {names[0]}")},
        "yaxis": axis | {"title": _plain(f"Phase of {names[1]}")},
    }
    return go.Figure([surface, point], layout)
