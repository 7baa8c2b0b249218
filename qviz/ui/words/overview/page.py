"""The first screen: the whole chain from sentences to their similarity, as one live picture."""

from qviz.errors import QvizError
from qviz.ui.drawing.labels import shortened
from qviz.ui.drawing.panel import Data
from qviz.ui.shell import controls, live, prose
from qviz.ui.words import toolbar
from qviz.ui.words.advice import findings
from qviz.ui.words.overview.chain import CHAIN, chain
from qviz.workspace.workspace import Workspace


def show(workspace: Workspace) -> None:
    with live.steady("opening"):
        _show_opening(workspace)
    toolbar.show(workspace)
    findings.show_dead_end(workspace)
    try:
        placed = live.frame(workspace, "chain", CHAIN, **_chain(workspace))
    except QvizError as error:
        if not controls.is_shown("advice"):
            prose.problem(str(error))
        return

    live.show(placed)
    with live.steady("terms"):
        prose.aside(
            "Each word is a [[density matrix]] ρ, made from the [[ket|kets]] of its "
            "sentences. A [[phase]] means nothing alone: the angle between two dials sets whether "
            "those [[cluster|clusters]] of neighbours [[interference|reinforce or cancel]] in a "
            "sentence, and so how much it counts. The paper tunes them to people's ratings."
        )
    # A sample's words have the usages that they are meant to have.
    findings.show_observations(
        workspace, *(("cancelled", "zero here", "idle") if workspace.view.sample else ())
    )
    findings.show_pairs(workspace)


def _show_opening(workspace: Workspace) -> None:
    """The question that the page answers, above the toolbar."""
    if workspace.view.lesson:
        return  # it has its own question
    first, second = (shortened(word, 30) for word in workspace.words())
    if workspace.view.sample == "jaguar" and (first, second) == ("jaguar", "elephant"):
        prose.heading(
            "A *jaguar* is an animal, or a car. So how like an *elephant* is it?", level=1
        )
    else:
        prose.heading("How alike are *{w}* and *{v}*?", level=1, w=first, v=second)
    source = (
        "After Blacoe, Kashefi and Lapata, *A Quantum-Theoretic Approach to Distributional "
        "Semantics* (2013)."
    )
    prose.say(f"{source} **Drag a dial**, and watch." if _dials_matter(workspace) else source)


def _dials_matter(workspace: Workspace) -> bool:
    """Whether a phase moves the similarity. For frequent words that is assumed, as it is slow."""
    words = workspace.words()
    try:
        is_small = live.core(workspace, *words)
        return not is_small or any(workspace.model().polynomial(*words).effective)
    except QvizError:
        return False


def _chain(workspace: Workspace) -> Data:
    model, words = workspace.model(), workspace.words()
    data = chain(model, words, live.core(workspace, *words), workspace.remember)
    return data | {"yardstick": live.yardstick(model, words)}
