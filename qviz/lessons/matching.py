"""Matches a student's work to today's steps, for `qviz mark` and for the student's own pages.

A lecturer may edit a lesson file after students have worked on it. Titles and positions then say
nothing about which step is which, so a step is recognised by its question.
"""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from qviz.lessons.lesson import Step, lesson_at
from qviz.lessons.outline import outline, same_step
from qviz.lessons.sheet import Work
from qviz.workspace.view import LessonPlace

Kind = Literal["predictions", "answers"]


class Entry(NamedTuple):
    """A prediction or a written answer in a sheet."""

    key: str  # of its work in the sheet
    work: Work
    name: str  # of its step in that work
    text: str
    step: Step | None  # that step in today's lesson, if that is certain


def entries(works: Mapping[str, Work], place: LessonPlace, kind: Kind) -> list[Entry]:
    """The predictions or answers in every version of a lesson, in the sheet's order."""
    steps = {step.name: step for step in lesson_at(place).steps}
    found = []
    for key, work in works.items():
        for name, text in getattr(work, kind).items():
            today = name  # a built-in step keeps its name however it is reworded
            if place.source:
                today = same_step(name, outline(work.source), outline(place.source))
            found.append(Entry(key, work, name, text, steps.get(today)))
    return found


def steps_done(works: Mapping[str, Work], place: LessonPlace) -> list[bool]:
    """For each step, whether it has a prediction, and a written answer if it asks for one."""
    predicted = {each.step.name for each in entries(works, place, "predictions") if each.step}
    answers = entries(works, place, "answers")
    written = {each.step.name for each in answers if each.step and each.text.strip()}
    return [
        step.name in predicted and (step.name in written or not step.write)
        for step in lesson_at(place).steps
    ]
