"""Eigen-usages in words."""

from typing import NamedTuple

import numpy as np

from qviz.engine.kets import heaviest
from qviz.engine.latent.space import LatentDensity, LatentKets

_DOCUMENTS = 3


class Sense(NamedTuple):
    """An eigenvector is an axis. After the first, it sets one usage against others."""

    probability: float
    words: tuple[str, ...]  # the neighbours that make the most of it
    opposite: tuple[str, ...]  # those at the other end of the axis
    documents: tuple[int, ...]  # those that fit it best


def senses(rho: LatentDensity, count: int, words: int) -> list[Sense]:
    usages, space = rho.usages("eigen", count), rho.kets.space
    neighbours, which = np.unique(rho.kets.rows.max(axis=1), return_inverse=True)
    totals = np.zeros(len(neighbours), complex)
    np.add.at(totals, which, rho.kets.amplitudes.sum(axis=0))
    totals[which[rho.kets.rows[:, -1] >= 0]] = 0  # the word says nothing about itself
    # The root lets a neighbour's fit count for more than its frequency.
    weights = np.sign(totals).conj() * abs(totals) ** 0.25
    overlaps = LatentKets.of(usages.kets).vectors @ space.vectors[neighbours].T
    found = []
    for at, scores in enumerate((overlaps * weights).real):
        ends = [
            tuple(space.vocabulary[neighbours[i]] for i in heaviest(end, words) if end[i] > 1e-9)
            for end in (scores, -scores if at else 0 * scores)
        ]
        fits = usages.coefficients[[at]].toarray()[0].real
        documents = tuple(rho.documents[heaviest(fits, _DOCUMENTS)].tolist())
        found.append(Sense(float(usages.probabilities[at]), ends[0], ends[1], documents))
    return found
