"""The two words, the clusters and the phases, above every page that uses them."""

import math

import streamlit as st

from qviz.engine import MODELS, PRESETS, notation, parse_phase
from qviz.ui import controls, prose
from qviz.workspace.view import View
from qviz.workspace.workspace import Workspace

_WORDS_LISTED = 1_000
_LEAST_TOKENS_FOR_LSA = 500

PRESET_TITLES = {
    "paper": "The paper's three",
    "heads": "Heads only",
    "dependents-1": "Dependents, in one",
    "dependents-2": "Dependents, in two",
    "dependents-3": "Dependents, in three",
    "both-1": "Both ways, in one",
    "both-2": "Both ways, in two",
    "both-3": "Both ways, in three",
    "subject-object": "Subject and object apart",
    "fine": "Twelve fine clusters",
}


def show(workspace: Workspace, *, with_phases: bool) -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        if controls.is_shown("words"):
            _words(workspace)
        if controls.is_shown("clusters"):
            show_model(workspace)
        if with_phases and controls.is_shown("phases"):
            _phases(workspace)


def _words(workspace: Workspace) -> None:
    words = workspace.words()
    listed = sorted({*workspace.corpus().graph.words[:_WORDS_LISTED], *words})
    for side, label in enumerate(("Word", "Compared with")):

        def choose(typed: str | None, side: int = side) -> None:
            workspace.choose_word(side, typed or "")

        controls.select(
            st.selectbox,
            label,
            listed,
            words[side],
            choose,
            accept_new_options=True,
            filter_mode="prefix",
            width=134,
        )


def show_model(workspace: Workspace) -> None:
    def choose(name: str) -> None:
        workspace.view = workspace.view.with_model(name)

    view, titles = workspace.view, {name: kind.label for name, kind in MODELS.items()}
    if view.model != View.model or len(workspace.corpus().form) >= _LEAST_TOKENS_FOR_LSA:
        controls.select(
            st.selectbox,
            "Model",
            list(titles),
            view.model,
            choose,
            names=titles.__getitem__,
            width=124,
        )
    if view.is_adjustable:
        _preset(workspace)


def _preset(workspace: Workspace) -> None:
    def choose(name: str | None) -> None:
        if name:
            workspace.view = workspace.view.with_clusters(name)

    controls.select(
        st.selectbox,
        "Clusters",
        list(PRESETS),
        workspace.view.preset,
        choose,
        names=PRESET_TITLES.__getitem__,
        placeholder="Your own",
        width=205,
    )


def _phases(workspace: Workspace) -> None:
    for slot, (name, phase) in enumerate(
        zip(workspace.view.clusters, workspace.view.phases, strict=True)
    ):

        def turn(typed: str, slot: int = slot) -> None:
            phases = list(workspace.view.phases)
            phases[slot : slot + 1] = [parse_phase(typed)]
            workspace.view = workspace.view.with_phases(phases)

        written = notation.angle(phase)
        if "π" not in written and phase:
            written = f"{math.degrees(phase):.6g}°"
        label = prose.literal(f"Phase of {name}")
        controls.bound(
            st.text_input,
            label,
            written,
            turn,
            name=f"phase {slot}",
            placeholder="3pi/4, 135°",
            width=112,
        )
