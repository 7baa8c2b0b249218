"""Where quantum probability parts from the classical kind: order, and total probability."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from qviz.engine.clusters import Cluster
from qviz.engine.density import Density
from qviz.engine.kets import Kets
from qviz.engine.measurement import Outcome, SlotKet, measure, outcomes
from qviz.engine.slots import branches, slot_of
from qviz.engine.space import Space

Question = tuple[str | int, Outcome]  # a cluster, and the outcome asked about


def in_turn(rho: Density, *questions: Question) -> list[float]:
    """The probability of each outcome, given those before it. Their product is the joint one."""
    chances: list[float] = []
    state: Density | None = rho
    for question in questions:
        result = measure(rho if state is None else state, *question)
        chances.append(0.0 if state is None else result.probability)
        state = None if state is None else result.state
    return chances


def both_orders(rho: Density, first: Question, second: Question) -> tuple[float, float]:
    """P(first and then second), and P(second and then first)."""
    return math.prod(in_turn(rho, first, second)), math.prod(in_turn(rho, second, first))


class TotalProbability(NamedTuple):
    direct: float  # P(u)
    paths: np.ndarray  # P(v) · P(u | v) for each word v of V

    @property
    def classical(self) -> float:
        """P(u) after a measurement in the word basis whose result nobody reads."""
        return float(self.paths.sum())

    @property
    def interference(self) -> float:
        difference = self.direct - self.classical
        return difference if abs(difference) > 1e-13 else 0.0


def total_probability(rho: Density, cluster: str | int, outcome: Outcome) -> TotalProbability:
    """The law of total probability, P(u) = Σ_v P(v) P(u | v), and the term by which it fails."""
    by_word = outcomes(rho, cluster)
    given = abs(SlotKet.of(rho.kets.space, outcome).bra(np.arange(len(by_word)))) ** 2
    return TotalProbability(measure(rho, cluster, outcome).probability, by_word * given)


def fringe(
    rho: Density, cluster: str | int, words: Sequence[str | None], amplitudes: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """The direct and the classical P(u) for many superpositions of the same words at once.

    amplitudes: (superpositions, words).
    """
    space = rho.kets.space
    occurring, bras, kets = branches(rho.kets, slot_of(space, cluster))
    asked = [SlotKet.of(space, word) for word in words]
    on_branches = np.array([ket.bra(occurring) for ket in asked])
    on_words = np.array([ket.bra(np.arange(len(space.vocabulary))) for ket in asked])

    def expected(matrix: np.ndarray) -> np.ndarray:
        return ((amplitudes.conj() @ matrix) * amplitudes).sum(axis=1).real.clip(0)

    norms = np.maximum(expected(on_words @ on_words.T), 1e-12)
    direct = expected((on_branches @ kets) @ (on_branches @ bras).T)
    return direct / norms, expected(on_words * outcomes(rho, cluster) @ on_words.T) / norms


class CarSeat(NamedTuple):
    chair: float  # P(chair | car seat)
    furniture_after_chair: float
    furniture: float  # P(furniture | car seat), asked directly


def car_seat(to_chair: float, to_furniture: float) -> CarSeat:
    """Aerts & Czachor's example, with the concepts as lines in a plane. The angles, in radians,
    lead from car seat to chair, and on from chair to furniture.

    Sets obey P(chair and furniture) ≤ P(furniture). Projectors need not:

    >>> [round(p, 2) for p in car_seat(math.pi / 4, math.pi / 4)]
    [0.5, 0.5, 0.0]
    """
    plane = Space(("x", "y"), (Cluster("concept", ()),))
    seat = Density("car seat", Kets.of_rows(plane, np.array([[0]])), np.array([0]), 1.0)
    chair, furniture = (
        (0, {"x": math.cos(angle), "y": math.sin(angle)})
        for angle in (to_chair, to_chair + to_furniture)
    )
    first, second = in_turn(seat, chair, furniture)
    return CarSeat(first, second, *in_turn(seat, furniture))
