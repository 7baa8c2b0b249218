"""The same two sentences under four rules, and the workings of the last two."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from qviz.engine.meanings import ROLES, Meanings
from qviz.errors import QvizError
from qviz.ui.drawing.bars import Bar, Panel, bars
from qviz.ui.sentences import pair
from qviz.ui.sentences.rivals import composition, tensors
from qviz.ui.shell import components, controls, examples, prose, session
from qviz.ui.shell.examples import Source
from qviz.workspace.migration import with_rule
from qviz.workspace.workspace import Workspace

_WORKINGS = {"fock": ("Tensors in Fock space", tensors), "compose": ("Measurement", composition)}


def show(workspace: Workspace) -> None:
    rule = controls.option("rivals.rule", "fock")
    rule = rule if rule in _WORKINGS else "fock"
    above, figure = st.container(), components.figure("rivals")
    prose.heading("How the last two work", level=3)
    controls.select(
        st.segmented_control,
        "Rule",
        list(_WORKINGS),
        rule,
        lambda chosen: workspace.change(options=with_rule(workspace.view, chosen).options),
        name="rivals.rule",
        names=lambda name: _WORKINGS[name][0],
        required=True,
        label_visibility="collapsed",
    )
    source, workings = examples.source(workspace), _WORKINGS[rule][1]
    # A stored view that named no sentences opened on those of its text.
    is_unnamed = any(workspace.view.options.get(key, "") is None for key in pair.KEYS)
    with above:
        prose.say("Four rules for the meaning of a sentence, tried on the same two sentences.")
        texts = pair.boxes(workings.own_pair(source) if is_unnamed else pair.OPENING)
        pair.offer_examples(workspace, texts)
    focus = session.visit().focus
    if not focus or "rivals" in focus.figures:
        with figure:
            _show_side_by_side(workspace, source, texts)
    workings.show(workspace, source, texts)


def _show_side_by_side(workspace: Workspace, source: Source, texts: list[str]) -> None:
    by_roles = partial(_by_roles, workspace, source, texts)
    phases, faded = pair.dials()
    rules: dict[str, Callable[[], float]] = {
        "Bag of words": partial(by_roles, (0.0,) * len(ROLES), 0.0),
        f"Phases, at γ = {faded:g}" if faded else "Phases": partial(by_roles, phases, faded),
        "Tensor product": partial(tensors.likeness, texts),
        "Measurement": partial(composition.likeness, workspace, source, texts),
    }
    panels, problems = [], dict[str, None]()
    for name, likeness in rules.items():
        try:
            value = likeness()
            panels.append(Panel(name, [Bar("likeness", value, note=f"{value:.3f}")]))
        except QvizError as error:
            panels.append(Panel(name, [Bar("likeness", 0, note="none")]))
            problems[f"{name}: {error}"] = None
    components.picture(bars(panels, "Likeness under each rule", across=4, width=205), "rivals")
    prose.aside(
        "A **[[bag of words]]** adds the word vectors, so it hears no swap. **Phases** turn each "
        "vector by its role first, at the dials of *Who did what*. A **[[tensor]] product** keeps "
        "the order of the words, so a passive looks different too. **Measurement** lets "
        "the other words measure the verb's state, which it learns from the text that is chosen below."
    )
    for problem in problems:
        prose.aside("{problem}", problem=problem)


def _by_roles(
    workspace: Workspace, source: Source, texts: list[str], phases: tuple[float, ...], faded: float
) -> float:
    if not source.workspace.view.has_vectors:
        raise QvizError("the word vectors that come with qviz are English.")
    s, t = (Meanings().sentence(workspace.parse(text), phases, faded) for text in texts)
    return s.likeness(t)
