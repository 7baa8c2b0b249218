"""The words at the two ends of each eigenvector."""

from typing import Any

import numpy as np

from qviz.engine.core.density import DensityMatrix, Usages
from qviz.engine.core.rounding import SLIGHT, heaviest
from qviz.engine.printing.in_words import Ends


def ends(rho: DensityMatrix, usages: Usages, words: int) -> list[Ends]:
    """For each eigenvector, the neighbours with the largest and the most negative overlaps.

    The first eigenvector is what the documents share, so it has only a positive end.
    """
    rows = rho.kets.terms
    neighbours, which = np.unique(rows.symbols.max(axis=1), return_inverse=True)
    totals = np.zeros(len(neighbours), complex)
    np.add.at(totals, which, rho.kets.amplitudes.sum(axis=0))
    totals[which[~rows.are_neighbours]] = 0  # the word says nothing about itself
    # The root lets a neighbour's fit count for more than its frequency.
    weights = np.sign(totals).conj() * abs(totals) ** 0.25
    kets: Any = usages.kets
    scores = (kets.vectors @ rows.space.vectors[neighbours].T * weights).real

    def best(end: np.ndarray) -> tuple[str, ...]:
        return tuple(
            rows.space.words[neighbours[i]] for i in heaviest(end, words) if end[i] > SLIGHT
        )

    return [(best(line), best(-line) if at else ()) for at, line in enumerate(scores)]
