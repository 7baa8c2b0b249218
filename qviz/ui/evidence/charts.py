"""The Plotly charts of the Evidence place."""

import math
from collections.abc import Mapping, Sequence
from html import escape
from textwrap import fill

import numpy as np
import plotly.graph_objects as go

from qviz.engine import MODELS
from qviz.evaluation.scoring import Result, ScoredPair
from qviz.evaluation.statistics import Estimate
from qviz.ui.drawing.palette import ACCENT

MODEL_TITLES = {
    **{name: kind.title for name, kind in MODELS.items()},
    "lsa": "LSA",
    "nlm": "word2vec",
    "cw": "Ranking network",
    "sds": "Word counts (SDS)",
    "dm": "Link counts (DM)",
}
_COLOURS = ("#9aa3ad", ACCENT, "#9b6fd6", "#e9a034", "#3aa981", "#d9667b", "#a8845c")
_MOST_POINTS = 3_000
_LAYOUT = {"height": 340, "margin": {"l": 0, "r": 10, "t": 10, "b": 0}, "dragmode": False}


def _plain(text: str) -> str:
    """Plotly reads its labels as HTML, and anything between dollars as LaTeX."""
    return escape(text, quote=False).replace("$", "&#36;")


def bars(groups: Mapping[str, Mapping[str, Estimate]], measure: str) -> go.Figure:
    """A group of bars for each key, each with its interval. A name has one colour in all groups."""
    names = dict.fromkeys(name for group in groups.values() for name in group)
    traces = []
    for name, colour in zip(names, _COLOURS, strict=False):
        found = {label: group[name] for label, group in groups.items() if name in group}
        value, low, high = np.transpose([*found.values()])
        bar = go.Bar(
            name=name,
            x=[fill(label, 16).replace("\n", "<br>") for label in found],
            y=value,
            error_y={"array": high - value, "arrayminus": value - low, "color": "#777", "width": 3},
            marker_color=colour,
            hovertext=[f"{name}: {each}" for each in found.values()],
            hoverinfo="text",
        )
        traces.append(bar)
    legend = {"orientation": "h", "y": 1.02, "yanchor": "bottom"}
    return go.Figure(traces, _LAYOUT | {"legend": legend, "yaxis": {"title": measure}})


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
    layout = _LAYOUT | {
        "legend": {"orientation": "h", "y": 1.1},
        "xaxis": axis | {"title": "Rank by people"},
        "yaxis": axis | {"title": "Rank by the model"},
        "shapes": [{"type": "line", "x0": 0, "y0": 0, "x1": 1, "y1": 1, "line_color": "#888"}],
    }
    return go.Figure(points, layout)
