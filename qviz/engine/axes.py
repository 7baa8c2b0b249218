"""Eigen-usages in words."""

from typing import NamedTuple

import numpy as np

from qviz.engine.core.density import DensityMatrix, Usages
from qviz.engine.core.rounding import heaviest
from qviz.engine.rows import Ket

_DOCUMENTS = 3

Ends = tuple[tuple[str, ...], tuple[str, ...]]


class Axis(NamedTuple):
    """An eigenvector of ρ."""

    probability: float
    words: tuple[str, ...]  # the neighbours that make the most of it
    opposite: tuple[str, ...]  # those at its other end, where it sets one sense against others
    documents: tuple[int, ...]  # those that fit it best


def axes(rho: DensityMatrix, usages: Usages, ends: list[Ends]) -> list[Axis]:
    found = []
    for p, (words, opposite), fits in zip(
        usages.probabilities, ends, usages.coefficients.toarray(), strict=True
    ):
        documents = rho.documents[heaviest(fits.real, _DOCUMENTS)]
        found.append(Axis(float(p), words, opposite, tuple(documents.tolist())))
    return found


def heaviest_neighbours(usages: Usages, index: int, count: int) -> tuple[str, ...]:
    """The neighbours that weigh most in a usage."""
    ket = Ket.among(usages.kets, np.flatnonzero(usages.usage_of == index))
    weights = ket.rows.prominence(ket.amplitudes)
    rows = (ket.rows.words(row) for row in heaviest(weights, 4 * count) if weights[row])
    return tuple(dict.fromkeys(word for words in rows for word in words if word))[:count]
