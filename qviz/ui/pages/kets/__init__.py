"""From sentences to kets to ρ, and the settings and parses behind them."""

import streamlit as st

from qviz.errors import QvizError
from qviz.ui import controls, prose
from qviz.ui.pages.kets import clusters, derivation, parses
from qviz.workspace.workspace import Workspace

_SECTIONS = {
    "kets": ("From trees to kets", derivation.show),
    "parses": ("Check and correct parses", parses.show),
    "clusters": ("Edit clusters and vocabulary", clusters.show),
}


def show(workspace: Workspace) -> None:
    section = controls.choice(
        "Section",
        "kets.section",
        [name for name in _SECTIONS if name != "clusters" or controls.is_shown("clusters")],
        names=lambda name: _SECTIONS[name][0],
        segments=True,
        label_visibility="collapsed",
    )
    with st.container(key=f"section-{section}"):
        try:
            _SECTIONS[section][1](workspace)
        except QvizError as error:
            prose.problem(str(error))
