"""Findings and suggestions, with their one-click remedies."""

import streamlit as st

from qviz.ui import controls, prose, session
from qviz.workspace import diagnosis, remedies
from qviz.workspace.diagnosis import Finding
from qviz.workspace.remedies import Remedy
from qviz.workspace.workspace import Workspace


def _offer(workspace: Workspace, remedy: Remedy, key: str) -> None:
    def apply() -> None:
        workspace.view = remedy.change(workspace.view)

    st.button(prose.literal(remedy.label), key=key, on_click=session.attempt(apply))


def _show(workspace: Workspace, finding: Finding, key: str, offered: set[str]) -> None:
    """A remedy that an earlier finding has `offered` is not offered again."""
    with st.container(gap="xsmall"):
        prose.finding(finding.message)
        with st.container(horizontal=True):
            for remedy in finding.remedies:
                if remedy.label not in offered:
                    offered.add(remedy.label)
                    _offer(workspace, remedy, f"remedy {key} {remedy.label}")


def show_dead_end(workspace: Workspace) -> None:
    with st.empty():
        if controls.is_shown("advice") and (finding := diagnosis.dead_end(workspace)):
            _show(workspace, finding, "dead end", set())


def show_observations(workspace: Workspace, *kinds: str) -> None:
    """Findings of these kinds, or of every kind."""
    offered: set[str] = set()
    for finding in diagnosis.observations(workspace) if controls.is_shown("advice") else ():
        if not kinds or finding.kind in kinds:
            _show(workspace, finding, finding.message, offered)


def show_pairs(workspace: Workspace) -> None:
    if not controls.is_shown("advice"):
        return
    findings = filter(None, [diagnosis.dead_end(workspace), *diagnosis.observations(workspace)])
    offered = {remedy.label for finding in findings for remedy in finding.remedies}
    pairs = (pair for pair in workspace.suggested_pairs() if set(pair) != set(workspace.words()))
    if others := [
        each for each in map(remedies.compare_instead, pairs) if each.label not in offered
    ]:
        prose.aside("Other pairs that the phases move most:")
        with st.container(horizontal=True):
            for remedy in others:
                _offer(workspace, remedy, f"pair {remedy.label}")
