"""Two questions in both orders, and the law of total probability."""

import cmath
import math
from collections.abc import Callable

import numpy as np
import streamlit as st

from qviz.engine import (
    TIE,
    Density,
    Question,
    TotalProbability,
    fringe,
    in_turn,
    notation,
    total_probability,
)
from qviz.engine.printing.notation import EMPTY_SLOT
from qviz.ui.drawing import dirac
from qviz.ui.drawing.bars import Bar, Panel, bars, brief
from qviz.ui.people import projections, questions
from qviz.ui.shell import components, controls, examples, prose
from qviz.ui.shell.examples import Source
from qviz.ui.words import common
from qviz.ui.words.advice import findings
from qviz.workspace.workspace import Workspace

_NO_ORDER = "No pair of questions that was tried on *{word}* depends on its order."
_NO_FRINGE = (
    "No question that was tried on *{word}* breaks it. That takes an [[empty slot]], or two "
    "neighbours that one document has with the rest of their kets alike."
)


def show(workspace: Workspace) -> None:
    prose.say(
        "Ask a word two yes-or-no questions about a neighbour. Question A names one word; "
        "question B is a [[superposition]] that you build. If the first answer changes the odds "
        "of the second, so that order matters, they are [[incompatible]]."
    )
    source = common.source(workspace)
    model = source.model
    rho = model.density(source.workspace.words()[0])
    start, one, other, degrees = common.computed(
        source, ("questions", rho.word), lambda: questions.opening(rho, model)
    )
    with st.container(horizontal=True, vertical_alignment="bottom"):
        slot_a = common.cluster_choice("A: in the cluster", "order.a.cluster", model, start)
        word_a = common.outcome_choice("is the neighbour", "order.a.word", model, one)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        slot = common.cluster_choice("B: in the cluster", "order.b.cluster", model, start)
        first = common.outcome_choice("is it a blend of", "order.b.first", model, one)
        other = one if first == other else other
        second = common.outcome_choice("and", "order.b.second", model, other, but=first)
        share = controls.number(
            "Share of the second", "order.b.share", 0, 100, 50, slider=True, format="%d%%"
        )
        turn = controls.number(
            "Phase between them",
            "order.b.phase",
            0,
            360,
            degrees,
            slider=True,
            format="%d°",
            step=5,
        )
    sizes = math.sqrt(1 - share / 100), math.sqrt(share / 100)
    blend = {first: complex(sizes[0]), second: cmath.rect(sizes[1], math.radians(turn))}
    terms = [(a, _ket(word, slot)) for word, a in blend.items() if a]
    overlaps = EMPTY_SLOT in blend or model.overlap
    relation = r"\propto" if overlaps and len(terms) > 1 else "="
    prose.formula(
        [
            rf"|A\rangle = {_ket(word_a, slot_a)} \qquad",
            rf"|B\rangle {relation}",
            *notation.sum_of(terms, True),
        ]
    )
    left, right = st.columns(2, gap="medium")

    def offer(label: str, search: Callable[..., questions.Questions | None], lacking: str) -> None:
        if found := common.computed(source, (label, rho.word), lambda: search(rho, model)):
            examples.presets(workspace, "Try", {label: found.options(model)})
        else:
            prose.aside(lacking, word=rho.word)

    with left, components.figure("orders"):
        if not _show_orders(rho, (slot_a, word_a), (slot, blend), len(model.clusters)):
            offer("Questions whose order matters", questions.where_order_matters, _NO_ORDER)
    with right, components.figure("fringe"):
        prose.heading("Does the [[law of total probability]] hold?", level=3)
        if model.overlap:
            _explain_overlap(source, rho, slot)
            return
        turns = np.exp(1j * np.radians(np.arange(361)))
        amplitudes = np.column_stack([np.full(361, sizes[0]), sizes[1] * turns])
        curves = fringe(rho, slot, [first, second], amplitudes)
        law = total_probability(rho, slot, blend)
        _show_law(law, projections.fringe(*curves, turn, slot))
        if not law.interference:
            offer("A question that breaks it", questions.breaking_the_law, _NO_FRINGE)


def _ket(word: str, slot: int) -> str:
    return dirac.coloured(notation.slot_latex(None if word == EMPTY_SLOT else word, slot), slot)


def _show_orders(rho: Density, a: Question, b: Question, clusters: int) -> bool:
    """Shows the probability of two yeses in each order, and returns whether they differ."""
    prose.heading("Does order matter for {word}?", level=3, word=rho.word)
    rows, worked = [], []
    for name, asked in (("A, then B", (a, b)), ("B, then A", (b, a))):
        first, second = in_turn(rho, *asked)
        rows.append(Bar(name, first * second))
        worked.append(
            (name, brief(first), brief(second) if first else "never asked", brief(first * second))
        )
    picture = bars([Panel("Probability of two yeses", rows)], "Both orders", width=480)
    components.picture(picture, "both orders")
    prose.table(["Order", "First yes", "× second yes", "= both"], worked)
    if a[0] != b[0]:
        prose.aside(
            "Equal, as always for different clusters: each question acts on its own [[slot]] and "
            "leaves the other alone, so they [[commute]]. One answer can still change the other's "
            "odds."
        )
        return False
    if abs(rows[0].value - rows[1].value) <= TIE:
        prose.aside("Equal here: the two kets are the same, or [[orthogonal]], or equally likely.")
        return False
    prose.aside(
        "The orders differ: a yes turns the slot into the ket that was asked about, and the next "
        "question meets that.{hint}",
        hint=" Move A to another cluster and they agree." if clusters > 1 else "",
    )
    return True


def _explain_overlap(source: Source, rho: Density, slot: int) -> None:
    prose.say(
        "It cannot be put here. The law adds up outcomes that exclude one another, and at "
        "[[λ]] = {overlap} words [[overlap]]: a slot can pass as one word and as another. The "
        "probabilities of all the words of V in this slot add up to {total}, where the law needs 1.",
        overlap=notation.decimal(source.model.overlap, digits=2),
        total=notation.decimal(sum(rho.outcomes(slot).values()), digits=3),
    )
    findings.offer(source.workspace, findings.set_overlap(0.0))


def _show_law(law: TotalProbability, picture: str) -> None:
    prose.statistics(
        [
            ("P(B), directly", brief(law.direct)),
            ("= Σ P(word) · P(B | word)", brief(law.classical)),
            ("+ [[interference]]", brief(law.interference)),
        ]
    )
    components.picture(picture, "interference fringe")
    prose.aside(
        "It fails by the gap between the curves. Looking at which word is there, even without "
        "reading the answer, wipes out the phases between the words."
        if law.interference
        else "It holds here: the curves meet at this phase."
    )
