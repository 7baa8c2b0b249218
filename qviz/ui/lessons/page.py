"""The course's table of contents, the answer sheet, and a way to open a lesson file."""

from dataclasses import replace

import streamlit as st

from qviz.corpus.formats.files import decode
from qviz.errors import QvizError
from qviz.lessons import marking
from qviz.lessons.lesson import FOLDER, course, lesson_at
from qviz.ui.lessons import homework, tutor
from qviz.ui.shell import components, prose, scripts, session, uploads
from qviz.workspace.link import from_link
from qviz.workspace.view import LessonPlace
from qviz.workspace.workspace import Workspace

# The first lesson of each part of the course, and the part's title.
_PARTS = {
    "kets": "Words as quantum states",
    "decoherence": "Comparing and measuring",
    "senses": "Real words and sentences",
}


def show(workspace: Workspace) -> None:
    st.html(f"<style>{scripts.asset('lessons/contents.css')}</style>")
    prose.heading("Lessons", level=1)
    prose.say(
        "Each lesson takes five to ten minutes, and needs no physics or linguistics. At each step "
        "you predict what will happen, try it, and read why. Your own text comes back when you leave."
    )
    sheet, columns = homework.sheet_of(workspace), iter(st.columns(len(_PARTS), gap="large"))
    for number, (name, table) in enumerate(course().items(), 1):
        if name in _PARTS:
            part = next(columns)
            with part:
                prose.heading(_PARTS[name])
        with part.container(key=f"contents {name}", gap=None):
            title, place = f"{number}. {table.get('title', str)}", LessonPlace(name, "", 0)
            _show_entry(workspace, place, title, table.get("summary", str), name)
    for key, work in sheet.lessons.items():
        # A file is listed once, in the version that was last opened.
        if work.source and [key, *sheet.versions(work.place, work.title)][-1] == key:
            with st.container(key=f"contents {key}", gap=None):
                try:
                    summary = lesson_at(work.place).summary
                    _show_entry(workspace, work.place, work.title, summary, key)
                except QvizError as error:
                    prose.problem(f"{work.title}: {error}")
    answers, own = st.columns([2, 1], gap="large")
    with answers:
        homework.show_sheet(workspace)
    with own:
        _offer_upload(workspace)


def _show_entry(
    workspace: Workspace, place: LessonPlace, title: str, summary: str, key: str
) -> None:
    """A click on the title opens the first step that is left to do."""
    is_begun = key in homework.sheet_of(workspace).lessons
    works = homework.versions(workspace, place) if is_begun else {}
    done = marking.steps_done(works, place) if works else []
    left = place._replace(step=0 if all(done) else done.index(False))
    begin = session.attempt(tutor.go_to, workspace, left)
    st.button(prose.literal(title), key=f"start {key}", type="tertiary", wrap=True, on_click=begin)
    prose.aside(summary)
    if not works:
        return
    names = [*(f"step\u00a0{n}" for n in range(1, len(done))), "challenge"]
    ticks = (f"**✓\u00a0{n}**" if ok else f"○\u00a0{n}" for n, ok in zip(names, done, strict=True))
    prose.aside("\u2003".join(ticks))
    if any(not entry.step for entry in marking.entries(works, place, "predictions")):
        prose.aside(
            "This lesson has changed, and some of your work is on questions that it no longer has. "
            "That work is still in your answer sheet, but it is not marked."
        )
    if solved := marking.first_solved(works.values(), place):

        def open_solution() -> None:
            view = from_link(marking.solution_of(solved, place))
            workspace.view = replace(view, lesson=place._replace(step=len(done) - 1))

        reopen = session.attempt(open_solution)
        st.button("Your solution", key=f"solved {key}", type="tertiary", on_click=reopen)


def _offer_upload(workspace: Workspace) -> None:
    def take(name: str, data: bytes) -> None:
        tutor.go_to(workspace, LessonPlace(name, decode(data, name), 0))

    prose.heading("A lesson of your own")
    prose.say(
        "A lesson is a plain text file: `docs/teaching.md` explains how to write one. "
        "To share it, open it here and copy the address bar."
    )
    label = "Open a lesson (.toml)"
    uploads.offer(label, take, place="lesson file", megabytes=1, within=st.container())
    session.show_problem("lesson file")
    example = next(FOLDER.glob("*-phases.toml"))
    components.download(
        "An example to start from", example.read_bytes, "lesson.toml", "example lesson"
    )
