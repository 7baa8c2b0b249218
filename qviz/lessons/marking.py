"""Answer sheets as rows of a table. Every challenge is checked again, from its view alone."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from typing import TypeAlias

from qviz.errors import QvizError
from qviz.lessons.challenge import Verdict
from qviz.lessons.lesson import Lesson, Step, lesson_at
from qviz.lessons.quantities import Scene
from qviz.lessons.sheet import Sheet, Work, folded, joined, shared, spelt
from qviz.workspace import link
from qviz.workspace.view import LessonPlace

Row: TypeAlias = dict[str, str | int]


def mark(sheet: Sheet, lessons: Mapping[LessonPlace, Lesson], address: str) -> Row:
    """Any sheet gives the same columns. Links lead to the app at `address`."""
    found = {place: sheet.versions(place, lesson.title) for place, lesson in lessons.items()}
    claimed = {key for versions in found.values() for key in versions}
    others = [
        work
        for key, work in sheet.lessons.items()
        if key not in claimed and work.source and not work.is_empty
    ]
    row, notes, solved = Row(), list[str](), 0
    for place, lesson in lessons.items():
        works = [work for work in found[place].values() if not work.is_empty]
        if place.source:
            more = [work for work in others if _is_changed_from(work, place, lesson, works)]
            others = [work for work in others if work not in more]
            notes += [f"Work on “{work.title}” counts for “{lesson.title}”." for work in more]
            # An older sheet can have a prediction in each version; that with today's goals counts.
            works = sorted([*works, *more], key=lambda w: not shared(w.source, place.source).goals)
        passed, outcome, packed = _challenge(works, place, notes)
        solved += passed
        cells: Row = {
            "challenge": outcome,
            "link": f"{address.rstrip('/')}/?{link.PARAMETER}={packed}" if packed else "",
            f"predictions right, of {len(lesson.steps)}": _predictions(works, lesson, notes),
            **_answers(works, lesson, notes),
        }
        row |= {f"{lesson.title}: {heading}": cell for heading, cell in cells.items()}
    notes += [f"Not marked without its file: {work.title}" for work in others]
    lines = "\n".join(dict.fromkeys(notes))
    return {"name": sheet.name, "challenges solved": solved, **row, "notes": lines}


def _as_seen(work: Work) -> Lesson | None:
    """The version of the lesson's file that the student worked on."""
    try:
        return lesson_at(work.place) if work.source else None
    except QvizError:
        return None


def _is_changed_from(work: Work, place: LessonPlace, lesson: Lesson, found: list[Work]) -> bool:
    """Whether the lecturer has given it another title, or has changed nearly all else."""
    goals, question = shared(work.source, place.source)
    is_retitled = question and (goals or work.file == place.name)
    is_akin = folded(work.title) == folded(lesson.title) or (goals and work.file == place.name)
    return is_retitled or (is_akin and not found)


def _predictions(works: Sequence[Work], lesson: Lesson, notes: list[str]) -> int | str:
    """How many first predictions were right; blank if none was made."""
    right = dict[str, bool]()
    for work in works:
        for name, choice in work.predictions.items():
            step = _step_for(name, work, lesson)
            if step is None:
                notes.append(f"Prediction at “{name}”, no longer asked: {choice}")
            elif step.name not in right:
                right[step.name] = _is_right(choice, name, work, step, notes)
            elif _is_right(choice, name, work, step, []) != right[step.name]:
                notes.append(f"Prediction at “{name}” in another version, not counted: {choice}")
    return sum(right.values()) if any(work.predictions for work in works) else ""


def _step_called(name: str, lesson: Lesson | None) -> Step | None:
    steps = {step.name: step for step in lesson.steps} if lesson else {}
    return steps[found] if (found := spelt(name, steps)) is not None else None


def _step_for(name: str, work: Work, lesson: Lesson) -> Step | None:
    """The step of that name, or else the one that has a new title and the same question."""
    if step := _step_called(name, lesson):
        return step
    seen = _as_seen(work)
    asked = _step_called(name, seen)
    new = (step for step in lesson.steps if not _step_called(step.name, seen))
    same = [step for step in new if asked and step.question == asked.question]
    return same[0] if len(same) == 1 else None


def name_in(entries: Iterable[str], work: Work, step: Step, lesson: Lesson) -> str | None:
    """The name that a step has among a work's predictions or answers, if it is there."""
    found = ((name, _step_for(name, work, lesson)) for name in entries)
    return next((name for name, each in found if each and each.name == step.name), None)


def _is_right(choice: str, name: str, work: Work, step: Step, notes: list[str]) -> bool:
    """A choice that has been reworded counts as it did when it was made."""
    right = step.choices[step.answer]
    if (offered := spelt(choice, step.choices)) is not None:
        return offered == right
    asked = _step_called(name, _as_seen(work))
    if asked and choice in asked.choices:
        # The old key holds unless it is still on offer, and now wrong: it was corrected.
        key = asked.choices[asked.answer]
        reworded = [each for each in asked.choices if spelt(each, step.choices) is None]
        is_meant = choice == key if key in reworded else reworded == [choice]
        is_right = is_meant and spelt(right, asked.choices) is None
        outcome = f"counted as {'right' if is_right else 'wrong'}"
    else:
        is_right, outcome = False, f"not counted; compare it with the answer, “{right}”"
    notes.append(f"Prediction at “{name}”: “{choice}” is no longer a choice, and is {outcome}.")
    return is_right


def _answers(works: Sequence[Work], lesson: Lesson, notes: list[str]) -> dict[str, str]:
    texts = {step.name: "" for step in lesson.steps if step.write}
    for work in works:
        for name, text in work.answers.items():
            if (step := _step_for(name, work, lesson)) and step.write:
                texts[step.name] = joined(texts[step.name], text)
            elif text.strip():
                notes.append(f"Answer to “{name}”, no longer asked: {text}")
    numbered = enumerate(lesson.steps, 1)
    return {f"answer to step {number}": texts[step.name] for number, step in numbered if step.write}


def has_done(works: Sequence[Work], step: Step, lesson: Lesson) -> bool:
    answers = (w.answers[name] for w in works if (name := name_in(w.answers, w, step, lesson)))
    has_written = not step.write or any(map(str.strip, answers))
    return has_written and any(name_in(work.predictions, work, step, lesson) for work in works)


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


def best_solved(works: Iterable[Work], place: LessonPlace) -> Work | None:
    """The work whose solution passes, unaided if there is one; or else the last that has any."""
    solved = reversed([work for work in works if work.solution])
    return max(solved, key=lambda work: (_passes(work, place), not work.saw_solution), default=None)


def has_solved(works: Iterable[Work], place: LessonPlace) -> bool:
    return any(_passes(work, place) for work in works)


def _challenge(
    works: Sequence[Work], place: LessonPlace, notes: list[str]
) -> tuple[bool, str, str | None]:
    """Whether it is solved, that in words, and a link that opens the solution with its verdict."""
    if not (work := best_solved(works, place)):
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
