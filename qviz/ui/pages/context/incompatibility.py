"""Two questions in both orders, and the law of total probability."""

import cmath
import math

import numpy as np
import streamlit as st

from qviz.engine import (
    TIE,
    Density,
    Question,
    TotalProbability,
    WordModel,
    fringe,
    in_turn,
    notation,
    total_probability,
)
from qviz.engine.notation import EMPTY_SLOT
from qviz.figures import dirac, projections
from qviz.figures.bars import Bar, Panel, bars, brief
from qviz.ui import components, controls, prose, session
from qviz.ui.pages.context import common
from qviz.workspace.workspace import Workspace


def show(workspace: Workspace) -> None:
    prose.say(
        "Ask a word two yes-or-no questions about a neighbour. Question A names one word; "
        "question B is a [[superposition]] that you build. If the first answer changes the odds "
        "of the second, so that order matters, they are [[incompatible]]."
    )
    source = common.source(workspace, "order", ["jaguar"])
    model = source.workspace.model()
    rho = model.density(source.workspace.words()[0])
    start, *pair = common.computed(source, ("fringe", rho.word), lambda: _best_pair(rho, model))
    words = [EMPTY_SLOT, *model.vocabulary]
    with st.container(horizontal=True, vertical_alignment="bottom"):
        slot_a = common.cluster_choice("A: in the cluster", "order.a.cluster", model, start)
        word_a = common.word_choice("is the neighbour", "order.a.word", words, pair[0])
    with st.container(horizontal=True, vertical_alignment="bottom"):
        slot = common.cluster_choice("B: in the cluster", "order.b.cluster", model, start)
        first = common.word_choice("is it a blend of", "order.b.first", words, pair[0])
        others = [word for word in words if word != first]
        second = common.word_choice("and", "order.b.second", others, pair[pair[1] != first])
        share = controls.number(
            "Share of the second", "order.b.share", 0, 100, 50, slider=True, format="%d%%"
        )
        turn = controls.number(
            "Phase between them", "order.b.phase", 0, 360, 0, slider=True, format="%d°", step=5
        )
    sizes = math.sqrt(1 - share / 100), math.sqrt(share / 100)
    blend = {first: complex(sizes[0]), second: cmath.rect(sizes[1], math.radians(turn))}
    session.in_python(
        source.workspace,
        f"rho, a, b = model.density(w), {(slot_a, word_a)!r}, {(slot, blend)!r}",
        "print(qviz.both_orders(rho, a, b), qviz.total_probability(rho, *b))",
    )
    terms = [(a, _ket(word, slot)) for word, a in blend.items() if a]
    relation = r"\propto" if EMPTY_SLOT in blend and len(terms) > 1 else "="
    prose.formula(
        [
            rf"|A\rangle = {_ket(word_a, slot_a)} \qquad",
            rf"|B\rangle {relation}",
            *notation.sum_of(terms, True),
        ]
    )
    left, right = st.columns(2, gap="medium")
    with left:
        _show_orders(rho, (slot_a, word_a), (slot, blend))
    with right:
        turns = np.exp(1j * np.radians(np.arange(361)))
        amplitudes = np.column_stack([np.full(361, sizes[0]), sizes[1] * turns])
        curves = fringe(rho, slot, [first, second], amplitudes)
        _show_law(total_probability(rho, slot, blend), projections.fringe(*curves, turn, slot))


def _ket(word: str, slot: int) -> str:
    return dirac.coloured(notation.slot_latex(None if word == EMPTY_SLOT else word, slot), slot)


def _best_pair(rho: Density, model: WordModel) -> tuple[int, str, str]:
    """Of each cluster's two likeliest neighbours, the pair that interferes most."""
    found = []
    for slot in range(len(model.clusters)):
        words = [*common.likeliest_neighbours(rho, slot)[:2], EMPTY_SLOT]
        if len(words) > 1:
            law = total_probability(rho, slot, dict.fromkeys(words[:2], 1))
            found.append((len(words), round(abs(law.interference), 9), -slot, words[0], words[1]))
    _, _, slot, first, second = max(found, key=lambda each: (each[1] > 0, *each))
    return -slot, first, second


def _show_orders(rho: Density, a: Question, b: Question) -> None:
    prose.heading("Does order matter for {word}?", level=3, word=rho.word)
    rows, worked = [], []
    for name, questions in (("A, then B", (a, b)), ("B, then A", (b, a))):
        first, second = in_turn(rho, *questions)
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
    elif abs(rows[0].value - rows[1].value) > TIE:
        prose.aside(
            "The orders differ: a yes turns the slot into the ket that was asked about, and the "
            "next question meets that. Move A to another cluster and they agree, since each "
            "question then acts on its own [[slot]]."
        )
    else:
        prose.aside(
            "Equal here: the two kets are the same, or [[orthogonal]], or equally likely. Let B "
            "blend A's word with another, and move the share."
        )


def _show_law(law: TotalProbability, picture: str) -> None:
    prose.heading("Does the [[law of total probability]] hold?", level=3)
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
        else "It holds here. To break it, turn the phase, or blend two neighbours that one "
        "document has with the rest of their kets alike, or blend a word with ∅."
    )
