"""Two questions about a word's neighbours, and a search for ones that show a quantum effect."""

import cmath
import itertools
import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from qviz.engine import Density, WordModel, both_orders, heaviest, total_probability
from qviz.engine.printing.notation import EMPTY_SLOT

_VISIBLE = 0.02  # of the larger of two probabilities


class Questions(NamedTuple):
    """In one slot: is it `first`? Is it an even blend of `first` and `second`, at this phase?"""

    slot: int
    first: str
    second: str
    degrees: int = 0

    @property
    def blend(self) -> dict[str, complex]:
        return {self.first: 1, self.second: cmath.rect(1, math.radians(self.degrees))}

    def options(self, model: WordModel) -> dict[str, str | int]:
        cluster = model.clusters[self.slot].name
        return {
            "order.a.cluster": cluster,
            "order.a.word": self.first,
            "order.b.cluster": cluster,
            "order.b.first": self.first,
            "order.b.second": self.second,
            "order.b.share": 50,
            "order.b.phase": self.degrees,
        }


def likeliest_neighbours(rho: Density, slot: int) -> list[str]:
    """The words that stand in this slot, the likeliest to be observed first."""
    seen, chances = rho.neighbours(slot), rho.outcomes(slot)
    return [seen[at] for at in heaviest(np.array([chances.get(word, 0.0) for word in seen]))]


def opening(rho: Density, model: WordModel) -> Questions:
    """Questions that break the law of total probability, or else depend on their order."""
    plain = _plain(rho, model)
    if not model.overlap:
        gaps = {
            q: round(abs(total_probability(rho, q.slot, q.blend).interference), 9) for q in plain
        }
        if breaking := [q for q in plain if gaps[q]]:
            return min(breaking, key=lambda q: (q.second == EMPTY_SLOT, -gaps[q]))
        if found := breaking_the_law(rho, model):
            return found
    return where_order_matters(rho, model) or plain[0]


def where_order_matters(rho: Density, model: WordModel) -> Questions | None:
    for each in _candidates(rho, model):
        if _differ(*both_orders(rho, (each.slot, each.first), (each.slot, each.blend))):
            return each
    return None


def breaking_the_law(rho: Density, model: WordModel) -> Questions | None:
    for each in _candidates(rho, model):
        law = total_probability(rho, each.slot, each.blend)
        if _differ(law.direct, law.classical):
            return each
    return None


def _differ(first: float, second: float) -> bool:
    return abs(first - second) > _VISIBLE * max(first, second)


def _plain(rho: Density, model: WordModel) -> list[Questions]:
    """In each slot that has any, the two likeliest neighbours, or the only one and ∅."""
    slots = range(len(model.clusters))
    words = ([*likeliest_neighbours(rho, slot), EMPTY_SLOT][:2] for slot in slots)
    return [Questions(slot, w[0], w[1]) for slot, w in enumerate(words) if len(w) == 2]


def _candidates(rho: Density, model: WordModel) -> Iterator[Questions]:
    """The plain ones first. An empty slot holds every word, so other words of V can do as well."""
    plain = _plain(rho, model)
    yield from plain
    yield from (each._replace(degrees=90) for each in plain)
    for slot in range(len(model.clusters)):
        seen = likeliest_neighbours(rho, slot)
        unseen = (word for word in model.vocabulary if word not in seen and word != rho.word)
        words = [*seen[:1], *itertools.islice(unseen, 2), EMPTY_SLOT]
        yield from (Questions(slot, a, b) for a, b in itertools.combinations(words, 2))
