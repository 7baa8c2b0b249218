"""Answer sheets as rows of a table. Every challenge is checked again, from its view alone."""

from collections.abc import Mapping
from dataclasses import replace
from typing import TypeAlias

from qviz.errors import QvizError
from qviz.lessons.lesson import Lesson
from qviz.lessons.quantities import Scene
from qviz.lessons.sheet import Sheet, Work, lesson_key
from qviz.workspace import link
from qviz.workspace.view import LessonPlace

Row: TypeAlias = dict[str, str | int]


def mark(sheet: Sheet, lessons: Mapping[LessonPlace, Lesson], address: str) -> Row:
    """Any sheet gives the same columns. Links lead to the app at `address`."""
    unmarked = dict(sheet.lessons)
    found = {p: unmarked.pop(lesson_key(p, each), None) for p, each in lessons.items()}
    row, notes, solved = Row(), list[str](), 0
    for place, lesson in lessons.items():
        work = found[place] or _under_other_goals(place, lesson, unmarked)
        passed, outcome, packed = _challenge(work, place, lesson)
        solved += passed
        right = sum(
            work.predictions.get(step.name) == step.choices[step.answer] for step in lesson.steps
        )
        cells: Row = {
            "challenge": outcome,
            "link": f"{address.rstrip('/')}/?{link.PARAMETER}={packed}" if packed else "",
            f"predictions right, of {len(lesson.steps)}": right if work.predictions else "",
        }
        answers = dict(work.answers)
        for number, step in enumerate(lesson.steps, 1):
            if step.write:
                cells[f"answer to step {number}"] = answers.pop(step.name, "")
        row |= {f"{lesson.title}: {heading}": cell for heading, cell in cells.items()}
        notes += [f"Answer to “{name}”, no longer asked: {text}" for name, text in answers.items()]
    others = (work.title for work in unmarked.values() if work.source)
    notes += [f"Not marked without its file: {title}" for title in others]
    return {"name": sheet.name, "challenges solved": solved, **row, "notes": "\n".join(notes)}


def _under_other_goals(place: LessonPlace, lesson: Lesson, unmarked: dict[str, Work]) -> Work:
    """The work on a file whose challenge the lecturer has changed since."""
    for key, work in unmarked.items():
        if place.source and work.title == lesson.title:
            return unmarked.pop(key)
    return Work()


def _challenge(work: Work, place: LessonPlace, lesson: Lesson) -> tuple[bool, str, str | None]:
    """Whether it is solved, that in words, and a link that opens the solution with its verdict."""
    if not work.solution:
        return False, "", None
    try:
        view = link.from_link(work.solution)
        verdict = lesson.challenge.check(Scene(view))
    except QvizError as error:
        return False, f"not solved: {error}", None
    in_lesson = replace(view, lesson=place._replace(step=len(lesson.steps)))
    packed = link.to_link(in_lesson) or link.to_link(view)
    if not verdict.passed:
        outcome = f"not solved: {' '.join(verdict.lines)}"
    else:
        outcome = "solved after seeing ours" if work.saw_solution else "solved"
    if not packed:
        outcome += " (too long for a link; open the sheet on the Lessons page)"
    return verdict.passed, outcome, packed
