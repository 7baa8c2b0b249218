"""Observe a word's neighbours one by one, and watch its state change."""

import contextlib
import itertools
import math
from functools import partial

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
from qviz.ui.words.advice import findings
from qviz.ui.words.compare.network import worth_showing
from qviz.workspace.options import Observation
from qviz.workspace.suggestions import is_large
from qviz.workspace.workspace import Workspace

STEPS = "measure.steps"
MAX_STEPS = 12
_OUTCOMES_SHOWN = 4
_NEAREST = 5
_WITHOUT_OVERLAP = "An [[empty slot]] gives every word of V a small share."
_WITH_OVERLAP = (
    "At [[λ]] above 0 the outcomes [[overlap]], so they need not add up to 1, and any word with a "
    "vector can be observed. It may take a second slot, or a lower λ, to settle the sense."
)


def show(workspace: Workspace) -> None:
    prose.say(
        "Out of context a word holds all its [[usage|usages]] at once. To [[measurement|measure]] "
        "it is to ask which neighbour stands in one [[slot]]: the answer comes by chance, and "
        "only what fits it survives. **Click a neighbour to observe it;** further clicks add to it."
    )
    source = common.source(workspace)
    model = source.model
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
        _show_chain(workspace, title, asked, chances, explanation)
        components.picture(bars(panels, subject, width=300), "outcomes", on_pick=pick)
    prose.aside(
        "Bars are the probabilities now; dashed outlines, before the last observation. Notice that "
        "observing one slot moves the *other* slots too. "
        + (_WITH_OVERLAP if model.overlap else _WITHOUT_OVERLAP)
    )
    with components.figure("observe").container(horizontal=True, vertical_alignment="bottom"):
        slot = common.cluster_choice("Any other: in the cluster", "measure.cluster", model, 0)
        word = common.outcome_choice("the word", "measure.word", model, model.vocabulary[0])
        st.button("Observe", key="observe", on_click=session.attempt(observe, slot, word))
    with st.container():
        if goes_by_sense(model, rho.word):
            common.sense_count(source, rho.word)
            senses = common.sense_panel(model, before, after)
            with components.figure("senses"):
                components.picture(bars([senses], "Its senses", width=640), "sense shares")
    _show_states(source, done, before, after)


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
                "press Start again to ask afresh."
                if rho.measure(*step).state
                else result.explanation
            )
            return states, chances, f"“{step.word}” cannot be observed. {cause}"
        states.append(result.state)
        chances.append(result.probability)
    return states, chances, ""


def _show_chain(
    workspace: Workspace,
    word: str,
    asked: list[Observation],
    chances: list[float],
    explanation: str,
) -> None:
    told = ", then ".join(
        f"{step.cluster} = {step.word} (probability {notation.exact_and_decimal(chance)})"
        for step, chance in zip(asked, chances, strict=False)
    )
    if len(chances) > 1:
        told += f"; all together {notation.exact_and_decimal(math.prod(chances))}"
    but_last = asked[: len(chances) - (not explanation)]
    with st.container(horizontal=True, vertical_alignment="center"):
        prose.heading("{word}: {told}", level=3, word=word, told=told or "nothing observed yet")
        for label, steps in (("Drop the last", but_last), ("Start again", [])):
            action = session.attempt(workspace.set_option, STEPS, steps)
            st.button(label, key=f"measure {label}", disabled=not asked, on_click=action)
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
    note = " (need not add up to 1)" if model.overlap else ""
    return Panel(f"{slot + 1} {name}{note}", rows, slot)


def _show_states(source: Source, done: list[Observation], before: Density, after: Density) -> None:
    model = source.model
    states = (
        {"before": (before, done[:-1]), "after": (after, done)} if done else {"now": (after, [])}
    )
    *columns, last = st.columns([*[5] * len(states), 4], gap="medium")
    for column, (name, (state, steps)) in zip(columns, states.items(), strict=True):
        with column, components.figure("states", name):
            title = f"ρ of {state.word} {name}"
            if source.borrowed:
                common.show_matrix(source, state, f"state {name}", title)
            else:
                live.show_matrices(f"state {name}", matrix.of_measured(model, state, steps, title))
            if state.has_quick_spectrum:
                prose.aside("[[Entropy]]: {bits}", bits=common.bits(state.entropy))
            else:
                prose.aside("[[Entropy]]: left out (too many usages)")
    with last:
        with components.figure("similarity"):
            _show_similarity(source, [state for state, _ in states.values()])
        prose.say("**Nearest words**, by [[likeness]]")
        if is_large(model) and not controls.switch("Search (slow)", "measure.nearest"):
            return

        def search(state: Density) -> tuple[list[tuple[str, float]], str]:
            near = model.nearest_to(state, _NEAREST)
            return worth_showing(model, state, near), near.caveat

        found, caveats = {}, {}
        for name, (state, steps) in states.items():
            key = ("nearest to", state.word, *steps)
            found[name], caveats[name] = common.computed(source, key, partial(search, state))
        cells = [[f"{w} {score:.2g}" for w, score in each] or ["none"] for each in found.values()]
        rows = itertools.zip_longest(*cells, fillvalue="")
        prose.table([name.capitalize() for name in found], rows)
        prose.aside(
            "Rows of ρ that disagree with an observation fade or vanish, and with them the likeness "
            "to words of the other senses. Normalising divides out [[purity]], which observing "
            "changes, so a score here can fall while the trace rises."
        )
        if caveat := next(filter(None, caveats.values()), ""):
            prose.aside("{caveat}", caveat=caveat)
        findings.show_words_searched(source.workspace)


def _show_similarity(source: Source, states: list[Density]) -> None:
    other = source.workspace.words()[1]
    with contextlib.suppress(QvizError):  # the other word may have no state
        sigma = source.model.density(other)
        values = " → ".join(brief(state.similarity(sigma)) for state in states)
        prose.say("**Similarity to {other}**, by [[trace]]: {values}", other=other, values=values)
