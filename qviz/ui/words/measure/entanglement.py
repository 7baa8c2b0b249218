"""One cluster against the rest, for two words side by side."""

import numpy as np
import streamlit as st

from qviz.engine import DENSE_SPECTRUM, Density, Entanglement, Reduced, heaviest, notation
from qviz.errors import QvizError
from qviz.ui.drawing import matrix
from qviz.ui.drawing.bars import Bar, Panel, bars
from qviz.ui.drawing.labels import counted
from qviz.ui.drawing.usages import is_sketched
from qviz.ui.shell import components, live, prose
from qviz.ui.shell.examples import Source
from qviz.ui.words import common
from qviz.workspace.workspace import Workspace

_SHOWN = 5


def show(workspace: Workspace) -> None:
    prose.say(
        "Two [[slot|slots]] are *correlated* if one tells you about the other. They are "
        "[[entangled]] if no either-or of separate states can account for it. That takes a "
        "[[superposition]], and so neighbours that share a [[document]]."
    )
    source = common.source(workspace)
    choice, story = st.columns([1, 5], vertical_alignment="bottom")
    with choice:
        slot = common.cluster_choice(
            "One slot against the rest", "entangle.cluster", source.model, 0
        )
    with story:
        if source.example:
            prose.aside(
                "The red fox runs and the grey fox sleeps, in one document. The squirrel does the "
                "same in two. Notice that one slot alone looks the same for both: only the cells "
                "off the diagonal of the whole ρ differ."
            )
    words = source.workspace.words()
    for side, column in enumerate(st.columns(2, gap="medium")):
        with column:
            if is_sketched(source.model, words[side]):
                prose.finding(
                    f"“{words[side]}” has a sketch, whose subtrees a program picked and added up. "
                    "Any entanglement there would come from that, and say nothing about the word. "
                    "Choose the example, or a word of your own text."
                )
                continue
            try:
                _show_word(source, source.model.density(words[side]), slot, side)
            except QvizError as error:
                prose.problem(str(error))
    prose.aside(
        "The [[reduced state]] is what one slot shows when the others are ignored; “others” is the "
        "rest of an [[empty slot]]. Its entropy shows entanglement only for a word with one usage, "
        "since a [[mixture]] raises it too. Negativity above 0 proves entanglement, but in general "
        "0 proves nothing."
    )


def _verdict(result: Entanglement) -> str:
    if result.negativity:
        return "entangled"
    if result.mutual_information:
        return "correlated, with no entanglement found"
    return "neither entangled nor correlated"


def _show_word(source: Source, rho: Density, slot: int, side: int) -> None:
    usage = int(heaviest(rho.kets.squared_norms, 1)[0])
    result, reduced, schmidt = common.computed(
        source,
        ("entanglement", rho.word, slot),
        lambda: (rho.entanglement(slot), rho.reduced(slot), rho.schmidt(slot, usage)),
    )
    subject = rho.word if result.kept == 1 else f"{result.kept:.1%} of {rho.word}"
    with components.figure("entanglement", side):
        prose.heading("{subject}: {verdict}", level=3, subject=subject, verdict=_verdict(result))
        _show_measures(rho, result, reduced)
    with components.figure("states", side):
        common.show_matrix(source, rho, f"whole state {side + 1}", f"ρ of {rho.word}")
    with components.figure("reduced", side):
        names = [word or "others" for word in reduced.words]
        title = f"Reduced state of {rho.word}"
        cells = matrix.of_array(reduced.matrix, names, title, source.dialled_model)
        live.show_matrices(f"reduced state {side + 1}", cells)
    _show_schmidt(rho, usage, schmidt, slot, side)


def _show_measures(rho: Density, result: Entanglement, reduced: Reduced) -> None:
    is_small = len(reduced.words) <= DENSE_SPECTRUM
    prose.statistics(
        [
            ("[[Negativity]]", notation.exact_and_decimal(result.negativity)),
            ("[[Mutual information]]", common.bits(result.mutual_information)),
            (
                "The slot's [[entropy]]",
                common.bits(reduced.entropy) if is_small else "too large",
            ),
        ]
    )
    with st.empty():
        if result.kept < 1:
            prose.finding(
                f"“{rho.word}” is too frequent for an exact answer. The verdict and the first two "
                f"numbers are for its heaviest {counted(result.usages, 'usage')}, with "
                f"{result.kept:.1%} of the trace, and may not hold for the whole word."
            )


def _show_schmidt(rho: Density, usage: int, schmidt: np.ndarray, slot: int, side: int) -> None:
    prose.say("**[[Schmidt coefficients]]**")
    rows = [Bar(str(number), value) for number, value in enumerate(schmidt[:_SHOWN], 1)]
    title = f"in document {rho.documents[usage] + 1}"
    if len(schmidt) > _SHOWN:
        title += f" ({_SHOWN} of {len(schmidt)})"
    picture = bars([Panel(title, rows, slot)], "Schmidt coefficients", width=240)
    components.picture(picture, f"Schmidt coefficients {side + 1}")
    prose.aside(
        "{which} usage is {kind}.",
        which="Its only" if len(rho.kets) == 1 else "Its heaviest",
        kind="entangled: it has several coefficients"
        if len(schmidt) > 1
        else "a plain product: it has one coefficient",
    )
