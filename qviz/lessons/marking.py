"""Answer sheets as rows of a table. Every challenge is checked again, from its view alone."""

import tomllib
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import cache, lru_cache
from pathlib import Path
from typing import TypeAlias

from qviz.errors import QvizError
from qviz.lessons.challenge import Verdict
from qviz.lessons.lesson import Lesson, Step, lesson_at
from qviz.lessons.matching import Entry, entries
from qviz.lessons.outline import folded, outline
from qviz.lessons.quantities import Scene
from qviz.lessons.sheet import Sheet, Work, joined, spelt
from qviz.workspace import link
from qviz.workspace.view import LessonPlace

Row: TypeAlias = dict[str, str | int]


def mark(sheet: Sheet, lessons: Mapping[LessonPlace, Lesson], address: str) -> Row:
    """Any sheet gives the same columns. Links lead to the app at `address`."""
    row, notes, solved = Row(), list[str](), 0
    unmarked = {key: work for key, work in sheet.lessons.items() if work.source}
    for place, lesson in lessons.items():
        works = sheet.versions(place, lesson.title)
        for key, work in works.items():
            unmarked.pop(key, None)
            if work.source and not work.is_empty and folded(work.title) != folded(lesson.title):
                notes.append(f"Work on “{work.title}” counts for “{lesson.title}”.")
        passed, outcome, packed = _challenge(works.values(), place, notes)
        solved += passed
        right = _predictions(entries(works, place, "predictions"), notes)
        cells: Row = {
            "challenge": outcome,
            "link": f"{address.rstrip('/')}/?{link.PARAMETER}={packed}" if packed else "",
            f"predictions right, of {len(lesson.steps)}": right,
            **_answers(entries(works, place, "answers"), lesson, notes),
        }
        row |= {f"{lesson.title}: {heading}": cell for heading, cell in cells.items()}
    notes += [
        f"Not marked without its file: {w.title}" for w in unmarked.values() if not w.is_empty
    ]
    lines = "\n".join(dict.fromkeys(notes))
    return {"name": sheet.name, "challenges solved": solved, **row, "notes": lines}


def _as_seen(work: Work) -> Lesson | None:
    """The version of the lesson's file that the student worked on, if it still opens."""
    try:
        return lesson_at(work.place) if work.source else None
    except QvizError:
        return None


def _asked(entry: Entry) -> Step | None:
    seen = _as_seen(entry.work)
    return next((step for step in seen.steps if step.name == entry.name), None) if seen else None


def _where(entry: Entry) -> str:
    question = outline(entry.work.source).questions.get(entry.name)
    return f"“{question.step['question'].strip() if question else entry.name}”"


def _unmatched(what: str, entry: Entry) -> str:
    return (
        f"Not marked: no step can be matched with the one that asked {_where(entry)}. "
        f"The {what} was: {entry.text}"
    )


def _predictions(predictions: list[Entry], notes: list[str]) -> int | str:
    """How many first predictions were right; blank if there is none to mark."""
    right = dict[str, bool]()
    for entry in predictions:
        if not (step := entry.step):
            notes.append(_unmatched("prediction", entry))
        elif step.name not in right:
            right[step.name] = _is_right(entry, step, notes)
        elif _is_right(entry, step, []) != right[step.name]:
            notes.append(f"A later prediction for {_where(entry)} is not counted: {entry.text}")
    return sum(right.values()) if right else ""


@cache
def _built_in_right_choices() -> dict[str, dict[str, list[str]]]:
    return tomllib.loads(Path(__file__).with_name("right_choices.toml").read_text(encoding="utf-8"))


def _is_right(entry: Entry, step: Step, notes: list[str]) -> bool:
    """A choice that has been reworded counts as it did when it was made."""
    choice, right = entry.text, step.choices[step.answer]
    if (offered := spelt(choice, step.choices)) is not None:
        return offered == right
    if not entry.work.source:
        return choice in _built_in_right_choices().get(entry.key, {}).get(entry.name, [])
    if (asked := _asked(entry)) and choice in asked.choices:
        # The old key holds unless it is still on offer, and now wrong: it was corrected.
        key = asked.choices[asked.answer]
        reworded = [each for each in asked.choices if spelt(each, step.choices) is None]
        is_meant = choice == key if key in reworded else reworded == [choice]
        is_right = is_meant and spelt(right, asked.choices) is None
        outcome = f"counted as {'right' if is_right else 'wrong'}"
    else:
        is_right, outcome = False, f"not counted; compare it with the answer, “{right}”"
    notes.append(f"For {_where(entry)}, “{choice}” is no longer a choice, and is {outcome}.")
    return is_right


def _answers(answers: list[Entry], lesson: Lesson, notes: list[str]) -> dict[str, str]:
    numbered = enumerate(lesson.steps, 1)
    headings = {step.name: f"answer to step {number}" for number, step in numbered if step.write}
    cells = dict.fromkeys(headings.values(), "")
    for entry in (each for each in answers if each.text.strip()):
        if not (entry.step and entry.step.write):
            notes.append(_unmatched("written answer", entry))
            continue
        heading, asked = headings[entry.step.name], _asked(entry)
        cells[heading] = joined(cells[heading], entry.text)
        if asked and asked.write and folded(asked.write) != folded(entry.step.write):
            notes.append(f"The {heading} may be to what the step asked before: {asked.write}")
    return cells


def _verdict(place: LessonPlace, solution: str) -> Verdict:
    """The verdict of the lesson's challenge on a packed view."""
    return _checked(place._replace(step=0), solution)


@lru_cache(maxsize=256)
def _checked(place: LessonPlace, solution: str) -> Verdict:
    try:
        return lesson_at(place).challenge.check(Scene(link.from_link(solution)))
    except QvizError as error:
        return Verdict(False, [str(error)])


def solution_of(work: Work, place: LessonPlace) -> str:
    """Its packed view; or, if only that passes, the same changes to today's start."""
    if work.source != place.source and not _verdict(place, work.solution).passed:
        with suppress(QvizError):
            today, seen = lesson_at(place).challenge, lesson_at(work.place).challenge
            replayed = link.packed(today.replayed(link.from_link(work.solution), seen))
            if replayed and _verdict(place, replayed).passed:
                return replayed
    return work.solution


def _passes(work: Work, place: LessonPlace) -> bool:
    return bool(work.solution) and _verdict(place, solution_of(work, place)).passed


def first_solved(works: Iterable[Work], place: LessonPlace) -> Work | None:
    """The first work whose solution passes; or else the last that has any."""
    solved = [work for work in works if work.solution]
    return next((work for work in solved if _passes(work, place)), solved[-1] if solved else None)


def has_solved(works: Iterable[Work], place: LessonPlace) -> bool:
    return any(_passes(work, place) for work in works)


def _challenge(
    works: Iterable[Work], place: LessonPlace, notes: list[str]
) -> tuple[bool, str, str | None]:
    """Whether it is solved, that in words, and a link that opens the solution with its verdict."""
    if not (work := first_solved(works, place)):
        return False, "", None
    solution = solution_of(work, place)
    verdict, today, seen = _verdict(place, solution), lesson_at(place), _as_seen(work)
    if seen and seen.challenge.view != today.challenge.view:
        notes.append(f"The challenge of “{today.title}” had another start when it was solved.")
    if not verdict.passed:
        outcome = f"not solved: {' '.join(verdict.lines)}"
    else:
        outcome = "solved after seeing ours" if work.saw_solution else "solved"
    try:
        view = link.from_link(solution)
    except QvizError:
        return False, outcome, None
    in_lesson = replace(view, lesson=place._replace(step=len(today.steps)))
    packed = link.to_link(in_lesson) or link.to_link(view)
    if not packed:
        outcome += " (too long for a link; open the sheet on the Lessons page)"
    return verdict.passed, outcome, packed
