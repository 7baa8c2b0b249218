"""Kets and matrices as LaTeX, with each slot in its cluster's colour.

A formula is a list of pieces, and a line may break between any two.
"""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from qviz.engine import Cells, Density, Ket, Subtree, WordModel, heaviest, notation
from qviz.english.sketches import own_tokens
from qviz.ui.drawing.labels import is_one_subtree
from qviz.ui.drawing.palette import cluster_colour


def coloured(latex: str, slot: int) -> str:
    return rf"\textcolor{{{cluster_colour(slot)}}}{{{latex}}}"


def row(words: Sequence[str | None]) -> str:
    """|see⟩₁|angry⟩₂|two⟩₃. With more than three clusters, empty slots are left out."""
    slots = [slot for slot, word in enumerate(words) if word or len(words) <= 3]
    return "".join(coloured(notation.slot_latex(words[slot], slot), slot) for slot in slots)


def alpha(model: WordModel, subtree: Subtree) -> list[str]:
    """α = e^{iθ_1} + e^{iθ_2} = r·e^{iθ}, over the filled slots. Empty if the ket is no product."""
    if not subtree.is_product:
        return []  # each neighbour has its own phase
    arrows = [coloured(notation.phasor(model.phases[slot], True), slot) for slot in subtree.filled]
    worked = ["=", " + ".join(arrows)] if len(arrows) > 1 else []
    return [r"\alpha", *worked, "=", notation.polar(subtree.alpha, True)]


def subtree_ket(model: WordModel, subtree: Subtree, number: int) -> list[str]:
    if not subtree.is_product:
        return [rf"|\psi_{{{number}}}\rangle =", *ket(subtree.ket)]
    slots = []
    for slot, words in enumerate(subtree.neighbours):
        terms = [(n, notation.slot_latex(word, slot)) for word, n in Counter(words).items()]
        written = (
            " ".join(notation.sum_of(terms, True)) if words else notation.slot_latex(None, slot)
        )
        if words or len(subtree.neighbours) <= 3:
            slots.append(coloured(rf"\big({written}\big)" if len(words) > 1 else written, slot))
    factor = notation.polar(subtree.alpha, True)
    return [rf"|\psi_{{{number}}}\rangle =", "" if factor == "1" else rf"{factor}\,", *slots]


def empty_slot(model: WordModel, word: str) -> list[str]:
    """|w∅⟩ → √(1−λ) |w∅⟩ ⊕ √λ |u_word⟩: what an empty slot holds where words overlap."""
    share, own = model.overlap, rf"|u_{{{notation.latex_text(word)}}}\rangle"
    parts = [((1 - share) ** 0.5, r"|w_\emptyset\rangle"), (share**0.5, own)]
    terms = ["".join(notation.sum_of([part], True)) for part in parts if part[0]]
    return [r"|w_\emptyset\rangle \to", r" \oplus ".join(terms)]


def ket(value: Ket, limit: int = 6) -> list[str]:
    terms = notation.sum_of(
        [(amplitude, row(words)) for amplitude, words in value.terms(limit)], True
    )
    hidden = len(value.rows) - limit
    return [*terms, rf"+ \text{{{hidden} smaller terms}}"] if hidden > 0 else terms


def mixture(model: WordModel, rho: Density, limit: int) -> list[list[str]]:
    """Two formulas: ρ as a sum over its documents or subtrees, and Z."""
    graph, found = model.corpus.graph, model.occurrences(rho.word)
    weights = rho.kets.squared_norms
    shown, products = np.sort(heaviest(weights, limit)), []
    for ket in shown:
        name, share = rf"\phi_{{{rho.documents[ket] + 1}}}", 1 - model.decoherence
        if is_one_subtree(model, rho.word, ket):
            token = found.tokens[found.first_subtrees[ket]]
            number = np.searchsorted(own_tokens(model.corpus, graph.word_ids[rho.word]), token) + 1
            name, share = rf"\psi_{{{number}}}", model.decoherence
        products += notation.sum_of([(share, rf"|{name}\rangle\langle{name}|")], True)
    lengths = [notation.real(weight * rho.z, True) for weight in weights[shown]]
    if len(shown) < len(weights):
        products.append(rf"\text{{{len(weights) - len(shown)} more}}")
        lengths.append(notation.real(np.delete(weights, shown).sum() * rho.z, True))
    name = rf"\rho_{{{notation.latex_text(rho.word)}}}"
    worked = ["=", " + ".join(lengths)] if len(lengths) > 1 else []
    return [
        [rf"{name} = \frac{{1}}{{Z}}\Big(", " + ".join(products), r"\Big)"],
        ["Z", *worked, "=", notation.real(rho.z, True)],
    ]


def matrix(cells: Cells) -> str:
    """The coefficients, with their kets down the side and their bras along the top."""

    def label(words: Sequence[str | None]) -> str:
        return ",".join(notation.latex_text(word) if word else r"\emptyset" for word in words)

    lines = [" & ".join(["", *(rf"\langle {label(bra)}|" for bra in cells.bras)]) + r" \\ \hline"]
    for words, values in zip(cells.kets, cells.values, strict=True):
        ket = rf"|{label(words)}\rangle"
        numbers = (notation.number(complex(value), True) for value in values)
        lines.append(" & ".join([ket, *numbers]) + r" \\[1ex]")
    return "\n".join([rf"\begin{{array}}{{r|{'c' * len(cells.bras)}}}", *lines, r"\end{array}"])
