"""A noun as the mixture of its kinds (after Lewis 2019), and whether X is a kind of Y."""

from typing import NamedTuple

import numpy as np
from scipy.linalg import orth

from qviz.engine.meanings.words import Mixture
from qviz.english.vectors import WordVectors

OWN_WEIGHT = 2.0
FULL_COUNT = 4  # a kind that was found so often weighs 1
MARGIN = 0.05  # a lead in inclusion that siblings often have by chance


def with_kinds(noun: str, counts: dict[str, int], vectors: WordVectors) -> Mixture:
    """ρ ∝ 2 |noun⟩⟨noun| + Σ min(1, √(count / 4)) |kind⟩⟨kind|."""
    known = {kind: count for kind, count in counts.items() if kind in vectors and kind != noun}
    weights = {kind: min(1.0, (count / FULL_COUNT) ** 0.5) for kind, count in known.items()}
    return Mixture.of_words({noun: OWN_WEIGHT} | weights, vectors)


class Inclusion(NamedTuple):
    """Tr(Pρ) term by term, where ρ is a noun's mixture and P projects on another's support."""

    kinds: Mixture
    inside: np.ndarray  # ⟨kind|P|kind⟩ for each of them

    @classmethod
    def of(cls, kinds: Mixture, other: Mixture) -> "Inclusion":
        return cls(kinds, ((kinds.kets @ orth(other.kets.T)) ** 2).sum(axis=1).clip(0, 1))

    @property
    def total(self) -> float:
        return float(self.kinds.weights @ self.inside)


class KindOf(NamedTuple):
    forward: Inclusion  # of X in Y
    backward: Inclusion

    @classmethod
    def of(cls, x: Mixture, y: Mixture) -> "KindOf":
        return cls(Inclusion.of(x, y), Inclusion.of(y, x))

    @property
    def score(self) -> float:
        """Above 0 if more of X lies in Y than of Y in X, by more than the margin."""
        return self.forward.total - self.backward.total - MARGIN
