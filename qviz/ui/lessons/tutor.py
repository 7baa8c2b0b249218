"""The lesson in progress, in the sidebar beside the live pictures."""

from dataclasses import replace
from functools import partial

import streamlit as st

from qviz.errors import QvizError
from qviz.lessons.challenge import Challenge
from qviz.lessons.lesson import Lesson, Step, course, lesson_at, pinned
from qviz.lessons.markup import plain
from qviz.lessons.quantities import Scene
from qviz.ui.lessons import focus, homework
from qviz.ui.shell import components, controls, prose, server, session
from qviz.workspace.view import LessonPlace, View
from qviz.workspace.workspace import Workspace


def go_to(workspace: Workspace, place: LessonPlace) -> None:
    lesson = lesson_at(place)
    view = lesson.view_at(place.step)
    if 0 <= place.step < len(lesson.steps):
        view = _for_step(lesson.steps[place.step], view)
    workspace.keep("has begun a lesson", True)
    homework.begin(workspace, place)
    _set_up(workspace, view, place, {})
    if place.step >= len(lesson.steps):
        workspace.set_option(homework.TRYING, True)


def _for_step(step: Step, view: View) -> View:
    """A step that leads to the Real text page takes place in the large corpus, if one is open."""
    served = server.opening()
    if step.then.page in ("results", "try") and served.file and served.file.corpus.built:
        return replace(served, page=view.page, options=view.options)
    return view


def _set_up(
    workspace: Workspace, view: View, place: LessonPlace | None, progress: dict[str, object]
) -> None:
    now = workspace.view
    options = {key: value for key, value in view.options.items() if not key.startswith("lesson.")}
    is_whole = now.option(focus.WHOLE_PAGE, False)
    if progress and is_whole:  # it lasts until the step starts afresh
        options[focus.WHOLE_PAGE] = True
    workspace.view = replace(
        view, lesson=place, options=options | progress, presenting=now.presenting, hidden=now.hidden
    )


def show(workspace: Workspace) -> None:
    place = workspace.view.lesson
    if not place:
        return
    with st.container(key="lesson", border=True):
        try:
            _show(workspace, lesson_at(place), place)
        except QvizError as error:
            prose.problem(str(error))


def _show(workspace: Workspace, lesson: Lesson, place: LessonPlace) -> None:
    count = len(lesson.steps)
    at = min(max(place.step, 0), count)
    prose.aside(
        "{title} · {where}",
        title=lesson.title,
        where=f"step {at + 1} of {count}" if at < count else "challenge",
    )
    start = lesson.view_at(at)
    has_words = start.text and not place.source and workspace.view.page not in ("results", "try")
    if has_words and {*workspace.view.words}.isdisjoint(start.words):
        prose.aside("This step speaks of other words; *Reset* brings them back.")
    for slip in lesson.slips if at == 0 else ():
        prose.problem(slip)
    if at < count:
        is_done = _show_step(workspace, place, lesson.steps[at])
        if is_done or not workspace.view.presenting:  # a projector has room for the task alone
            homework.ask_in_writing(workspace, place, lesson.steps[at])
    else:
        is_done = _show_challenge(workspace, lesson.challenge)
        homework.follow_challenge(workspace, place, is_solved=is_done)

    def move(label: str, target: LessonPlace, primary: bool = False) -> None:
        action = session.attempt(go_to, workspace, target)
        st.button(label, on_click=action, type="primary" if primary else "secondary")

    names = list(course())
    later = names[names.index(place.name) + 1 :] if place.name in names and not place.source else []
    with st.container(horizontal=True, gap="xsmall"):
        if at:
            move("Back", place._replace(step=at - 1))
        move("Reset", place._replace(step=at))
        if at < count:
            move("Next", place._replace(step=at + 1), is_done)
        elif later:
            move("Next lesson", LessonPlace(later[0], "", 0), is_done)
    if focus.asked_for(workspace.view):
        controls.switch("Show the whole page", focus.WHOLE_PAGE)
    if place.source and lesson.unpinned:
        prose.aside(
            "This file lacks the parse of some sentences, so a later parser could change its numbers."
        )
        make = partial(pinned, place.source, place.name)
        components.download_button("Download it with its parses", make, place.name, "pinned")
    progress = {"step": f"{place.name} {at}", "stage": _stage(is_done)}
    components.mount("lesson", key="lesson scroll", data=progress)


def _stage(is_done: bool) -> str:
    """The newest part of the step, for lesson.js to scroll to: "", "task" or "done"."""
    if is_done:
        return "done"
    has_begun = controls.option("lesson.guess", -1) >= 0 or controls.option("lesson.hint", False)
    return "task" if has_begun else ""


def _part(stage: str) -> st.delta_generator.DeltaGenerator:
    return st.container(key=f"stage {stage}", gap="xsmall")


def _show_step(workspace: Workspace, place: LessonPlace, step: Step) -> bool:
    prose.heading(step.title, level=2)
    prose.tell(step.say)
    with _part("question"):
        prose.tell(f"**Predict.** {step.question}")
    guess = controls.option("lesson.guess", -1)
    if guess not in range(len(step.choices)):
        for number, choice in enumerate(step.choices):
            st.button(
                prose.label(choice),
                key=f"choice {number}",
                width="stretch",
                wrap=True,
                on_click=session.attempt(homework.predict, workspace, place, step, number),
            )
        return False
    with _part("task"):
        homework.show_prediction(workspace, place, step, step.choices[guess])
        prose.tell(f"**Try it.** {step.task}")
    if not controls.option("lesson.explained", False):
        with st.container(horizontal=True, gap="xsmall"):
            st.button(
                "Explain",
                type="primary",
                on_click=session.attempt(workspace.set_option, "lesson.explained", True),
            )
            if step.then != step.view:
                then = _for_step(step, step.then)
                do = session.attempt(_set_up, workspace, then, place, {"lesson.guess": guess})
                st.button("Do it for me", on_click=do)
        return False
    with _part("done"):
        right = plain(step.choices[step.answer])
        prose.finding("You were right." if guess == step.answer else f"The answer: {right}")
        prose.tell(step.explain)
    return True


def _show_challenge(workspace: Workspace, challenge: Challenge) -> bool:
    prose.heading("Challenge", level=2)
    with _part("question"):
        prose.tell(challenge.say)
    model = None if workspace.view.is_empty else workspace.model()
    verdict = challenge.check(Scene(workspace.view, model))
    for line in verdict.lines:
        prose.aside("{line}", line=line)
    if verdict.passed:
        with _part("done"):
            prose.finding("Solved.")
            prose.tell(f"**Our solution,** which may differ from yours. {challenge.explain}")
    elif not controls.option("lesson.hint", False):
        st.button(
            "Give me a hint", on_click=session.attempt(workspace.set_option, "lesson.hint", True)
        )
    else:
        with _part("task"):
            prose.tell(f"**Hint.** {challenge.hint}")
        st.button(
            "Show a solution",
            on_click=session.attempt(
                _set_up,
                workspace,
                challenge.solution,
                workspace.view.lesson,
                {"lesson.shown": True, homework.TRYING: True},
            ),
        )
    return verdict.passed
