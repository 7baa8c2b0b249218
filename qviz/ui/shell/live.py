"""Live figures on a page. They follow the page's dials in the browser, with no call to Python."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import streamlit as st

from qviz.engine import CancelledError, WordModel
from qviz.errors import QvizError
from qviz.ui.drawing import matrix, overlaps, panel
from qviz.ui.drawing.panel import Data
from qviz.ui.shell import components, controls, session
from qviz.ui.words.advice import provenance
from qviz.workspace.options import OPTIONS
from qviz.workspace.view import HIDEABLE
from qviz.workspace.workspace import Workspace

Figures = Sequence[str | Sequence[str]]
_DIALS = ("phases", "overlap", "decoherence")


def frame(workspace: Workspace, name: str, figures: Figures, **data: Any) -> Data:
    """Figures named in figures.js, with their data. A list within the list is a column."""
    return plain_frame(name, figures, panel.colours(workspace.model().clusters) | data)


def plain_frame(name: str, figures: Figures, data: Data) -> Data:
    """The same for figures that need no model."""
    hidden = [part for part in HIDEABLE if not controls.is_shown(part)] + _needless()
    return {"name": name, "figures": figures, "hidden": hidden, "data": data}


def names(figures: Figures) -> list[str]:
    return [name for each in figures for name in ([each] if isinstance(each, str) else each)]


def _needless() -> list[str]:
    focus = session.visit().focus
    return [f"needless-{name}" for name in _DIALS if focus and name not in focus.controls]


def show(placed: Data, key: str = "") -> None:
    """A `frame` needs `show_dials` too. If a lesson names some of the figures, only those show."""
    key, focus = key or placed["name"], session.visit().focus
    session.visit().frames.append(placed)
    if named := [name for name in names(placed["figures"]) if focus and name in focus.figures]:
        key, placed = f"focus {key}", placed | {"name": "focus", "figures": named}
    components.mount("live", key=f"live {key}", data=placed)


def show_matrices(key: str, *matrices: Data) -> None:
    """Heatmaps of what `qviz.figures.matrix` makes. All on a page have one scale."""
    show(plain_frame("cells", ["cells"], matrix.side_by_side(*matrices)), key)


def core(workspace: Workspace, *words: str) -> Data | None:
    return workspace.remember(("core", words), lambda: overlaps.core(workspace.model(), words))


def yardstick(model: WordModel, words: tuple[str, str]) -> Data:
    """Where the similarity stands among those of other words, and what made it."""
    notes = [provenance.OWN_VECTOR if model.overlap else None]
    with suppress(CancelledError):
        notes.insert(0, provenance.yardstick(model, model.similarity(*words)))
    return {"at": panel.dials(model), "notes": list(filter(None, notes))}


def values(workspace: Workspace) -> Data:
    """The part of the view that live figures edit."""
    options = {key: controls.option(key, None) for key in OPTIONS if key.startswith("panel.")}
    return panel.dials(workspace.model()) | options


def dials(workspace: Workspace) -> Data:
    small = None
    with suppress(QvizError):  # the page says why these words have no state
        small = core(workspace, *workspace.words())
    offered = panel.offered(workspace.model())
    return frame(workspace, "dials", ["dials"], offered=offered, core=small)


def show_dials(workspace: Workspace) -> None:
    """The phases, λ and γ of the view. They stay in sight while the page scrolls."""
    show_any_dials(dials(workspace), values(workspace), {})


def show_any_dials(placed: Data, values: Data, fields: dict[str, str]) -> None:
    """`fields` maps a dial, such as "phases", to the page option that keeps it, if one does."""
    session.visit().frames.append(placed)
    key = "live dials" if len(values["phases"]) <= 6 else "live many dials"
    components.editable("live", key=key, values=values, fields=fields, **placed)


def steady(key: str) -> st.delta_generator.DeltaGenerator:
    """A container for what no dial changes. All else that Python draws is dimmed during a drag."""
    return st.container(key=f"steady {key}", gap="xsmall")
