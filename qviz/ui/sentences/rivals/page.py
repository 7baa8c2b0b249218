"""The same two sentences under four rules for their meaning."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from qviz.corpus.collapse import word_of
from qviz.engine import BREADTH, compose
from qviz.engine.meanings import ROLES, Meanings
from qviz.errors import QvizError
from qviz.ui.drawing.bars import Bar, Panel, bars
from qviz.ui.drawing.labels import listed, quoted
from qviz.ui.sentences import pair
from qviz.ui.sentences.rivals import tensors
from qviz.ui.shell import components, examples, prose, session
from qviz.ui.shell.examples import Source
from qviz.ui.words.common import fold
from qviz.workspace.suggestions import is_large
from qviz.workspace.workspace import Workspace


def show(workspace: Workspace) -> None:
    prose.heading("Which rules can tell two sentences apart?", level=1)
    prose.say("**Type two sentences**, or pick an example. Four rules say how alike they are.")
    texts = pair.boxes()
    pair.offer_examples(workspace, texts)
    figure = components.figure("rivals")
    is_set = any(key.startswith("fock.") for key in workspace.view.options)
    workings = fold("How do tensors keep the order of words?", "rivals.tensors", is_open=is_set)
    prose.aside("Measurement learns from this text, and so do the tensors that use LSA:")
    source = examples.source(workspace)
    if source.example == "pet-fish":
        phrases = dict(zip(pair.KEYS, ("pet fish", "sea fish"), strict=True))
        examples.presets(workspace, "Try", {"pet fish, sea fish": phrases})
    focus = session.visit().focus
    if not focus or "rivals" in focus.figures:
        with figure:
            _show_side_by_side(workspace, source, texts)
    if workings:
        with workings:
            tensors.show(workspace, source, texts)


def _show_side_by_side(workspace: Workspace, source: Source, texts: list[str]) -> None:
    by_roles = partial(_by_roles, workspace, source, texts)
    phases, faded = pair.dials()
    rules: dict[str, Callable[[], float]] = {
        "Bag of words": partial(by_roles, (0.0,) * len(ROLES), 0.0),
        f"Phases, at γ = {faded:g}" if faded else "Phases": partial(by_roles, phases, faded),
        "Tensor product": partial(tensors.likeness, texts),
        "Measurement": partial(_by_measurement, workspace, source, texts),
    }
    rows, problems = [], dict[str, list[str]]()
    for name, likeness in rules.items():
        try:
            value = likeness()
            rows.append(Bar(name, value, note=f"{value:.3f}"))
        except QvizError as error:
            problems.setdefault(str(error), []).append(name)
    left, right = st.columns(2, gap="large")
    with left:
        panel = Panel("Likeness, from 0 to 1", rows)
        if rows:
            components.picture(bars([panel], "Each rule's answer", width=560), "rivals")
        for problem, names in problems.items():
            prose.aside("No answer from {names}. {why}", names=listed(names), why=problem)
    with right:
        for explanation in (
            "A **[[bag of words]]** adds up the word vectors, so it ignores their order.",
            "**Phases** first turn each vector by its role, with the dials of *Who did what*.",
            "A **[[tensor]] product** keeps the words in order, so a passive looks different too.",
            "In **measurement**, the other words [[soft measurement|measure]] the verb's state, "
            "which is learnt from the text chosen below. It notices a swap only if subjects and "
            "objects are in different [[cluster|clusters]]. The paper only sketches this rule.",
        ):
            prose.aside(explanation)


def _by_roles(
    workspace: Workspace, source: Source, texts: list[str], phases: tuple[float, ...], faded: float
) -> float:
    if not source.workspace.view.has_vectors:
        raise QvizError("The word vectors that come with qviz are English.")
    s, t = (Meanings().sentence(pair.parse(workspace, text), phases, faded) for text in texts)
    return s.likeness(t)


def _by_measurement(workspace: Workspace, source: Source, texts: list[str]) -> float:
    """Only if the text has every word, since unknown words would all look the same."""
    model, own = source.model, source.workspace
    sentences = [pair.parse(workspace, text, model.corpus.language) for text in texts]
    words = dict.fromkeys(word_of(token) for each in sentences for token in each.tokens)
    if unknown := [quoted(word, 24) for word in words if word and not own.has(word)]:
        raise QvizError(f"The chosen text lacks {listed(unknown[:4])}.")
    breadth = 0 if is_large(model) else BREADTH  # finding similar words is slow in a large text
    first, second = (
        own.remember(("compose", each, own.view.phases), partial(compose, model, each, breadth))
        for each in sentences
    )
    return first.likeness(second)
