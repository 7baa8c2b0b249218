"""The frame around every page."""

import importlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from qviz.errors import QvizError
from qviz.support.turns import Turns
from qviz.ui.drawing.palette import theme_css
from qviz.ui.lessons import focus, tutor
from qviz.ui.shell import (
    components,
    controls,
    languages,
    scripts,
    server,
    session,
    sharing,
    sidebar,
    uploads,
    working,
)
from qviz.ui.words import toolbar
from qviz.workspace.migration import FORMER_PAGES
from qviz.workspace.sections import SECTIONS, uses_text
from qviz.workspace.workspace import Workspace

# Each section is drawn by `show` in its module, under qviz.ui.
_PAGES = {
    "overview": "words.overview.page",
    "kets": "words.kets.page",
    "matrices": "words.matrices.page",
    "compare": "words.compare.page",
    "measure": "words.measure",
    "senses": "words.senses.page",
    "roles": "sentences.roles.page",
    "rivals": "sentences.rivals",
    "lsa": "sentences.lsa",
    "order": "people.incompatibility",
    "car-seat": "people.car_seat",
    "results": "evidence.results",
    "try": "evidence.page",
    "lessons": "lessons.page",
}
_LINKS = [(name, section.place, section.title) for name, section in SECTIONS.items()]

# Python runs one thread at a time, so a class gets its redraws sooner in turn than side by side.
_redraws = Turns(seconds=0.5)
# A frequent word in a built corpus takes hundreds of megabytes while it is worked on.
_large_redraws = Turns(seconds=10)


def main() -> None:
    server.prepare()
    visit = session.visit()
    with _redraws.take() as give_way, working.watched(visit, give_way):
        _redraw(visit)


def _redraw(visit: session.Visit) -> None:
    """First take in what the user did. From then on the view changes only by being worked out."""
    journal, workspace = visit.journal, visit.journal.workspace
    pages = {"pages": [*SECTIONS, *FORMER_PAGES]}
    tab = components.mount("connect", key="tab", data=pages, on_message_change=lambda: None)
    visit.catch_up(tab.get("message"))
    visit.frames, visit.dials = [], None
    is_stopped = visit.stopped_at == workspace.view  # a lesson's file may be what was slow
    visit.focus = None if is_stopped else focus.in_force(workspace.view)
    _set_style(visit)
    with st.container(key="bar", horizontal=True):
        # The first report comes at once, so that Undo works whatever the page does.
        links = _LINKS if controls.is_shown("pages") else []
        marked = focus.marked_section(workspace.view, visit.focus)
        data = journal.report() | {"links": links, "marked": marked}
        components.mount("bar", key="history", data=data)
        share = st.container(width="content", horizontal=True)
    if not journal.applied:
        return components.send_scripts()
    lesson, summary = sidebar.show(workspace)
    notices = st.container(key="notices")
    if not working.is_stopped(visit):
        show_page(workspace, summary)
        if lesson:
            with lesson:
                tutor.show(workspace)
    with share:
        sharing.show(visit)
    with notices:
        sharing.show_notices(visit)
    components.mount("report", key="address", data=journal.report() | {"isFinal": True})


def _set_style(visit: session.Visit) -> None:
    view = visit.journal.workspace.view
    st.set_page_config(
        page_title=f"{SECTIONS[view.page].title} · qviz",
        page_icon=scripts.asset("shell/icon.svg"),
        layout="wide",
        initial_sidebar_state=320,
    )
    styles = [scripts.asset("shell/app.css"), scripts.asset("shell/small.css"), theme_css()]
    styles += [sharing.PRESENTATION_CSS if view.presenting else "", focus.style(view, visit.focus)]
    st.html(f"<style>{''.join(styles)}</style>")


@contextmanager
def _in_turn(workspace: Workspace) -> Iterator[None]:
    view = workspace.view
    with ExitStack() as stack:
        if view.file and view.file.corpus.built and view.page != "try":  # it has its own queue
            with st.container(key="waiting").spinner("Waiting for another visitor…"):
                stack.enter_context(_large_redraws.take())
        yield


def show_page(workspace: Workspace, summary: DeltaGenerator | None = None) -> None:
    name = workspace.view.page
    session.show_problem()
    try:
        if uses_text(workspace.view):
            text = workspace.text(uploads.parsing_progress(workspace.view.language))
            if not (text or workspace.view.sketches):
                toolbar.show_first_word(workspace)
            workspace.corpus()
            if summary:
                with summary:
                    sidebar.show_summary(workspace)
    except QvizError as error:
        if name != "senses":  # it explains the error itself, below its switch to English
            return languages.explain(workspace, error, is_the_text=True)
    with _in_turn(workspace), st.container(key=f"page-{name}"):
        try:
            importlib.import_module(f"qviz.ui.{_PAGES[name]}").show(workspace)
        except QvizError as error:
            languages.explain(workspace, error)
