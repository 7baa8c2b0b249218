"""Measuring one cluster of a word. The paper leaves this as future work (sections 3.5 and 5).

A projector P succeeds with probability Tr(Pρ) and leaves PρP / Tr(Pρ).
"""

from __future__ import annotations

import cmath
import difflib
from collections.abc import Mapping
from dataclasses import dataclass, replace
from numbers import Number
from typing import TYPE_CHECKING

import numpy as np

from qviz.engine.kets import Kets, heaviest
from qviz.engine.notation import EMPTY_SLOT
from qviz.engine.slots import branches, rewritten, slot_of
from qviz.engine.space import EMPTY, Space
from qviz.errors import QvizError

if TYPE_CHECKING:
    from qviz.engine.density import Density

# A word of V; None or "∅" for w∅; or a superposition of those, as amplitudes of any size.
Outcome = str | None | Mapping[str | None, complex] | Mapping[str, complex]

MAX_SUPERPOSED = 24
MAX_TERMS = 30_000  # of a softly measured state, in which each empty slot fans out


@dataclass(frozen=True, eq=False)
class Measurement:
    probability: float
    state: Density | None  # None if no state is left; the explanation then says why
    explanation: str = ""
    kept: float = 1.0  # the share of the measured state's trace that `state` holds


@dataclass(frozen=True, eq=False)
class SlotKet:
    """A unit ket in one cluster's space."""

    space: Space
    words: np.ndarray
    amplitudes: np.ndarray

    @classmethod
    def of(cls, space: Space, outcome: Outcome) -> SlotKet:
        terms = outcome if isinstance(outcome, Mapping) else {outcome: 1}
        numbers = all(isinstance(a, Number) and cmath.isfinite(a) for a in terms.values())
        if not numbers or len(terms) > MAX_SUPERPOSED:
            raise QvizError(f"Give up to {MAX_SUPERPOSED} words, each with a number as amplitude.")
        words = np.array([word_number(space, word) for word in terms], int)
        amplitudes = np.array(list(terms.values()), complex)
        amplitudes /= abs(amplitudes).max(initial=0) or 1
        squared = (cls(space, words, amplitudes).bra(words) @ amplitudes).real
        if squared < 1e-12:
            raise QvizError("This superposition adds up to nothing; change one of its amplitudes.")
        return cls(space, words, amplitudes / squared**0.5)

    def bra(self, words: np.ndarray) -> np.ndarray:
        """⟨self|v⟩ for each v, which may be EMPTY."""
        mine, theirs = self.words[:, None], words[None, :]
        one_empty = (mine == EMPTY) != (theirs == EMPTY)
        return self.amplitudes.conj() @ ((mine == theirs) + one_empty * self.space.epsilon)


def word_number(space: Space, word: object) -> int:
    if word is None or word == EMPTY_SLOT:
        return EMPTY
    for spelling in (word, str(word).strip().lower()):
        if spelling in space.vocabulary:
            return space.vocabulary.index(spelling)
    close = difflib.get_close_matches(str(word)[:40].lower(), space.vocabulary, n=3)
    offers = " or ".join(f"“{each}”" for each in close or space.vocabulary[:3])
    raise QvizError(
        f"“{str(word)[:40]}” is not in the vocabulary V, so it cannot be observed; try {offers}."
    )


def outcomes(rho: Density, cluster: str | int) -> np.ndarray:
    """P(v) = Tr(|v⟩⟨v| ρ) for every word of V. They add up to 1.

    ⟨v|φ_D⟩ = |a_Dv⟩ + ε|a_D∅⟩: an empty slot gives every word a share, and interferes.
    """
    space = rho.kets.space
    words, bras, kets = branches(rho.kets, slot_of(space, cluster))
    own = (bras * kets).sum(axis=1).real
    with_empty = (bras @ kets[[0]].T).toarray()[:, 0].real
    probabilities = np.full(len(space.vocabulary), space.epsilon**2 * own[0])
    probabilities[words[1:]] += own[1:] + 2 * space.epsilon * with_empty[1:]
    return np.where(probabilities > 1e-15, probabilities, 0.0)


def measure(rho: Density, cluster: str | int, outcome: Outcome, found: bool = True) -> Measurement:
    """Project onto the outcome's ket |u⟩; or, if it is not `found`, onto all that is orthogonal."""
    space, rows = rho.kets.space, rho.kets.rows
    slot = slot_of(space, cluster)
    ket = SlotKet.of(space, outcome)
    overlaps = ket.bra(rows[:, slot])
    met = np.flatnonzero(overlaps)
    sources, words = np.repeat(met, len(ket.words)), np.tile(ket.words, len(met))
    factors = np.outer(overlaps[met], ket.amplitudes).ravel()
    if not found:
        sources, words = np.append(sources, np.arange(len(rows))), np.append(words, rows[:, slot])
        factors = np.append(-factors, np.ones(len(rows)))
    probability, state = _renormalised(rho, rewritten(rho.kets, slot, sources, words, factors))
    if state is not None:
        return Measurement(probability, state)
    if not found:
        cause = "the outcome that you ruled out is certain"
    elif abs(rho.kets.amplitudes[:, met]).sum():
        cause = "the amplitudes that lead to this outcome cancel exactly"
    else:
        cause = f"every usage fills “{space.clusters[slot].name}” with some other word"
    return Measurement(0.0, None, _impossible(rho, cause))


def measure_softly(rho: Density, cluster: str | int, passes: Mapping[str, float]) -> Measurement:
    """The effect E = Σ_v s_v |v⟩⟨v|, which lets each word v pass with probability s_v.

    It leaves √E ρ √E / Tr(Eρ). If that has too many terms, its lightest usages are left out.
    """
    space, kets = rho.kets.space, rho.kets
    slot = slot_of(space, cluster)
    s = np.zeros(len(space.vocabulary) + 1)  # the spare last entry serves EMPTY
    for word, chance in passes.items():
        if not 0 <= chance <= 1 or (number := word_number(space, word)) == EMPTY:
            raise QvizError("A soft measurement needs words of V, each with a chance from 0 to 1.")
        s[number] = chance
    passing, words = np.flatnonzero(s), kets.rows[:, slot]
    terms = (kets.amplitudes != 0) @ np.where(words == EMPTY, len(passing), s[words] > 0).astype(
        int
    )
    whole = rho
    if terms.sum() > MAX_TERMS:
        weights = abs(kets.amplitudes) ** 2 @ np.where(words == EMPTY, s[:-1].mean(), s[words])
        order = heaviest(weights * (terms <= MAX_TERMS), None)
        order = order[terms[order] <= MAX_TERMS]
        chosen = np.sort(order[np.cumsum(terms[order]) <= MAX_TERMS])
        rho = replace(rho, kets=kets.select(chosen), documents=rho.documents[chosen])
        words = rho.kets.rows[:, slot]

    filled, empty = np.flatnonzero(s[words]), np.flatnonzero(words == EMPTY)
    sources = np.append(filled, np.repeat(empty, len(passing)))
    words = np.append(words[filled], np.tile(passing, len(empty)))
    factors = np.sqrt(s[words])
    factors[len(filled) :] *= space.epsilon
    held, state = _renormalised(rho, rewritten(rho.kets, slot, sources, words, factors))
    probability = held if rho is whole else float(outcomes(whole, slot) @ s[:-1])
    if state is not None:
        return Measurement(probability, state, kept=min(held / probability, 1.0))
    if probability:
        raise QvizError(
            f"Measuring “{rho.word}” gives over {MAX_TERMS:,} terms in a single document; split "
            "the text into more documents, or let fewer words pass."
        )
    cause = f"no usage has that word, or one like it, in “{space.clusters[slot].name}”"
    return Measurement(0.0, None, _impossible(rho, cause))


def _renormalised(rho: Density, kets: Kets) -> tuple[float, Density | None]:
    """The trace of what is left of ρ's kets, and their state without the usages that vanished."""
    if not kets.amplitudes.nnz:
        return 0.0, None
    # Rounding noise must not be normalised into a state.
    noise = 1e-14 * (abs(kets.amplitudes) ** 2).sum(axis=1) + 1e-26
    left = np.flatnonzero(kets.squared_norms > noise)
    if not len(left):
        return 0.0, None
    trace, kets = float(kets.squared_norms[left].sum()), kets.select(left)
    kets = Kets(kets.space, kets.rows, kets.amplitudes / trace**0.5)
    return min(trace, 1.0), replace(rho, kets=kets, documents=rho.documents[left], z=rho.z * trace)


def _impossible(rho: Density, cause: str) -> str:
    return f"For “{rho.word}”, {cause}; so the probability is 0, and no state is left."


def shares(rho: Density) -> dict[int, float]:
    """How much of the trace each document's usage holds."""
    documents, which = np.unique(rho.documents, return_inverse=True)
    weights = np.bincount(which, rho.kets.squared_norms)
    return dict(zip(documents.tolist(), weights.tolist(), strict=True))
