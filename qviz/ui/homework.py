"""The answer sheet in the app: filled in during lessons, and handed in from the Lessons page."""

import json
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

import streamlit as st

from qviz.lessons.lesson import Lesson, Step
from qviz.lessons.sheet import MAX_MEGABYTES, Sheet, Work, lesson_key, read_sheet, write_sheet
from qviz.ui import components, controls, prose, session, uploads
from qviz.workspace import link, options
from qviz.workspace.view import LessonPlace
from qviz.workspace.workspace import Workspace

_KEY = "answer sheet"
_TYPING_PAUSE_MS = 500
_MAX_SOLUTION_CHARACTERS = 100_000  # packed


def sheet_of(workspace: Workspace) -> Sheet:
    return options.read(workspace.kept, _KEY, Sheet, Sheet())


@contextmanager
def _changing(workspace: Workspace) -> Iterator[Sheet]:
    sheet = sheet_of(workspace)
    yield sheet
    workspace.keep(_KEY, sheet)


def follow(
    workspace: Workspace, place: LessonPlace, lesson: Lesson, at: int, *, is_solved: bool
) -> None:
    """Enter what the student has done at this step, and ask for its written answer."""
    key = lesson_key(place, lesson)
    with _changing(workspace) as sheet:
        work = sheet.lessons.setdefault(key, Work())
        work.title = lesson.title
        if place.source:
            work.file, work.source = place.name, place.source
        if at < len(lesson.steps):
            _follow_step(work, key, lesson.steps[at])
        elif is_solved:
            _enter_solution(workspace, work)


def _follow_step(work: Work, key: str, step: Step) -> None:
    guess = controls.option("lesson.guess", -1)
    if guess in range(len(step.choices)) and work.predictions.get(step.name) not in step.choices:
        work.predictions[step.name] = step.choices[guess]  # only the first is a prediction
    if step.write and work.predictions.get(step.name) in step.choices:
        prose.say(f"**Write.** {step.write}")
        field = json.dumps([_KEY, "lessons", key, "answers", step.name])
        components.editable(
            "editor",
            key=f"answer {field.encode().hex()}",
            values={field: work.answers.get(step.name, "")},
            label="Your answer",
            pause=_TYPING_PAUSE_MS,
        )


def _enter_solution(workspace: Workspace, work: Work) -> None:
    if controls.option("lesson.shown", False):
        if work.solution:
            return
        work.saw_solution = True
    view = replace(workspace.view, lesson=None, pairs=None, presenting=False, hidden=())
    packed = link.packed(view)
    if packed and len(packed) <= _MAX_SOLUTION_CHARACTERS:
        work.solution = packed
        prose.aside("It is in your answer sheet, on the Lessons page.")
    else:
        prose.problem("This solution is too long for your answer sheet; use a shorter text.")


def show_sheet(workspace: Workspace) -> None:
    def rename(name: str) -> None:
        with _changing(workspace) as sheet:
            sheet.name = name

    def take(file: str, data: bytes) -> None:
        with _changing(workspace) as sheet:
            sheet.add(read_sheet(data, file))

    prose.heading("Your answer sheet")
    prose.say(
        "This browser keeps your predictions, written answers and solutions. Download them to hand "
        "them in, or to carry on somewhere else."
    )
    name = sheet_of(workspace).name
    with st.container(horizontal=True, vertical_alignment="bottom"):
        controls.bound(st.text_input, "Your name", name, rename, live=True, width=280)
        st.download_button(
            "Download the answer sheet",
            lambda: write_sheet(sheet_of(workspace)),
            "-".join(["answers", *re.findall(r"\w+", name[:60])]) + ".json",
            key="answer sheet",
            on_click="ignore",
            disabled=not name.strip(),
            icon=":material/download:",
        )
        with st.popover("Start a new sheet"):
            prose.say("This erases the name and all the work that this browser keeps.")
            st.button("Erase", on_click=session.attempt(_erase, workspace))
    label = "Carry on from an answer sheet (.json)"
    uploads.offer(label, take, place="sheet", megabytes=MAX_MEGABYTES, within=st.container())
    session.show_problem("sheet")


def _erase(workspace: Workspace) -> None:
    workspace.keep(_KEY, Sheet())
    workspace.change(lesson=None)  # or its prediction or solution would be entered again
