"""Kets and matrices as LaTeX, with each slot in its cluster's colour.

A formula is a list of pieces, and a line may break between any two.
"""

from collections.abc import Sequence

import numpy as np

from qviz.engine import Cells, Density, WordModel, heaviest, notation
from qviz.ui.drawing.labels import is_one_subtree
from qviz.ui.drawing.palette import cluster_colour


def coloured(latex: str, slot: int) -> str:
    return rf"\textcolor{{{cluster_colour(slot)}}}{{{latex}}}"


def mixture(model: WordModel, rho: Density, limit: int) -> list[list[str]]:
    """Two formulas: ρ as a sum over its documents or subtrees, and Z."""
    graph, found = model.corpus.graph, model.occurrences(rho.word)
    weights = rho.kets.squared_norms
    shown, products = np.sort(heaviest(weights, limit)), []
    for ket in shown:
        name, share = rf"\phi_{{{rho.documents[ket] + 1}}}", 1 - model.decoherence
        if is_one_subtree(model, rho.word, ket):
            token = found.tokens[found.first_subtrees[ket]]
            number = np.searchsorted(model.corpus.own_tokens(graph.word_ids[rho.word]), token) + 1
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
