"""The section of the Density matrices page that draws its two words as arrows, and in a ball."""

from contextlib import suppress

from qviz.errors import QvizError
from qviz.figures.plane import plane
from qviz.ui import live
from qviz.workspace.workspace import Workspace


def show(workspace: Workspace) -> None:
    model, words = workspace.model(), workspace.words()
    with suppress(QvizError):  # its matrix has said why a word has no state
        small = live.core(workspace, *words)
        key = ("plane", words, None if small else model.phases)
        data = workspace.remember(key, lambda: plane(model, words, small))
        live.show(live.frame(workspace, "plane", ["arrows", "ball", "axes"], plane=data))
