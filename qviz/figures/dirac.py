"""Kets and matrices as LaTeX, with each slot in its cluster's colour.

A formula is a list of pieces, and a line may break between any two.
"""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from qviz.engine import notation
from qviz.engine.density import Cells, Density
from qviz.engine.kets import Ket
from qviz.engine.model import Model
from qviz.engine.subtree import Subtree
from qviz.figures.palette import cluster_colour


def coloured(latex: str, slot: int) -> str:
    return rf"\textcolor{{{cluster_colour(slot)}}}{{{latex}}}"


def row(words: Sequence[str | None]) -> str:
    """With many clusters, empty slots are left out: the subscripts tell the rest apart."""
    slots = [slot for slot, word in enumerate(words) if word or len(words) <= 3]
    return "".join(coloured(notation.slot_latex(words[slot], slot), slot) for slot in slots)


def alpha(subtree: Subtree, phases: tuple[float, ...]) -> list[str]:
    """α, worked out from the phases of the filled slots."""
    if not subtree.space.is_tensor_product:
        return []  # each neighbour has its own phase
    arrows = [coloured(notation.phasor(phases[slot], True), slot) for slot in subtree.filled]
    worked = ["=", " + ".join(arrows)] if len(arrows) > 1 else []
    return [r"\alpha", *worked, "=", notation.polar(subtree.alpha, True)]


def subtree_ket(subtree: Subtree, number: int) -> list[str]:
    if not subtree.space.is_tensor_product:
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


def ket(value: Ket, limit: int = 6) -> list[str]:
    terms = notation.sum_of(
        [(amplitude, row(words)) for amplitude, words in value.terms(limit)], True
    )
    hidden = len(value.rows) - limit
    return terms + [rf"+ \text{{{hidden} smaller terms}}"] * (hidden > 0)


def mixture(model: Model, rho: Density, limit: int) -> list[list[str]]:
    """Two formulas: ρ as a sum over its documents, and Z."""
    usages, symbol = rho.usages(limit=limit), r"\phi"
    numbers = rho.documents[usages.coefficients.indices] + 1
    if model.lexicon.separate_subtrees:
        graph, symbol = model.corpus.graph, r"\psi"
        tokens = model.counts(rho.word).tokens[usages.coefficients.indices]
        numbers = np.searchsorted(graph.tokens_of(graph.word_ids[rho.word]), tokens) + 1
    products = [rf"|{symbol}_{{{n}}}\rangle\langle{symbol}_{{{n}}}|" for n in numbers]
    lengths = [notation.real(p * rho.z, True) for p in usages.probabilities]
    if not usages.complete:
        products.append(rf"\text{{{len(rho.kets) - len(usages)} more}}")
        lengths.append(notation.real((1 - usages.probabilities.sum()) * rho.z, True))
    name = rf"\rho_{{{notation.latex_text(rho.word)}}}"
    worked = ["=", " + ".join(lengths)] * (len(lengths) > 1)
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
        numbers = (notation.number(complex(value), True) for value in values)
        lines.append(" & ".join([rf"|{label(words)}\rangle", *numbers]) + r" \\[1ex]")
    return "\n".join([rf"\begin{{array}}{{r|{'c' * len(cells.bras)}}}", *lines, r"\end{array}"])
