"""One occurrence of a word, with the neighbours that make its ket (equation 14)."""

import itertools
from dataclasses import dataclass, field

import numpy as np

from qviz.engine.kets import Ket
from qviz.engine.space import EMPTY, Space, distinct_rows


@dataclass(frozen=True)
class Subtree:
    document: int
    sentence: int  # counted through the corpus
    position: int  # of the word in its sentence; all three count from 0
    neighbours: tuple[tuple[str, ...], ...]  # the words in each cluster's slot
    alpha: complex
    space: Space = field(repr=False, compare=False)

    @property
    def filled(self) -> tuple[int, ...]:
        return tuple(slot for slot, words in enumerate(self.neighbours) if words)

    @property
    def ket(self) -> Ket:
        slots = [
            [self.space.vocabulary.index(word) for word in words] or [EMPTY]
            for words in self.neighbours
        ]
        rows, which = distinct_rows(np.array(list(itertools.product(*slots))))
        present = slice(None if self.alpha else 0)
        return Ket(self.space, rows[present], self.alpha * np.bincount(which)[present])

    def _repr_latex_(self) -> str:
        return self.ket._repr_latex_()
