"""Sentences: a phase for each role, its rivals, and the second paper's LSA and Fock space."""

from qviz.ui import examples
from qviz.ui.pages.sentences import cutting, lsa, rivals, roles, superpartners
from qviz.workspace.workspace import Workspace

SECTIONS = {
    "roles": ("Who did what", roles.show),
    "rivals": ("Rival rules", rivals.show),
    "cut": ("Cutting a sentence", cutting.show),
    "lsa": ("LSA as quantum theory", lsa.show),
    "partners": ("Superpartners", superpartners.show),
}


def show(workspace: Workspace) -> None:
    examples.show_section(workspace, "sentences.section", SECTIONS)
