"""The page's live figures, each as a file to embed in another page."""

from typing import NamedTuple

import streamlit as st

from qviz.figures.chain import CHAIN, excerpt
from qviz.figures.panel import Data
from qviz.ui import components, controls, live, session
from qviz.ui.standalone import iframe, standalone_page, without_python
from qviz.workspace.workspace import Workspace


class Export(NamedTuple):
    label: str
    figures: live.Figures


# By the name of the file and of its layout. One is offered where a frame has all its figures.
EXPORTS = {
    "chain": Export("The whole picture", CHAIN),
    "matrices": Export("The heatmaps", ("matrices", "similarity")),
    "breakdown": Export("The breakdown", ("similarity", "breakdown")),
    "landscape": Export("The landscape", ("similarity", "landscape")),
    "plane": Export("The arrows and the ball", ("arrows", "ball", "axes")),
    "grid": Export("The grid of usages", ("grid",)),
}


def show(workspace: Workspace) -> None:
    """Call this after the page."""
    if not controls.is_shown("downloads"):
        return
    for name, export in EXPORTS.items():
        for placed in session.visit().frames:
            if {*live.names(export.figures)} <= {*live.names(placed["figures"])}:
                offer(workspace, name, placed, f"{export.label} as HTML", f"embed {name}")
                st.code(iframe(_title(workspace), src=_file_name(name)), language=None)


def offer(workspace: Workspace, name: str, placed: Data, label: str, key: str) -> None:
    frames = [
        without_python(live.dials(workspace)),
        placed | {"name": name, "figures": EXPORTS[name].figures},
    ]
    values = live.values(workspace) | ({"panel.landscape": True} if name == "landscape" else {})
    title, corpus = _title(workspace), workspace.corpus()
    components.download(
        label,
        lambda: standalone_page(title, frames, values, excerpt(corpus)),
        _file_name(name),
        key,
    )


def _title(workspace: Workspace) -> str:
    return "How alike are {} and {}?".format(*workspace.words())


def _file_name(name: str) -> str:
    return f"qviz-{name}.html"
