"""Two questions about one text: what observing a neighbour does, and whether slots are entangled."""

import streamlit as st

from qviz.ui.shell import controls, live, prose
from qviz.ui.words import common
from qviz.ui.words.measure import entanglement, observing
from qviz.workspace.workspace import Workspace

_QUESTIONS = {"observe": observing, "entangle": entanglement}


def show(workspace: Workspace) -> None:
    with live.steady("introduction"):
        top = st.container(horizontal=True, vertical_alignment="center")
        question = _QUESTIONS[controls.option("measure.question", "observe")]
        with top:
            prose.heading(question.HEADING, level=1)
            common.tabs("measure.question", {n: each.TAB for n, each in _QUESTIONS.items()})
        prose.say(question.INTRODUCTION)
    question.show(common.source(workspace))
