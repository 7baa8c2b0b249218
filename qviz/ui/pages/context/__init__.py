"""Words in context: measurement, senses, entanglement and incompatibility."""

from qviz.ui import examples
from qviz.ui.pages.context import (
    car_seat,
    entanglement,
    incompatibility,
    measurement,
    sentence,
    workbench,
)
from qviz.workspace.workspace import Workspace

SECTIONS = {
    "measure": ("Measurement", measurement.show),
    "bench": ("Sense, kind and not", workbench.show),
    "sentence": ("Senses in your text", sentence.show),
    "entangle": ("Entanglement", entanglement.show),
    "order": ("Incompatibility", incompatibility.show),
    "car-seat": ("The car seat", car_seat.show),
}


def show(workspace: Workspace) -> None:
    examples.show_section(workspace, "context.section", SECTIONS)
