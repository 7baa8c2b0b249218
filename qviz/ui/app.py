"""The frame around every page."""

import importlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import NamedTuple

import streamlit as st

from qviz.errors import QvizError
from qviz.figures.palette import theme_css
from qviz.support.turns import Turns
from qviz.ui import (
    components,
    controls,
    focus,
    languages,
    prose,
    scripts,
    server,
    session,
    sharing,
    sidebar,
    toolbar,
    tutor,
    uploads,
    working,
)
from qviz.workspace.migration import OLD_PAGE
from qviz.workspace.view import PAGE_NAMES
from qviz.workspace.workspace import Workspace


class Page(NamedTuple):
    title: str
    has_toolbar: bool = False
    has_opening: bool = False  # its `show_opening` stands above the toolbar
    needs_corpus: bool = True
    has_examples: bool = False  # so it has something to show with an empty text box


# A page called kets is drawn by `show` in qviz.ui.pages.kets.
PAGES = {
    "interference": Page("Interference", has_toolbar=True, has_opening=True),
    "kets": Page("Kets", has_toolbar=True),
    "density": Page("Density matrices", has_toolbar=True),
    "compare": Page("Compare", has_toolbar=True),
    "context": Page("Context", has_examples=True),
    "sentences": Page("Sentences", needs_corpus=False),
    "evaluate": Page("Real text"),
    "lessons": Page("Lessons", needs_corpus=False),
}


# Python runs one thread at a time, so a class gets its redraws sooner in turn than side by side.
_redraws = Turns(seconds=0.5)
# A frequent word in a built corpus takes hundreds of megabytes while it is worked on.
_large_redraws = Turns(seconds=10)


def main() -> None:
    st.set_page_config(
        layout="wide", initial_sidebar_state=320, page_icon=scripts.asset("icon.svg")
    )
    server.prepare()
    visit = session.visit()
    with _redraws.take() as give_way, working.watched(visit, give_way):
        _redraw(visit)


def _redraw(visit: session.Visit) -> None:
    """First take in what the user did. From then on the view changes only by being worked out."""
    journal, workspace = visit.journal, visit.journal.workspace
    with st.sidebar:
        data = {"pages": (*PAGE_NAMES, OLD_PAGE)}
        tab = components.mount("connect", key="tab", data=data, on_message_change=lambda: None)
    visit.catch_up(tab.get("message"))
    visit.python, visit.frames = None, []
    marked = _show_navigation(workspace)
    large_type = sharing.PRESENTATION_CSS if workspace.view.presenting else ""
    styles = [*map(scripts.asset, ("app.css", "small.css")), theme_css(), large_type]
    st.html(f"<style>{''.join(styles)}</style>")

    def report(key: str, **more: bool) -> None:
        components.mount("report", key=key, data=journal.report() | more | {"marked": marked})

    with st.sidebar:
        report("history", isFinal=False)  # at once, so that Undo works whatever the page does
        if not journal.applied:
            components.send_scripts()
            return
        is_stopped = visit.stopped_at == workspace.view  # a lesson's file may be what was slow
        visit.focus = None if is_stopped else focus.in_force(workspace.view)
        st.html(f"<style>{focus.style(visit.focus)}</style>")
        lesson = st.container()
        sidebar.show_text(workspace)
        summary = st.container(gap="xsmall")
        if controls.is_shown("text") and not visit.focus:
            uploads.show(workspace)
        share = st.container()
    if not working.is_stopped(visit):
        show_page(workspace, summary)
        with lesson:
            tutor.show(workspace)
    with share:
        sharing.show(visit)
        report("address", isFinal=True)


def _show_navigation(workspace: Workspace) -> str:
    """Returns the page that Streamlit marks as open. It is the tab that tells us of a click."""
    pages = [
        st.Page(lambda: None, title=page.title, url_path=name, default=not number)
        for number, (name, page) in enumerate(PAGES.items())
    ]
    pages.append(st.Page(lambda: None, title="Word order", url_path=OLD_PAGE, visibility="hidden"))
    st.set_page_config(page_title=f"{PAGES[workspace.view.page].title} · qviz")
    marked = st.navigation(pages, position="top" if controls.is_shown("pages") else "hidden")
    return marked.url_path or PAGE_NAMES[0]


@contextmanager
def _in_turn(workspace: Workspace) -> Iterator[None]:
    view = workspace.view
    with ExitStack() as stack:
        if view.file and view.file.corpus.built and view.page != "evaluate":  # it has its own queue
            with st.container(key="waiting").spinner("Waiting for another visitor…"):
                stack.enter_context(_large_redraws.take())
        yield


def show_page(workspace: Workspace, summary: st.delta_generator.DeltaGenerator) -> None:
    name = workspace.view.page
    page = PAGES[name]
    with st.container(key="narrow"):
        prose.aside("Tap » above for the text and the other pages.")
    session.show_problem()
    try:
        if page.needs_corpus and not (page.has_examples and workspace.view.is_empty):
            text = workspace.text(uploads.parsing_progress(workspace.view.language))
            if not (text or workspace.view.sketches):
                toolbar.show_first_word(workspace)
            workspace.corpus()
            with summary:
                sidebar.show_summary(workspace)
        elif name == "sentences" and not workspace.view.lesson:
            with summary:
                prose.aside("*Who did what* has its own two boxes, and does not use this text.")
        module = importlib.import_module(f"qviz.ui.pages.{name}")
        with st.container(gap=None):  # on every page, so that the dials keep their place
            if page.has_opening:
                module.show_opening(workspace)
        if page.has_toolbar:
            toolbar.show(workspace)
        with _in_turn(workspace), st.container(key=f"page-{name}"):
            module.show(workspace)
    except QvizError as error:
        languages.explain(workspace, error, is_the_text=True)
