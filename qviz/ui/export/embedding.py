"""The page's live figures, each as a file to embed in another page."""

from typing import NamedTuple

import streamlit as st

from qviz.corpus.store import Corpus
from qviz.ui.drawing.labels import counted, shortened
from qviz.ui.drawing.panel import Data
from qviz.ui.export import still
from qviz.ui.export.standalone import iframe, standalone_page, without_python
from qviz.ui.shell import components, controls, live, session
from qviz.ui.words.overview.chain import CHAIN
from qviz.workspace.needs import needed
from qviz.workspace.workspace import Workspace


class Export(NamedTuple):
    label: str
    figures: live.Figures


# By the name of the file and of its layout. One is offered where a frame has all its figures.
EXPORTS = {
    "chain": Export("The whole picture", CHAIN),
    "matrices": Export("The heatmaps", ("matrices", "similarity")),
    "breakdown": Export("The breakdown", ("similarity", "breakdown")),
    "landscape": Export("The landscape", ("similarity", "landscape")),
    "plane": Export("The arrows and the ball", ("arrows", "ball", "axes")),
    "grid": Export("The grid of usages", ("grid",)),
}

# The data that quotes the user's text, and the figures that show it.
_QUOTING = {
    "sentences": {"sentences", "matrices"},
    "breakdown": {"breakdown", "grid"},
    "terms": {"terms"},
}
_DOCUMENTS_QUOTED, _SENTENCES_READ = 50, 200


def show(workspace: Workspace) -> None:
    """Call this after the page."""
    if not controls.is_shown("downloads"):
        return
    for name, export in EXPORTS.items():
        for placed in session.visit().frames:
            if {*live.names(export.figures)} <= {*live.names(placed["figures"])}:
                offer(workspace, name, placed, f"{export.label} as HTML", f"embed {name}")
                st.code(iframe(_title(workspace), src=_file_name(name)), language=None)


def offer(workspace: Workspace, name: str, placed: Data, label: str, key: str) -> None:
    figures = EXPORTS[name].figures
    unused = [key for key, users in _QUOTING.items() if not users & {*live.names(figures)}]
    data = {key: value for key, value in placed["data"].items() if key not in unused}
    frames = [
        without_python(live.dials(workspace)),
        placed | {"name": name, "figures": figures, "data": data},
    ]
    values = live.values(workspace) | ({"panel.landscape": True} if name == "landscape" else {})
    view, title, model, words = (
        workspace.view,
        _title(workspace),
        workspace.model(),
        workspace.words(),
    )
    text = None if view.is_all_sketches else workspace.text()

    def page() -> str:
        stale = view.options.keys() - needed(view).options.keys()
        current = {key: None if key in stale else value for key, value in values.items()}
        stills = still.of_pair(model, words, name)
        return standalone_page(title, frames, current, stills, _excerpt(text, words))

    components.download(label, page, _file_name(name), key)


def _excerpt(text: Corpus | None, words: tuple[str, str]) -> list[str]:
    """Each document's sentences about the two words. The rest of a text is no part of the figure."""
    if text is None:
        return []
    if text.document_count > _DOCUMENTS_QUOTED:
        return [f"From a corpus of {counted(text.document_count, 'document')}."]
    quoted = (
        " ".join(
            sentence.text
            for sentence in document.sentences[:_SENTENCES_READ]
            if any(token.lemma.lower() in words for token in sentence.tokens)
        )
        for document in text.documents()
    )
    return [shortened(each, 400) for each in quoted if each]


def _title(workspace: Workspace) -> str:
    return "How alike are {} and {}?".format(*workspace.words())


def _file_name(name: str) -> str:
    return f"qviz-{name}.html"
