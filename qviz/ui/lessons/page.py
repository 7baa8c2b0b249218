"""The list of lessons, and a way to open one's own."""

from dataclasses import replace

import streamlit as st

from qviz.corpus.formats.files import decode
from qviz.errors import QvizError
from qviz.lessons import marking, matching
from qviz.lessons.lesson import FOLDER, course, lesson_at
from qviz.ui.lessons import homework, tutor
from qviz.ui.shell import components, prose, session, uploads
from qviz.workspace.link import from_link
from qviz.workspace.view import LessonPlace
from qviz.workspace.workspace import Workspace


def show(workspace: Workspace) -> None:
    prose.heading("Lessons")
    prose.say(
        "Each takes five to ten minutes, and needs neither physics nor linguistics. A lesson "
        "sets up the pictures for you, step by step: predict, try, then read why. "
        "Your own text comes back when you leave."
    )
    sheet = homework.sheet_of(workspace)
    for number, (name, table) in enumerate(course().items(), 1):
        if number % 3 == 1:
            columns = iter(st.columns(3))
        with next(columns).container(
            border=True, height="stretch", vertical_alignment="distribute"
        ):
            prose.heading("{n}. {title}", level=3, n=number, title=table.get("title", str))
            prose.aside(table.get("summary", str))
            place = LessonPlace(name, "", 0)
            if name in sheet.lessons:
                _show_progress(workspace, place, f"lesson {number}", name)
            else:
                st.button(
                    f"Start lesson {number}",
                    type="primary" if number == 1 else "secondary",
                    on_click=session.attempt(tutor.go_to, workspace, place),
                )
    for key, work in sheet.lessons.items():
        if not work.source or [key, *sheet.versions(work.place, work.title)][-1] != key:
            continue  # a file has one card, for the version that was last opened
        with st.container(border=True):
            prose.heading("{title}", level=3, title=work.title)
            try:
                if summary := lesson_at(work.place).summary:
                    prose.aside(summary)
                _show_progress(workspace, work.place, "this lesson", key)
            except QvizError as error:
                prose.problem(str(error))
    homework.show_sheet(workspace)
    _offer_upload(workspace)


def _show_progress(workspace: Workspace, place: LessonPlace, label: str, key: str) -> None:
    """Ticks, and buttons that lead to the start, to what is left to do, and to the solution."""
    lesson, works = lesson_at(place), homework.versions(workspace, place)
    steps, solved = lesson.steps, marking.first_solved(works.values(), place)
    solution = marking.solution_of(solved, place) if solved else ""
    done = [*matching.steps_done(works, place), marking.has_solved(works.values(), place)]
    names = [*(f"step\u00a0{n}" for n, _ in enumerate(steps, 1)), "challenge"]
    ticks = (f"**✓\u00a0{n}**" if ok else f"○\u00a0{n}" for n, ok in zip(names, done, strict=True))
    prose.aside("\u2003".join(ticks))
    if any(not entry.step for entry in matching.entries(works, place, "predictions")):
        prose.aside(
            "This lesson has changed, and some of your work is on questions that it no longer has. "
            "That work is still in your answer sheet, but it is not marked."
        )

    def open_solution() -> None:
        workspace.view = replace(from_link(solution), lesson=place._replace(step=len(steps)))

    with st.container(horizontal=True, gap="xsmall"):
        begin = session.attempt(tutor.go_to, workspace, place)
        st.button(f"Start {label}", key=f"start {key}", on_click=begin)
        if not all(done) and done[0]:
            resume = session.attempt(tutor.go_to, workspace, place._replace(step=done.index(False)))
            st.button("Carry on", key=f"carry on {key}", type="primary", on_click=resume)
        if solution:
            st.button("Your solution", key=f"solved {key}", on_click=session.attempt(open_solution))


def _offer_upload(workspace: Workspace) -> None:
    def take(name: str, data: bytes) -> None:
        tutor.go_to(workspace, LessonPlace(name, decode(data, name), 0))

    prose.heading("A lesson of your own")
    prose.say(
        "A lesson is a plain text file: start from one of ours, or from `docs/teaching.md`. "
        "Once it is open, the address bar is a link to it."
    )
    label = "Open a lesson (.toml)"
    uploads.offer(label, take, place="lesson file", megabytes=1, within=st.container())
    session.show_problem("lesson file")
    example = next(FOLDER.glob("*-phases.toml"))
    components.download(
        "An example to start from", example.read_bytes, "lesson.toml", "example lesson"
    )
