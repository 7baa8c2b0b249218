"""Models against human judgements: the recorded results, and the same tests on the open corpus."""

from qviz.ui import examples
from qviz.ui.pages.evaluate import phases, results, scores
from qviz.workspace.workspace import Workspace

SECTIONS = {
    "results": ("Recorded results", results.show),
    "score": ("Score this corpus", scores.show),
    "phases": ("Search its phases", phases.show),
}


def show(workspace: Workspace) -> None:
    is_large = workspace.corpus().built or workspace.view.is_all_sketches
    examples.show_section(workspace, "evaluate.section", SECTIONS, "score" if is_large else None)
