"""A noun as the mixture of its kinds (after Lewis 2019), and whether X is a kind of Y."""

from typing import NamedTuple

import numpy as np
from scipy.linalg import orth

from qviz.engine.meanings.words import Mixture
from qviz.english.kinds import Kinds
from qviz.english.vectors import WordVectors

OWN_WEIGHT = 2.0
FULL_COUNT = 4  # a kind that was found so often weighs 1
MARGIN = 0.03  # a lead in inclusion that any noun may have by chance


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
    """X is a kind of Y if more of X lies in Y than of Y in X, by more than a margin."""

    forward: Inclusion  # of X in Y
    backward: Inclusion
    parent: str | None  # a noun that has both among its kinds, if Y does not have X
    margin: float

    @classmethod
    def of(cls, x: str, y: str, kinds: Kinds, vectors: WordVectors) -> "KindOf":
        """Siblings share so much that chance gives larger leads: their margin gains ½ |⟨X|Y⟩|²."""
        first, second = (with_kinds(noun, kinds.get(noun, {}), vectors) for noun in (x, y))
        shared = {noun: min(k[x], k[y]) for noun, k in kinds.items() if x in k and y in k}
        parent = (
            max(shared, key=shared.__getitem__) if shared and x not in kinds.get(y, ()) else None
        )
        margin = MARGIN + (float(first.kets[0] @ second.kets[0]) ** 2 / 2 if parent else 0)
        return cls(Inclusion.of(first, second), Inclusion.of(second, first), parent, margin)

    @property
    def lead(self) -> float:
        return self.forward.total - self.backward.total

    @property
    def score(self) -> float:
        return self.lead - self.margin
