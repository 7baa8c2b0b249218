"""The sidebar, on pages that use the text: samples, the text box, and a summary."""

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from qviz.samples import samples
from qviz.ui.drawing.labels import counted, quoted
from qviz.ui.shell import components, controls, languages, live, prose, server, session, uploads
from qviz.workspace.sections import uses_text
from qviz.workspace.view import ENGLISH, MAX_TYPED_CHARACTERS, View
from qviz.workspace.workspace import Workspace

TYPING_PAUSE_MS = 300
ENGLISH_TITLE = "English: every common word"


def show(workspace: Workspace) -> tuple[DeltaGenerator | None, DeltaGenerator | None]:
    """Returns the places for the lesson and for the text's summary, which come after the page."""
    lesson = st.sidebar.container() if workspace.view.lesson else None
    focus = session.visit().focus
    if not uses_text(workspace.view) or (focus and "text" not in focus.controls):
        return lesson, None
    with st.sidebar:
        _show_text(workspace)
        summary = st.container(gap="xsmall")
        if controls.is_shown("text") and not session.visit().focus:
            _show_options(workspace)
    return lesson, summary


def _show_text(workspace: Workspace) -> None:
    with st.container():
        if controls.is_shown("samples") and not workspace.view.lesson:
            _sample_picker(workspace)
    if file := workspace.view.file:
        opened = "The file **{name}** is open, in place of your text."
        if workspace.view.is_all_sketches:
            opened = "The [[sketch|sketches]] of all common words are open, in place of your text."
        prose.say(opened, name=file.name)
        st.button("Close the file", on_click=session.attempt(workspace.apply, View.without_file))
    elif controls.is_shown("text"):
        _text_box(workspace)
    else:
        for document in workspace.view.text.split("\n\n")[:50]:
            prose.say("{text}", text=document)


def _sample_picker(workspace: Workspace) -> None:
    titles = {name: sample.title for name, sample in samples().items()}
    served, view = server.opening(), workspace.view
    titles[ENGLISH] = ENGLISH_TITLE
    if served.file and not served.is_all_sketches:
        titles = {"": served.file.name} | titles

    def pick(name: str | None) -> None:
        if name == ENGLISH:
            workspace.view = workspace.view.with_all_sketches()
        elif name:
            workspace.view = View.of_sample(name).in_place_of(workspace.view)
        elif name is not None and served.file:
            workspace.view = workspace.view.with_file(served.file)

    current = "" if view.file and view.file == served.file else view.sample
    controls.select(
        st.selectbox,
        "Sample",
        list(titles),
        ENGLISH if view.is_all_sketches else current,
        pick,
        names=titles.__getitem__,
        placeholder="Your own text (or pick a sample)",
        label_visibility="collapsed",
    )


def _text_box(workspace: Workspace) -> None:
    view = workspace.view
    components.editable(
        "editor",
        key="text",
        values={"text": view.text},
        label="Your sentences",
        placeholder="Type a few sentences.\n\nA blank line starts a new document.",
        limit=MAX_TYPED_CHARACTERS,
        pause=TYPING_PAUSE_MS,
    )


def _show_options(workspace: Workspace) -> None:
    """These are folded away, except for one that is not at its default."""
    view, in_view = workspace.view, st.container()
    folded = st.expander("Files and language")
    uploads.show(workspace, folded)
    if view.file:
        return
    with folded if view.language == View.language else in_view:
        languages.picker(workspace)
    with in_view if view.line_documents else folded:
        controls.bound(
            st.toggle,
            "Each line is a document",
            view.line_documents,
            lambda lines: workspace.type(workspace.view.text, line_documents=lines),
        )


def show_summary(workspace: Workspace) -> None:
    """How many documents, sentences and words the text has. Call this once it is parsed."""
    corpus, view = workspace.corpus(), workspace.view
    text, contents = None if view.is_all_sketches else workspace.text(), []
    if text:
        documents = counted(text.document_count, "document")
        contents = [f"[[document|{documents}]]", counted(text.sentence_count, "sentence")]
    if sketched := len(corpus.sketched_words):
        contents.append(f"[[sketch|{sketched:,} {'sketch' if sketched == 1 else 'sketches'}]]")
    model = workspace.model()
    if view.page != "overview" or not live.is_folded(workspace):
        contents.append(f"[[vocabulary||V|\u00a0=\u00a0{len(model.vocabulary):,}]]")
    if view.model != View.model:
        contents.append(f"[[{model.name} model|{model.title}]]")
    prose.aside(" · ".join(contents))
    for note in corpus.notes[:3]:
        prose.finding(note)
    if view.sample and not view.lesson:
        if not (model.overlap or model.decoherence or view.sketches):  # they change its numbers
            prose.aside("{notice}", notice=samples()[view.sample].notice)
    elif not (view.file or view.sample):
        _mark_verbless(view)


def _mark_verbless(view: View) -> None:
    verbless = [text for text, sentence in view.parses().items() if not sentence.has_verb]
    if verbless:
        prose.aside(
            "**No verb** was found in {text}{more} If it has one, correct its parse on the Kets page.",
            text=quoted(verbless[-1], 40),
            more=f" and {counted(len(verbless) - 1, 'more line')}." if verbless[1:] else ".",
        )
