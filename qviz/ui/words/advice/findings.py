"""Findings and suggestions, with their one-click remedies."""

from typing import Any

import streamlit as st

from qviz.ui.shell import controls, prose, session
from qviz.ui.shell.sidebar import ENGLISH_TITLE
from qviz.ui.words.advice import diagnosis, remedies
from qviz.ui.words.advice.diagnosis import Finding
from qviz.ui.words.advice.remedies import Remedy
from qviz.workspace.workspace import Workspace


def offer(workspace: Workspace, remedy: Remedy, **style: Any) -> None:
    """Once on a page, however many findings it would mend."""
    offered = session.visit().offered
    if remedy.label not in offered:
        offered.add(remedy.label)
        label = prose.literal(remedy.label)
        st.button(
            label,
            key=f"remedy {remedy.label}",
            on_click=session.attempt(workspace.apply, remedy.change),
            **style,
        )


def _show(workspace: Workspace, finding: Finding) -> None:
    if finding.message in session.visit().offered:
        return
    session.visit().offered.add(finding.message)
    with st.container(gap="xsmall"):
        prose.finding(finding.message)
        with st.container(horizontal=True):
            for remedy in finding.remedies:
                offer(workspace, remedy)


def show_dead_end(workspace: Workspace) -> None:
    with st.empty():
        if controls.is_shown("advice") and (finding := diagnosis.dead_end(workspace)):
            _show(workspace, finding)


def show_observations(workspace: Workspace, *kinds: str) -> None:
    """Findings of these kinds, or of every kind."""
    for finding in diagnosis.observations(workspace) if controls.is_shown("advice") else ():
        if not kinds or finding.kind in kinds:
            _show(workspace, finding)


def show_words_searched(workspace: Workspace) -> None:
    with st.empty():
        if workspace.view.sketches:
            prose.aside(
                "Only your text and the sketches in use are searched. For more, pick the sample "
                "*{title}*.",
                title=ENGLISH_TITLE,
            )


def show_pairs(workspace: Workspace) -> None:
    if not controls.is_shown("advice"):
        return
    pairs = (pair for pair in workspace.suggested_pairs() if set(pair) != set(workspace.words()))
    changes = map(remedies.compare_instead, pairs)
    if others := [each for each in changes if each.label not in session.visit().offered]:
        prose.aside("Other pairs that the phases move most:")
        with st.container(horizontal=True):
            for remedy in others:
                offer(workspace, remedy)
