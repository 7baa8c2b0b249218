"""The first screen: the whole chain from sentences to their similarity, as one live picture."""

from contextlib import suppress

from qviz.corpus.store import Corpus
from qviz.engine import CancelledError, WordModel
from qviz.errors import QvizError
from qviz.figures import panel
from qviz.figures.breakdown import breakdown
from qviz.figures.labels import counted, shortened
from qviz.figures.panel import Data
from qviz.figures.sentences import sentences
from qviz.figures.usages import USAGES_SHOWN, default_breakdown
from qviz.ui import advice, components, controls, live, prose, session
from qviz.ui.standalone import standalone_page
from qviz.workspace import provenance
from qviz.workspace.workspace import Workspace

_CHAIN = ("sentences", "matrices", "views", ("similarity", "yardstick", "breakdown", "landscape"))
_DOCUMENTS_EXPORTED = 50


def show(workspace: Workspace) -> None:
    model, words = workspace.model(), workspace.words()
    advice.show_dead_end(workspace)
    try:
        chain = live.frame(workspace, "chain", _CHAIN, **_chain(workspace))
    except QvizError as error:
        if not controls.is_shown("advice"):
            prose.problem(str(error))
        return

    session.in_python(
        workspace,
        f"print(model.compare(w, v, {default_breakdown(model, words)!r}, limit={USAGES_SHOWN}).contributions)",
        "print(model.similarity(w, v))",
    )
    live.show(chain)
    with live.steady("terms"):
        prose.aside(
            "Each word is a [[density matrix]] ρ, made from the [[ket|kets]] of its "
            "sentences. Each [[cluster]] of neighbours has a [[phase]]; turning one makes the "
            "[[amplitude|amplitudes]] [[interference|interfere]], and the similarity, a "
            "[[trace]], follows."
        )
    # A sample's words have the usages that they are meant to have.
    advice.show_observations(
        workspace, *(("cancelled", "zero here", "idle") if workspace.view.sample else ())
    )
    advice.show_pairs(workspace)
    frames, values = [live.dials(workspace), chain], live.values(workspace)
    title = f"How alike are {words[0]} and {words[1]}?"
    components.download(
        "Download this picture as one HTML file",
        lambda: standalone_page(title, frames, values, _excerpt(model.corpus)),
        "qviz-panel.html",
        "panel html",
    )


def show_opening(workspace: Workspace) -> None:
    """The puzzle."""
    if workspace.view.lesson:
        return  # it has its own question
    first, second = (shortened(word, 30) for word in workspace.words())
    if workspace.view.sample == "jaguar" and (first, second) == ("jaguar", "elephant"):
        prose.heading(
            "A *jaguar* is an animal, or a car. So how like an *elephant* is it?", level=1
        )
    else:
        prose.heading("How alike are *{w}* and *{v}*?", level=1, w=first, v=second)
    prose.say(
        "Blacoe, Kashefi and Lapata answer in *A Quantum-Theoretic Approach to Distributional "
        "Semantics* (2013). **Drag a dial**, and watch."
    )


def _chain(workspace: Workspace) -> Data:
    model, words = workspace.model(), workspace.words()
    small = live.core(workspace, *words)

    def at_any_phases() -> Data:
        content = panel.content(model, words, small)
        return {
            "core": small,
            "content": content,
            "rowCount": max(word["rowCount"] for word in content["words"]),
            "sentences": sentences(model, words, [list(w["sources"]) for w in content["words"]]),
            "idle": panel.idle(model, words),
        }

    data = workspace.remember(("chain", words), at_any_phases)
    # The browser takes small words to any phases, and with all at 0 neither has cancelled out.
    source = model.with_phases([0.0] * len(model.clusters)) if small else model

    def broken_down() -> Data | None:
        by, (first, second) = default_breakdown(model, words), data["content"]["words"]
        with suppress(CancelledError):
            result = source.compare(*words, by, USAGES_SHOWN)
            return breakdown(
                source, words, by, result, listed=(first["sources"], second["sources"])
            )
        return None

    return data | {
        "breakdown": workspace.remember(("sum", words, source.phases), broken_down),
        "yardstick": {"at": panel.dials(model), "notes": _yardstick(model, words)},
    }


def _yardstick(model: WordModel, words: tuple[str, str]) -> list[str]:
    notes = [provenance.OWN_VECTOR if panel.dials(model)["overlap"] else None]
    with suppress(CancelledError):
        notes.insert(0, provenance.yardstick(model, model.similarity(*words)))
    return list(filter(None, notes))


def _excerpt(corpus: Corpus) -> list[str]:
    if corpus.document_count > _DOCUMENTS_EXPORTED:
        return [f"From a corpus of {counted(corpus.document_count, 'document')}."]
    texts = (
        " ".join(each.text for each in document.sentences[:20]) for document in corpus.documents()
    )
    return [shortened(text, 400) for text in texts]
