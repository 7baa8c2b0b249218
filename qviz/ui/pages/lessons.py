"""The list of lessons, and a way to open one's own."""

import streamlit as st

from qviz.corpus.reading import decode
from qviz.lessons.lesson import FOLDER, course
from qviz.ui import components, prose, session, tutor, uploads
from qviz.workspace.view import LessonPlace
from qviz.workspace.workspace import Workspace


def show(workspace: Workspace) -> None:
    prose.heading("Lessons")
    prose.say(
        "Each takes five to ten minutes, and needs neither physics nor linguistics. A lesson "
        "appears in the sidebar and sets up the pictures for you: predict, try, then read why. "
        "Your own text comes back when you leave."
    )
    lessons = list(enumerate(course().items(), 1))
    for start in range(0, len(lessons), 3):
        for column, (number, (name, table)) in zip(
            st.columns(3), lessons[start : start + 3], strict=False
        ):
            with (
                column,
                st.container(border=True, height="stretch", vertical_alignment="distribute"),
            ):
                prose.heading("{n}. {title}", level=3, n=number, title=table.get("title", str))
                prose.aside(table.get("summary", str))
                begin = session.attempt(tutor.go_to, workspace, LessonPlace(name, "", 0))
                st.button(
                    f"Start lesson {number}",
                    type="primary" if number == 1 else "secondary",
                    on_click=begin,
                )
    _offer_upload(workspace)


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
