"""The frame around every page."""

import importlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import NamedTuple

import streamlit as st

from qviz.errors import QvizError
from qviz.figures.palette import theme_css
from qviz.turns import Turns
from qviz.ui import (
    controls,
    prose,
    scripts,
    server,
    session,
    sharing,
    sidebar,
    toolbar,
    tutor,
    uploads,
)
from qviz.workspace.workspace import Workspace


class Page(NamedTuple):
    title: str
    toolbar: str  # "words", "words and phases" or "none"
    needs_corpus: bool = True


# A page called word-order is drawn by `show` in qviz.ui.pages.word_order.
PAGES = {
    "interference": Page("Interference", "words"),
    "kets": Page("Kets", "words and phases"),
    "density": Page("Density matrices", "words and phases"),
    "compare": Page("Compare", "words and phases"),
    "context": Page("Context", "none"),
    "word-order": Page("Word order", "none"),
    "evaluate": Page("Real text", "none"),
    "lessons": Page("Lessons", "none", needs_corpus=False),
}


# Python runs one thread at a time, so a class gets its redraws sooner in turn than side by side.
_redraws = Turns(seconds=0.25)
# A frequent word in a built corpus takes hundreds of megabytes while it is worked on.
_large_redraws = Turns(seconds=10)


def main() -> None:
    st.set_page_config(
        layout="wide", initial_sidebar_state=320, page_icon=scripts.asset("icon.svg")
    )
    server.prepare()
    with _redraws.take():
        _redraw(session.workspace())


def _redraw(workspace: Workspace) -> None:
    _navigate(workspace)
    large_type = sharing.PRESENTATION_CSS * workspace.view.presenting
    st.html(f"<style>{scripts.asset('app.css')}{theme_css()}{large_type}</style>")
    with st.sidebar:
        with st.empty():
            if not workspace.view.lesson:
                prose.heading("qviz", level=1)
        lesson = st.container()
        sidebar.show_text(workspace)
        summary = st.container(gap="xsmall")
        if controls.is_shown("text"):
            with st.container():
                sidebar.show_drafts(workspace)
            uploads.show(workspace)
        share = st.container()
    _show_page(workspace, summary)
    with lesson:
        tutor.show(workspace)
    with share:
        sharing.show(workspace)


def _navigate(workspace: Workspace) -> None:
    """Follow the visitor to a page, or take them to the one that the view has changed to."""
    pages = {
        name: st.Page(lambda: None, title=page.title, url_path=name, default=not number)
        for number, (name, page) in enumerate(PAGES.items())
    }
    position = "top" if controls.is_shown("pages") else "hidden"
    visited = st.navigation(list(pages.values()), position=position).url_path or next(iter(pages))  # type: ignore[arg-type]
    wanted = workspace.view.page
    if wanted not in (visited, st.session_state.get("page drawn", wanted)) and wanted in pages:
        st.session_state["page drawn"] = wanted
        st.switch_page(pages[wanted])
    st.session_state["page drawn"] = visited
    workspace.change(page=visited)
    st.set_page_config(page_title=f"{PAGES[visited].title} · qviz")


@contextmanager
def _working(workspace: Workspace) -> Iterator[None]:
    """A frequent word in a file can take seconds. The spinner appears only if it does."""
    with ExitStack() as stack:
        if file := workspace.view.file:
            stack.enter_context(st.container(key="working").spinner("Working…", show_time=True))
            if file.corpus.built and workspace.view.page != "evaluate":  # it has its own queue
                stack.enter_context(_large_redraws.take())
        yield


def _show_page(workspace: Workspace, summary: st.delta_generator.DeltaGenerator) -> None:
    name = workspace.view.page
    page = PAGES[name]
    with st.container(key="narrow"):
        prose.aside(
            "**The lesson is in the sidebar:** tap » above to read it, and « to come back."
            if workspace.view.lesson
            else "Tap » above for the text and the other pages."
        )
    session.show_problem()
    try:
        if page.needs_corpus:
            workspace.corpus(uploads.parsing_progress())
            with summary:
                sidebar.show_summary(workspace)
        if page.toolbar != "none":
            toolbar.show(workspace, with_phases=page.toolbar == "words and phases")
        with _working(workspace), st.container(key=f"page-{name}"):
            importlib.import_module(f"qviz.ui.pages.{name.replace('-', '_')}").show(workspace)
    except QvizError as error:
        prose.problem(str(error))
