"""Observe a word's neighbours one by one, and watch its state change."""

import contextlib
import math

import numpy as np
import streamlit as st

from qviz.engine import Density, WordModel, heaviest, notation
from qviz.errors import QvizError
from qviz.ui.drawing import matrix
from qviz.ui.drawing.bars import Bar, Panel, bars, brief
from qviz.ui.drawing.usages import goes_by_sense
from qviz.ui.people.questions import likeliest_neighbours
from qviz.ui.shell import components, controls, live, prose, session
from qviz.ui.shell.examples import Source
from qviz.ui.words import common
from qviz.workspace.options import Observation

STEPS = "measure.steps"
MAX_STEPS = 12
_OUTCOMES_SHOWN = 4

TAB = "Observe a neighbour"
HEADING = "What does one neighbour tell us?"
INTRODUCTION = (
    "On its own, a word holds all its [[usage|usages]] at once. To [[measurement|measure]] it is "
    "to ask which neighbour stands in one [[slot]]. Only the usages that fit the answer remain. "
    "**Click a neighbour to observe it.**"
)
_WITHOUT_OVERLAP = "An [[empty slot]] gives every word of the vocabulary a small share."
_WITH_OVERLAP = (
    "At [[λ]] above 0, similar words [[overlap]], so the bars of one slot can total more than 1. "
    "It may take a second observation, or a lower λ, to settle the sense."
)


def show(source: Source) -> None:
    workspace, model = session.workspace(), source.model
    rho = model.density(source.workspace.words()[0])
    asked = _steps(controls.option(STEPS, [_first_step(rho, model)]), model)
    states, chances, explanation = common.computed(
        source, ("chain", rho.word, *asked), lambda: _chain(rho, asked)
    )
    done = asked[: len(chances)]

    # The page opens on an example, which the visitor's first observation replaces.
    is_example = STEPS not in workspace.view.options

    def observe(slot: int, word: str) -> None:
        earlier = [] if is_example else done[: MAX_STEPS - 1]
        workspace.set_option(STEPS, [*earlier, Observation(model.clusters[slot].name, word)])
        if not source.borrowed:
            workspace.change(words_chosen=True)  # or the next keystroke could take the word away

    def pick(bar: str) -> None:
        slot, _, word = bar.partition(" ")
        observe(int(slot), word)

    before, after = states[-2:] if done else (rho, rho)
    panels = [_panel(model, before, after, slot) for slot in range(len(model.clusters))]
    subject = f"The probability of each neighbour of {rho.word}"
    with components.figure("outcomes"):
        title = f"For example, {rho.word}" if is_example else rho.word
        _show_chain(title, asked, chances, explanation)
        components.picture(bars(panels, subject, width=300), "outcomes", on_pick=pick)
    prose.aside(
        "The bars show the probabilities now, and the dashed outlines show them before the last "
        "observation. Notice that observing one slot changes the *other* slots too. "
        + (_WITH_OVERLAP if model.overlap else _WITHOUT_OVERLAP)
    )
    with components.figure("similarity"):
        _show_numbers(source, [before, after] if done else [rho])
    with components.figure("senses"):
        if goes_by_sense(model, rho.word):
            common.sense_count(source, rho.word)
            senses = common.sense_panel(model, before, after)
            components.picture(bars([senses], "Its senses", width=640), "sense shares")
    is_typed = any(key in workspace.view.options for key in ("measure.cluster", "measure.word"))
    if place := common.fold("Observe a word that has no bar", "measure.other", is_open=is_typed):
        with (
            place,
            components.figure("observe"),
            st.container(horizontal=True, vertical_alignment="bottom"),
        ):
            slot = common.cluster_choice("In the slot", "measure.cluster", model, 0)
            word = common.outcome_choice("the word", "measure.word", model, model.vocabulary[0])
            st.button("Observe", key="observe", on_click=session.attempt(observe, slot, word))
    if place := common.fold("What happens to the matrix?", "measure.states"):
        shown = {"before": before, "after": after} if done else {"now": rho}
        with place, components.figure("states"):
            cells = [
                matrix.of_state(state, f"ρ of {rho.word} {when}", source.dialled_model)
                for when, state in shown.items()
            ]
            live.show_matrices("states", *cells)
            prose.aside("The rows that disagree with an observation shrink or vanish.")


def _first_step(rho: Density, model: WordModel) -> Observation:
    """The likeliest neighbour in the first cluster that has a choice of them."""
    slot = int(
        np.argmax([min(len(rho.neighbours(slot)), 2) for slot in range(len(model.clusters))])
    )
    return Observation(model.clusters[slot].name, likeliest_neighbours(rho, slot)[0])


def _steps(steps: list[Observation], model: WordModel) -> list[Observation]:
    """The steps that this model has the clusters and the words for."""
    names = [cluster.name for cluster in model.clusters]
    steps = [step for step in steps if step.cluster in names][:MAX_STEPS]
    return [step for step in steps if common.is_observable(model, step.word)]


def _chain(rho: Density, steps: list[Observation]) -> tuple[list[Density], list[float], str]:
    """ρ and each later state, each step's probability, and why the chain ends early, if it does."""
    states, chances = [rho], list[float]()
    for step in steps:
        result = states[-1].measure(*step)
        if result.state is None:
            cause = (
                "It disagrees with what you have observed already, so its probability is 0; "
                "press Start again to observe it on its own."
                if rho.measure(*step).state
                else result.explanation
            )
            return states, chances, f"“{step.word}” cannot be observed. {cause}"
        states.append(result.state)
        chances.append(result.probability)
    return states, chances, ""


def _show_chain(
    word: str, asked: list[Observation], chances: list[float], explanation: str
) -> None:
    told = ", then ".join(
        f"{step.cluster} = {step.word} (probability {notation.exact_and_decimal(chance)})"
        for step, chance in zip(asked, chances, strict=False)
    )
    if len(chances) > 1:
        told += f"; all together {notation.exact_and_decimal(math.prod(chances))}"
    with st.container(horizontal=True, vertical_alignment="center"):
        prose.heading("{word}: {told}", level=3, word=word, told=told or "nothing observed yet")
        clear = session.attempt(session.workspace().set_option, STEPS, [])
        st.button("Start again", key="measure again", disabled=not asked, on_click=clear)
    with st.empty():
        if explanation:
            prose.finding(explanation)


def _panel(model: WordModel, before: Density, after: Density, slot: int) -> Panel:
    name, old, new = model.clusters[slot].name, before.outcomes(slot), after.outcomes(slot)
    seen = list(dict.fromkeys(before.neighbours(slot) + after.neighbours(slot)))
    chances = np.array([max(old.get(word, 0.0), new.get(word, 0.0)) for word in seen])
    shown = [seen[at] for at in heaviest(chances, _OUTCOMES_SHOWN)]
    rows = [Bar(word, new.get(word, 0.0), old.get(word, 0.0), f"{slot} {word}") for word in shown]
    now, then = (sum(p for word, p in each.items() if word not in shown) for each in (new, old))
    if (now or then) and not model.overlap:  # outcomes that overlap do not add up
        rows.append(Bar("all others" if rows else "any word", now, then, faint=True))
    return Panel(f"{slot + 1} {name}", rows, slot)


def _show_numbers(source: Source, states: list[Density]) -> None:
    other = source.workspace.words()[1]
    with contextlib.suppress(QvizError):  # the other word may have no state
        sigma = source.model.density(other)
        values = " → ".join(brief(state.similarity(sigma)) for state in states)
        prose.say("**Similarity to {other}**, by [[trace]]: {values}", other=other, values=values)
    if all(state.has_quick_spectrum for state in states):
        values = " → ".join(common.bits(state.entropy) for state in states)
        prose.say("**[[Entropy]]**, or how unsure the usage is: {values}", values=values)
