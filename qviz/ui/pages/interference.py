"""The live panel, and what to try when it has nothing to show."""

from typing import Any

import streamlit as st

from qviz.corpus.store import Corpus
from qviz.errors import QvizError
from qviz.figures.labels import counted, shortened
from qviz.figures.panel import panel_content
from qviz.ui import advice, components, controls, prose, session
from qviz.ui.standalone import standalone_page
from qviz.workspace.diagnosis import has_many_documents
from qviz.workspace.options import OPTIONS
from qviz.workspace.workspace import Workspace

_PARTS = ("phases", "phasors", "landscape", "views")
_DOCUMENTS_EXPORTED = 50


def show(workspace: Workspace) -> None:
    model, words = workspace.model(), workspace.words()
    advice.show_dead_end(workspace)
    try:
        content = workspace.remember(("panel", words), lambda: panel_content(model, words))
    except QvizError as error:
        if not controls.is_shown("advice"):
            prose.problem(str(error))
        return

    session.in_python(
        workspace,
        "print(model.compare(w, v, limit=6).contributions)",
        "print(model.similarity(w, v))",
    )
    values: dict[str, Any] = {"phases": model.phases}
    values |= {key: controls.option(key, None) for key in OPTIONS if key.startswith("panel.")}
    components.editable(
        "live",
        key="panel",
        values=values,
        content=content,
        hidden=[part for part in _PARTS if not controls.is_shown(part)],
    )
    with st.empty():
        if has_many_documents(model, words):
            prose.aside(
                "Among so many documents, no one pair adds much. The Compare page breaks the "
                "similarity down by [[eigenvector]] instead."
            )
    prose.aside(
        "Each word is a [[density matrix]] ρ, made from the [[ket|kets]] of its "
        "sentences. Each [[cluster]] of neighbours has a [[phase]]; turning one makes the "
        "[[amplitude|amplitudes]] [[interference|interfere]], and the similarity, a [[trace]], "
        "follows."
    )
    advice.show_observations(workspace)
    advice.show_pairs(workspace)
    components.download(
        "Download this panel as one HTML file",
        lambda: standalone_page(content, values, _excerpt(model.corpus)),
        "qviz-panel.html",
        "panel html",
    )


def _excerpt(corpus: Corpus) -> list[str]:
    if corpus.document_count > _DOCUMENTS_EXPORTED:
        return [f"From a corpus of {counted(corpus.document_count, 'document')}."]
    texts = (
        " ".join(each.text for each in document.sentences[:20]) for document in corpus.documents()
    )
    return [shortened(text, 400) for text in texts]
