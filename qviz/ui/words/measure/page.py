"""Two questions about one text: what observing a neighbour does, and whether slots are entangled."""

from qviz.ui.shell import controls, live, prose
from qviz.ui.words import common
from qviz.ui.words.measure import entanglement, observing
from qviz.workspace.workspace import Workspace

_QUESTIONS = {"observe": observing, "entangle": entanglement}


def show(workspace: Workspace) -> None:
    question = _QUESTIONS[controls.option("measure.question", "observe")]
    with common.top_line():
        prose.heading(question.HEADING, level=1)
        common.tabs("measure.question", {name: each.TAB for name, each in _QUESTIONS.items()})
    with live.steady("introduction"):
        prose.say(question.INTRODUCTION)
    question.show(common.source(workspace))
