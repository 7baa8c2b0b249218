"""A noun as the mixture of its kinds (after Lewis 2019), and whether X is a kind of Y."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from scipy.linalg import orth

from qviz.engine.core.rounding import SLIGHT
from qviz.engine.meanings.words import Mixture
from qviz.english.file import Kinds
from qviz.english.vectors import WordVectors

OWN_WEIGHT = 2.0
FULL_COUNT = 4  # a kind found at least this often has the full weight of 1
MARGIN = 0.03  # a smaller lead in inclusion can arise by chance
GATE = 0.4  # how far inside a kind must lie, where 0 is the chance level and 1 is wholly inside


def with_kinds(noun: str, counts: dict[str, int], vectors: WordVectors) -> Mixture:
    """ρ ∝ 2 |noun⟩⟨noun| + Σ min(1, √(count / 4)) |kind⟩⟨kind|."""
    known = {kind: count for kind, count in counts.items() if kind in vectors and kind != noun}
    weights = {kind: min(1.0, (count / FULL_COUNT) ** 0.5) for kind, count in known.items()}
    return Mixture.of_words({noun: OWN_WEIGHT} | weights, vectors)


@lru_cache(maxsize=2)
def _summed_projectors(words: frozenset[str], vectors: WordVectors) -> tuple[np.ndarray, set[str]]:
    """Σ |word⟩⟨word| over those words that have a vector, and which they are."""
    known = {word for word in words if word in vectors}
    kets = vectors.of_words(sorted(known))
    return kets.T @ kets, known


class Inclusion(NamedTuple):
    """How much of one noun's mixture ρ lies in another's support P: Tr(Pρ), term by term."""

    kinds: Mixture
    inside: np.ndarray  # ⟨kind|P|kind⟩ for each of them, starting with the noun itself
    chance: float  # the mean of ⟨v|P|v⟩ over the listed nouns v that are not in the other's mixture

    @classmethod
    def of(cls, kinds: Mixture, other: Mixture, listed: frozenset[str]) -> "Inclusion":
        support = orth(other.kets.T)
        summed, known = _summed_projectors(listed, other.source)
        members = sum(word in known for (word,) in other.labels)  # each of these adds exactly 1
        chance = (np.trace(support.T @ summed @ support) - members) / max(len(known) - members, 1)
        inside = ((kinds.kets @ support) ** 2).sum(axis=1).clip(0, 1)
        return cls(kinds, inside, float(chance.clip(0, 1)))

    @property
    def total(self) -> float:
        return float(self.kinds.weights @ self.inside)


class KindOf(NamedTuple):
    """X is a kind of Y if more of X lies in Y than of Y in X, and far more than by chance."""

    forward: Inclusion  # of X in Y
    backward: Inclusion
    parent: str | None  # a noun that has both among its kinds, if Y does not have X
    margin: float
    phrases: int  # how many phrases of the corpus call X a kind of Y

    @classmethod
    def of(cls, x: str, y: str, kinds: Kinds, vectors: WordVectors) -> "KindOf":
        """Test whether x is a kind of y. Siblings need a margin that is larger by ½ |⟨X|Y⟩|²."""
        first, second = (with_kinds(noun, kinds.get(noun, {}), vectors) for noun in (x, y))
        shared = {noun: min(k[x], k[y]) for noun, k in kinds.items() if x in k and y in k}
        phrases = kinds.get(y, {}).get(x, 0)
        parent = max(shared, key=shared.__getitem__) if shared and not phrases else None
        margin = MARGIN + (float(first.kets[0] @ second.kets[0]) ** 2 / 2 if parent else 0)
        listed = frozenset().union(*kinds.values())
        sides = Inclusion.of(first, second, listed), Inclusion.of(second, first, listed)
        return cls(*sides, parent, margin, phrases)

    @property
    def lead(self) -> float:
        return self.forward.total - self.backward.total

    @property
    def above_chance(self) -> float:
        """0 if X's own vector lies in Y as much as any noun does, and 1 if it lies wholly in Y."""
        if self.phrases:  # even in a space so small that Y's kinds span all of it
            return 1.0
        chance = self.forward.chance
        return (float(self.forward.inside[0]) - chance) / max(1 - chance, SLIGHT)

    @property
    def needed(self) -> float:
        """How much of X's own vector must lie in Y."""
        return self.forward.chance + GATE * (1 - self.forward.chance)

    @property
    def score(self) -> float:
        return min(self.lead - self.margin, self.above_chance - GATE)
