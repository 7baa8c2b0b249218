"""A closer look at the Overview's first column, with the parses and clusters behind it."""

from qviz.ui.shell import controls, prose
from qviz.ui.words import common, toolbar
from qviz.ui.words.kets import clusters, derivation, parses
from qviz.workspace.workspace import Workspace

_PARTS = {"kets": derivation, "parses": parses, "clusters": clusters}


def show(workspace: Workspace) -> None:
    tabs = {"kets": "See the kets", "parses": "Correct a parse"}
    if controls.is_shown("clusters"):
        tabs["clusters"] = "Edit clusters"
    with common.top_line():
        prose.heading("How do sentences become kets?", level=1)
        part = common.tabs("kets.section", tabs)
    toolbar.show(workspace)
    _PARTS[part].show(workspace)
