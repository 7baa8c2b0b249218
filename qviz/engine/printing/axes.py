"""Eigen-usages in words."""

import itertools
from typing import NamedTuple

from qviz.engine.core.density import DensityMatrix, Usages
from qviz.engine.core.kets import members
from qviz.engine.core.rounding import heaviest
from qviz.engine.printing.rows import Ket, multiplied_out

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


def heaviest_neighbours(usages: Usages, count: int) -> list[tuple[str, ...]]:
    """For each usage, the neighbours that weigh most in it."""
    rows, amplitudes = multiplied_out(usages.kets)
    sums, found = (members(usages.usage_of) @ amplitudes).sorted_indices(), []
    for start, end in itertools.pairwise(sums.indptr):
        ket = Ket(rows.take(sums.indices[start:end]), sums.data[start:end]).times(1)
        weights = ket.rows.prominence(ket.amplitudes)
        best = (ket.rows.words(row) for row in heaviest(weights, 4 * count) if weights[row])
        found.append(tuple(dict.fromkeys(word for words in best for word in words if word))[:count])
    return found
