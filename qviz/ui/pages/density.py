"""The two words' density matrices, side by side."""

import numpy as np
import streamlit as st

from qviz.engine import SLIGHT, WordModel, density_cells, notation, ties
from qviz.errors import QvizError
from qviz.figures import exports
from qviz.figures.arrows import phase_wheel
from qviz.figures.heatmap import describe, heatmap
from qviz.figures.labels import eigen_names, quoted, sentence_around
from qviz.figures.usages import goes_by_sense, rows_by_sense, sense_label, sense_of_kets
from qviz.ui import advice, components, controls, prose, session
from qviz.workspace.workspace import Workspace

_ROWS_SHOWN = 14
_USAGES_SHOWN = 6
_HEADINGS = ["[[eigenvector|Eigen-usage]]", "[[Eigenvalue]]", "In words", "As in"]


def show(workspace: Workspace) -> None:
    prose.heading("Density matrices")
    prose.say(
        "A word's [[density matrix]] ρ has a row for each [[ket]] and a column for each [[bra]]. "
        "A square's area is the size of its number; its colour and needle give the [[phase]]. "
        "Squares off the diagonal link kets that share a [[document]]."
    )
    controls.bound(
        st.toggle,
        "Put every subtree in its own document (the paper's Figure 2), and see those squares go",
        workspace.view.separate_subtrees,
        lambda apart: workspace.change(separate_subtrees=apart),
    )
    model = workspace.model()
    session.in_python(
        workspace,
        "for rho in map(model.density, (w, v)):",
        f"    print(rho, rho.usages('eigen', {_USAGES_SHOWN}).probabilities, rho.purity, sep='\\n')",
    )
    for side, (column, word) in enumerate(
        zip(st.columns(2, gap="medium"), workspace.words(), strict=True)
    ):
        with column:
            prose.heading("ρ_{word}", level=3, word=word)
            try:
                _show_density(model, word, side)
            except QvizError as error:
                prose.problem(str(error))
    legend, note = st.columns([1, 5], vertical_alignment="center")
    with legend:
        components.picture(phase_wheel(), "phase colours", downloads=False)
    with note:
        prose.aside(
            "The kets along the edge are not [[orthogonal]]{why}. So the "
            "cells are coefficients, as in the paper's Figure 3: their diagonal need not add up to 1, "
            "and ρ's eigenvalues are not those of the table. The cross terms carry the rest of the "
            "[[trace]], and their share can be negative.",
            why=_why_not_orthogonal(model),
        )
    advice.show_observations(workspace, "cancelled", "one usage")


def _why_not_orthogonal(model: WordModel) -> str:
    if not model.has_slots:
        return ", being word vectors (the word's own is among the other rows)"
    return ", as words overlap" if model.space.overlap else " once one has an empty slot ∅"


def _show_density(model: WordModel, word: str, side: int) -> None:
    rho = model.density(word)
    brackets = rows_by_sense(model, word, _ROWS_SHOWN)
    rows = np.array([row for bracket in brackets for row in bracket.rows])
    cells = density_cells(rho.multiplied_out, rows) if brackets else rho.cells(_ROWS_SHOWN)
    figure = heatmap(cells, brackets=brackets)
    components.chart(figure, f"density matrix {side + 1}", describe(cells, f"ρ of {word}"))
    is_small = rho.has_quick_spectrum
    prose.statistics(
        [
            ("[[Purity]]", notation.exact_and_decimal(rho.purity)),
            ("[[Entropy]]", f"{notation.decimal(rho.entropy)} bits" if is_small else "–"),
            ("Cross terms' share", notation.decimal(rho.cross_share)),
        ]
    )
    if not is_small:
        prose.aside(
            "The entropy needs every eigenvalue, which for {n} documents is too slow for a page.",
            n=f"{len(rho.kets):,}",
        )
    if goes_by_sense(model, word):
        _show_senses(model, word)
    _show_usages(model, word)
    with st.container(horizontal=True):
        components.download(
            "LaTeX", lambda: exports.latex_matrix(word, cells), "rho.tex", f"latex {side}"
        )
        if exports.fits_npz(rho):
            components.download(
                "ρ for QuTiP (.npz)", lambda: exports.npz(rho), "rho.npz", f"npz {side}"
            )


def _show_senses(model: WordModel, word: str) -> None:
    found = model.occurrences(word)
    shares = np.bincount(sense_of_kets(model, word), model.density(word).kets.squared_norms)
    rows = []
    for sense, share in zip(model.senses_of(word), shares, strict=True):
        token = found.tokens[found.documents == sense.typical[0]][0]
        example = quoted(sentence_around(model.corpus, token), 110)
        rows.append((sense_label(sense), notation.exact_and_decimal(share), example))
    prose.table(["[[Sense]]", "Share", "As in"], rows)


def _show_usages(model: WordModel, word: str) -> None:
    axes, found = model.senses(word, _USAGES_SHOWN, words=6), model.occurrences(word)
    eigenvalues, rows = np.array([axis.probability for axis in axes]), []
    for name, (probability, words, opposite, documents) in zip(
        eigen_names(eigenvalues), axes, strict=True
    ):
        meaning = ", ".join(words)
        if opposite:
            meaning += f"; as against {', '.join(opposite[:3])}"
        example = sentence_around(model.corpus, found.tokens[found.documents == documents[0]][0])
        rows.append((name, notation.exact_and_decimal(probability), meaning, quoted(example, 110)))
    if (rest := 1 - eigenvalues.sum()) > SLIGHT:
        rows.append(("all others", notation.exact_and_decimal(rest), "", ""))
    prose.table(_HEADINGS, rows)
    if any(axis.opposite for axis in axes):
        prose.aside(
            "The first usage is what the documents share. Each later one sets a sense against others."
        )
    if any(len(tie) > 1 for tie in ties(eigenvalues)):
        prose.aside(
            "Tied usages are equally likely, so any orthogonal blend of them would do as well. "
            "These follow the order of the documents."
        )
