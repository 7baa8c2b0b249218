"""Frames: live figures together with their data, as the app, notebooks and exports send them.

frame.js draws a frame, and figures.js lists the figures by name.
"""

from collections.abc import Sequence

from qviz.engine import WordModel
from qviz.ui.drawing import panel
from qviz.ui.drawing.panel import Data

Figures = Sequence[str | Sequence[str]]  # a list within the list is a column


def frame(name: str, figures: Figures, data: Data) -> Data:
    """`name` chooses the frame's layout in the CSS."""
    return {"name": name, "figures": figures, "hidden": [], "data": data}


def of_model(model: WordModel, name: str, figures: Figures, data: Data) -> Data:
    """A frame whose figures use the colours of the model's clusters."""
    return frame(name, figures, panel.colours(model.clusters) | data)


def dials(model: WordModel, small: Data | None) -> Data:
    """The model's phases, λ and γ. `small` is the two words' `overlaps.core`."""
    data = {"offered": panel.offered(model), "isSmall": bool(small)}
    return of_model(model, "dials", ["dials"], data)


def names(figures: Figures) -> list[str]:
    return [name for each in figures for name in ([each] if isinstance(each, str) else each)]
