"""The section of the Compare page on fidelity, trace distance, inclusion and hyponymy."""

from qviz.errors import QvizError
from qviz.figures.measures import measures
from qviz.ui import controls, live, prose
from qviz.workspace.workspace import Workspace

_MOST_KETS_UNASKED = 300


def show(workspace: Workspace) -> None:
    model, words = workspace.model(), workspace.words()
    with live.steady("measures"):
        prose.heading("Other ways to compare")
        prose.aside(
            "The paper has only the [[trace]]. [[Fidelity]] and [[trace distance]] are the "
            "physicists' measures. [[Inclusion]] and [[hyponymy]] have a direction, which no "
            "[[cosine]] has."
        )
    try:
        is_quick = sum(len(model.density(word).kets) for word in words) <= _MOST_KETS_UNASKED
        label = "Work them out (slow for such frequent words)"
        if is_quick or controls.switch(label, "compare.measures"):
            key = ("measures", words, model.phases)
            data = workspace.remember(key, lambda: measures(model, words))
            live.show(live.frame(workspace, "measures", ["inclusion", "measures"], measures=data))
    except QvizError as error:
        prose.problem(str(error))
