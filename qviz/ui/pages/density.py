"""The two words' density matrices, side by side."""

import streamlit as st

from qviz.engine import notation, spectrum
from qviz.engine.density import Density
from qviz.engine.latent import LatentModel
from qviz.engine.model import Model
from qviz.errors import QvizError
from qviz.figures import exports
from qviz.figures.arrows import phase_wheel
from qviz.figures.heatmap import describe, heatmap
from qviz.figures.labels import quoted, sentence_around, usage_names, usage_sentences, usage_words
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
            why=" once one has an empty slot ∅"
            if model.name == "paper"
            else ", being word vectors (the word's own is among the other rows)",
        )
    advice.show_observations(workspace, "cancelled", "one usage")


def _show_density(model: Model, word: str, side: int) -> None:
    rho = model.density(word)
    cells = rho.cells(_ROWS_SHOWN)
    components.chart(heatmap(cells), f"density matrix {side + 1}", describe(cells, f"ρ of {word}"))
    is_small = len(rho.kets) <= spectrum.DENSE_KETS or isinstance(model, LatentModel)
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
    if isinstance(model, LatentModel):
        _show_senses(model, word)
    else:
        _show_usages(model, rho)
    with st.container(horizontal=True):
        components.download(
            "LaTeX", lambda: exports.latex_matrix(word, cells), "rho.tex", f"latex {side}"
        )
        if exports.fits_npz(rho):
            components.download(
                "ρ for QuTiP (.npz)", lambda: exports.npz(rho), "rho.npz", f"npz {side}"
            )


def _show_senses(model: LatentModel, word: str) -> None:
    senses, counts = model.senses(word, _USAGES_SHOWN, words=6), model.counts(word)
    rows = []
    for number, (probability, words, opposite, documents) in enumerate(senses, 1):
        token = counts.tokens[counts.documents[counts.usage_of] == documents[0]][0]
        example = sentence_around(model.corpus, token)
        meaning = ", ".join(words) + f"; as against {', '.join(opposite[:3])}" * bool(opposite)
        rows.append(
            (f"usage {number}", notation.decimal(probability), meaning, quoted(example, 110))
        )
    rest = 1 - sum(sense.probability for sense in senses)
    prose.table(_HEADINGS, rows + [("all others", notation.decimal(rest), "", "")] * (rest > 1e-9))
    prose.aside(
        "The first usage is what the documents share. Each later one sets a sense against others."
    )


def _show_usages(model: Model, rho: Density) -> None:
    usages = rho.usages("eigen", _USAGES_SHOWN)
    rows = [
        (
            name,
            notation.exact_and_decimal(usages.probabilities[index]),
            ", ".join(usage_words(usages, index)),
            " ".join(map(quoted, usage_sentences(model, rho.word, usages, index, 1))),
        )
        for index, name in enumerate(usage_names(model, rho.word, usages, "eigen"))
    ]
    if not usages.complete:
        rows.append(
            ("all others", notation.exact_and_decimal(1 - usages.probabilities.sum()), "", "")
        )
    prose.table(_HEADINGS, rows)
    if any(len(tie) > 1 for tie in spectrum.ties(usages.probabilities)):
        prose.aside(
            "Tied usages are equally likely, so any orthogonal blend of them would do as well. "
            "These follow the order of the documents."
        )
