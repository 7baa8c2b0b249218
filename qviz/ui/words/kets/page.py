"""From sentences to kets to ρ, and the settings and parses behind them."""

from qviz.ui.shell import controls, examples
from qviz.ui.words import toolbar
from qviz.ui.words.kets import clusters, derivation, parses
from qviz.workspace.workspace import Workspace

_SECTIONS = {
    "kets": ("From trees to kets", derivation.show),
    "parses": ("Check and correct parses", parses.show),
    "clusters": ("Edit clusters and vocabulary", clusters.show),
}


def show(workspace: Workspace) -> None:
    toolbar.show(workspace)
    shown = {n: each for n, each in _SECTIONS.items() if n != "clusters" or controls.is_shown(n)}
    examples.show_section(workspace, "kets.section", shown)
