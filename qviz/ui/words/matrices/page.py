"""The two words' density matrices, side by side."""

from contextlib import suppress

import numpy as np
import streamlit as st

from qviz.engine import CancelledError, WordModel, density_cells, heaviest, notation, picks, ties
from qviz.errors import QvizError
from qviz.lessons.glossary import GLOSSARY
from qviz.ui.drawing import panel
from qviz.ui.drawing.labels import eigen_names, example
from qviz.ui.drawing.panel import Data
from qviz.ui.drawing.usages import goes_by_sense, rows_by_sense, sense_name
from qviz.ui.export import downloads
from qviz.ui.shell import components, live, prose
from qviz.ui.words import toolbar
from qviz.ui.words.advice import findings
from qviz.ui.words.matrices.plane import plane
from qviz.workspace.workspace import Workspace

_ROWS_SHOWN = 16
_USAGES_SHOWN = 6


def show(workspace: Workspace) -> None:
    toolbar.show(workspace)
    with live.steady("introduction"):
        prose.heading("Density matrices")
        prose.say(
            "A word's [[density matrix]] ρ has a row for each [[ket]] and a column for each "
            "[[bra]]. A square's area is the size of its number. Squares off the diagonal link "
            "kets that share a [[document]]: drag *Decoherence* to 1, as in the paper's Figure 2, "
            "and see them fade."
        )
    model, legend, row_count = workspace.model(), st.container(), 0
    for side, column in enumerate(st.columns(2, gap="medium")):
        with column:
            try:
                row_count = max(row_count, _show_word(workspace, side))
            except QvizError as error:
                prose.problem(str(error))
    with legend:
        live.show(live.frame(workspace, "views", ["views"], rowCount=row_count, rows=_ROWS_SHOWN))
    prose.aside(
        "The kets along the edge are not [[orthogonal]]{why}. So the "
        "cells are coefficients, as in the paper's Figure 3: their diagonal need not add up to 1, "
        "and ρ's [[eigenvalue|eigenvalues]] are not those of the table. The cross terms carry the "
        "rest of the [[trace]], and their share can be negative.",
        why=model.wording.rows,
    )
    with suppress(QvizError):  # its matrix has said why a word has no state
        _show_plane(workspace, model, workspace.words())
    findings.show_observations(workspace, "cancelled", "one usage")


def _show_plane(workspace: Workspace, model: WordModel, words: tuple[str, str]) -> None:
    small = live.core(workspace, *words)
    key = ("plane", words, None if small else model.phases)
    data = workspace.remember(key, lambda: plane(model, words, small))
    live.show(live.frame(workspace, "plane", ["arrows", "ball", "axes"], plane=data))


def _show_word(workspace: Workspace, side: int) -> int:
    """Shows one word's ρ and spectrum. Returns how many rows ρ has."""
    model, word = workspace.model(), workspace.words()[side]
    small, spectrum = live.core(workspace, word), None
    content = workspace.remember(
        ("rows", word, side), lambda: panel.content(model, [word], small, side)
    )
    with suppress(CancelledError):  # its matrix says so, and comes back when a dial turns
        spectrum = workspace.remember(
            ("spectrum", word, model.phases), lambda: _spectrum(model, word)
        )
    data = {"core": small, "content": content, "spectrum": spectrum, "rows": _ROWS_SHOWN}
    live.show(live.frame(workspace, "density", ["matrices", "spectrum"], **data), f"density {side}")
    if spectrum:
        _show_remarks(model, word, spectrum)
        _offer_files(model, word, side)
    return content["words"][0]["rowCount"]


def _offer_files(model: WordModel, word: str, side: int) -> None:
    rho = model.density(word)

    def latex() -> str:
        rows = [row for each in rows_by_sense(model, word, _ROWS_SHOWN) for row in each.rows]
        cells = (
            density_cells(rho.multiplied_out, np.array(rows)) if rows else rho.cells(_ROWS_SHOWN)
        )
        return downloads.latex_matrix(word, cells)

    with st.container(horizontal=True):
        components.download("LaTeX", latex, "rho.tex", f"latex {side}")
        if downloads.fits_npz(rho):
            components.download(
                "ρ for QuTiP (.npz)", lambda: downloads.npz(rho), "rho.npz", f"npz {side}"
            )


def _show_senses(model: WordModel, word: str) -> None:
    found = model.occurrences(word)
    shares = np.bincount(model.sense_of_kets(word), model.density(word).kets.squared_norms)
    rows = []
    for sense, share in zip(model.senses_of(word), shares, strict=True):
        token = found.tokens[found.documents == sense.typical[0]][0]
        as_in = example(model.corpus, token, 110)
        rows.append((sense_name(model, word, sense), notation.exact_and_decimal(share), as_in))
    if len(rows) > 1:
        prose.aside(
            "A sense's share is the weight of its documents. Senses can [[overlap]]; the usages "
            "above are blends of them that do not, so their numbers differ."
        )
    prose.table(["[[Sense]]", "Share", "As in"], rows)


def _spectrum(model: WordModel, word: str) -> Data:
    rho, found = model.density(word), model.occurrences(word)
    axes, usages = model.axes(word, _USAGES_SHOWN, words=6), []
    eigenvalues = np.array([axis.probability for axis in axes])
    for name, axis in zip(eigen_names(eigenvalues), axes, strict=True):
        meaning = ", ".join(axis.words)
        if axis.opposite:
            meaning += f"; as against {', '.join(axis.opposite[:3])}"
        own = found.sums[[axis.kets[0]]].indices  # the subtrees of the ket that fits it best
        weights = model.subtree_kets(word).combine(picks(own, len(found.tokens))).squared_norms
        token = found.tokens[own[heaviest(weights)[0]]]
        usages.append(
            {"name": name, "words": meaning, "example": example(model.corpus, token, 110)}
        )
    return {
        "at": panel.dials(model),
        "purity": rho.purity,
        "entropy": rho.entropy if rho.has_quick_spectrum else None,
        "eigenvalues": eigenvalues.tolist(),
        "usages": usages,
        "meanings": {name: GLOSSARY[name] for name in ("purity", "entropy")},
    }


def _show_remarks(model: WordModel, word: str, spectrum: Data) -> None:
    if spectrum["entropy"] is None:
        prose.aside(
            "The entropy needs every eigenvalue, which for {n} documents is too slow for a page.",
            n=f"{len(model.density(word).kets):,}",
        )
    if model.wording.eigenvectors and len(spectrum["usages"]) > 1:
        prose.aside(model.wording.eigenvectors)
    if any(len(tie) > 1 for tie in ties(np.array(spectrum["eigenvalues"]))):
        prose.aside(
            "Tied usages are equally likely, so any orthogonal blend of them would do as well. "
            "These follow the order of the documents."
        )
    if goes_by_sense(model, word):
        _show_senses(model, word)
