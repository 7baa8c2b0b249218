"""Whether one slot is entangled with the others, for two words side by side."""

import streamlit as st

from qviz.engine import DENSE_SPECTRUM, Density, Entanglement, Reduced, notation
from qviz.errors import QvizError
from qviz.ui.drawing import matrix
from qviz.ui.drawing.labels import counted
from qviz.ui.drawing.usages import is_sketched
from qviz.ui.shell import components, live, prose
from qviz.ui.shell.examples import Source
from qviz.ui.words import common

TAB = "Entanglement"
HEADING = "Are a word's neighbours entangled?"
INTRODUCTION = (
    "Two [[slot|slots]] are *correlated* if one tells you about the other. They are [[entangled]] "
    "if no “either this or that” can explain the link. That can happen only when sentences share a "
    "[[document]]. **Choose a slot** to test it against the others."
)
_SKETCHED = (
    "“{word}” has a sketch, whose subtrees a program picked and added up. Any entanglement would "
    "come from that program, and say nothing about the word. Choose an example, or a word of your "
    "own text."
)


def show(source: Source) -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        slot = common.cluster_choice("Slot to test", "entangle.cluster", source.model, 0)
        if source.example == "entangled":
            prose.aside(
                "The red fox runs and the grey fox sleeps, in one document. The squirrel does the "
                "same in two documents. Notice that only the cells off the diagonal differ."
            )
    model, reduced = source.dialled_model, []
    for side, column in enumerate(st.columns(2, gap="medium")):
        word = source.workspace.words()[side]
        with column:
            try:
                if is_sketched(source.model, word):
                    prose.finding(_SKETCHED.format(word=word))
                else:
                    reduced.append((_show_word(source, word, slot, side), word))
            except QvizError as error:
                prose.problem(str(error))
    if not reduced:
        return
    prose.aside("A negativity above 0 proves entanglement, but 0 does not always rule it out.")
    if place := common.fold("What does the slot look like on its own?", "entangle.reduced"):
        with place, components.figure("reduced"):
            parts = (matrix.of_reduced(state, word, model) for state, word in reduced)
            live.show_matrices("reduced states", *parts)
            prose.aside(
                "The [[reduced state]] is what is left when the other slots are ignored. A row "
                "called “others” holds the remaining words of an [[empty slot]]. The slot's "
                "entropy is a sign of entanglement only if the word has one usage, because a "
                "[[mixture]] raises it too."
            )


def _show_word(source: Source, word: str, slot: int, side: int) -> Reduced:
    """Shows the verdict on a word, and its ρ. Returns the slot's reduced state."""
    rho = source.model.density(word)
    result, reduced = common.computed(
        source, ("entanglement", word, slot), lambda: (rho.entanglement(slot), rho.reduced(slot))
    )
    is_small = len(reduced.words) <= DENSE_SPECTRUM
    with components.figure("entanglement", side):
        _show_verdict(rho, result, common.bits(reduced.entropy) if is_small else "too large")
    with components.figure("states", side):
        whole = matrix.of_state(rho, f"ρ of {word}", source.dialled_model)
        live.show_matrices(f"whole state {side + 1}", whole)
    return reduced


def _show_verdict(rho: Density, result: Entanglement, entropy: str) -> None:
    verdict = "neither entangled nor correlated"
    if result.negativity:
        verdict = "entangled"
    elif result.mutual_information:
        verdict = "correlated, with no entanglement found"
    subject = rho.word if result.kept == 1 else f"{result.kept:.1%} of {rho.word}"
    prose.heading("{subject}: {verdict}", level=3, subject=subject, verdict=verdict)
    prose.statistics(
        [
            ("[[Negativity]]", notation.exact_and_decimal(result.negativity)),
            ("[[Mutual information]]", common.bits(result.mutual_information)),
            ("The slot's [[entropy]]", entropy),
        ]
    )
    if result.kept < 1:
        prose.finding(
            f"“{rho.word}” is too frequent for an exact answer. The verdict and the first two "
            f"numbers are for its heaviest {counted(result.usages, 'usage')}, with "
            f"{result.kept:.1%} of the trace, and may not hold for the whole word."
        )
