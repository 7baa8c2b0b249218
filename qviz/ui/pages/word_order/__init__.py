"""The second paper: LSA as quantum theory, and word order in Fock space."""

from qviz.ui import examples
from qviz.ui.pages.word_order import cutting, fock, lsa, superpartners
from qviz.workspace.workspace import Workspace

SECTIONS = {
    "lsa": ("LSA as quantum theory", lsa.show),
    "partners": ("Superpartners", superpartners.show),
    "fock": ("Word order in Fock space", fock.show),
    "cut": ("Cutting a sentence", cutting.show),
}


def show(workspace: Workspace) -> None:
    examples.show_section(workspace, "word-order.section", SECTIONS)
