"""Measuring one cluster of a word. The paper leaves this as future work (sections 3.5 and 5).

A projector P succeeds with probability Tr(Pρ) and leaves PρP / Tr(Pρ).
"""

import cmath
import difflib
import itertools
from collections.abc import Mapping
from dataclasses import dataclass, replace
from numbers import Number
from typing import Generic, TypeVar

import numpy as np
from scipy.sparse import csr_array, hstack

from qviz.engine.core.density import DensityMatrix
from qviz.engine.core.kets import Kets, picks, scaled
from qviz.engine.core.rounding import ROUNDING, heaviest, without_noise
from qviz.engine.core.space import Space
from qviz.engine.fast.features import is_orthogonal
from qviz.engine.fast.kets import LongKets
from qviz.engine.printing.notation import EMPTY_SLOT
from qviz.engine.printing.rows import row_counts
from qviz.engine.slots import branches, empty_slot, observable, taken_apart, with_slot
from qviz.errors import QvizError
from qviz.support.checks import either, require_kind

# A word; None or "∅" for the empty slot; or a superposition of those, as amplitudes of any size.
Outcome = str | None | Mapping[str | None, complex] | Mapping[str, complex]
State = TypeVar("State", bound=DensityMatrix)

MAX_SUPERPOSED = 24
# the limit for a softly measured state, in which each empty slot becomes many rows
MAX_ROWS = 30_000


@dataclass(frozen=True, eq=False)
class Measurement(Generic[State]):
    """The result of a measurement: its probability, and the state that it leaves."""

    probability: float
    state: State | None  # None if no state is left; the explanation then says why
    explanation: str = ""
    kept: float = 1.0  # the share of the measured state's trace that `state` holds


@dataclass(frozen=True, eq=False)
class SlotKet:
    """A unit ket in one cluster's space."""

    space: Space
    symbols: np.ndarray
    amplitudes: np.ndarray

    @classmethod
    def of(cls, rho: DensityMatrix, outcome: Outcome) -> "SlotKet":
        wanted = "one word, or a superposition such as {'buy': 1, 'like': 1}"
        require_kind(outcome, (str, Mapping, type(None)), wanted)
        terms = outcome if isinstance(outcome, Mapping) else {outcome: 1}
        numbers = all(isinstance(a, Number) and cmath.isfinite(a) for a in terms.values())
        if not numbers or len(terms) > MAX_SUPERPOSED:
            raise QvizError(f"Give up to {MAX_SUPERPOSED} words, each with a number as amplitude.")
        space, symbols = rho.kets.terms.space, np.array([_symbol(rho, word) for word in terms], int)
        amplitudes = np.array(list(terms.values()), complex)
        amplitudes /= abs(amplitudes).max(initial=0) or 1
        squared = (cls(space, symbols, amplitudes).bra(symbols) @ amplitudes).real
        if squared < ROUNDING:
            raise QvizError("This superposition adds up to nothing; change one of its amplitudes.")
        return cls(space, symbols, amplitudes / squared**0.5)

    def bra(self, symbols: np.ndarray) -> np.ndarray:
        """⟨self|v⟩ for each symbol v."""
        return self.amplitudes.conj() @ self.space.overlaps(self.symbols, symbols)


def _symbol(rho: DensityMatrix, word: object) -> int:
    space = rho.kets.terms.space
    if word is None or word == EMPTY_SLOT:
        return empty_slot(space, rho.word)
    for spelling in (str(word), str(word).strip().lower()):
        if (symbol := observable(space, spelling)) is not None:
            return symbol
    close = difflib.get_close_matches(str(word)[:40].lower(), space.vocabulary, n=3)
    own = (space.words[v] for slot in rho.kets.terms.slots for v in slot.symbols[slot.symbols >= 0])
    offers = either(close or itertools.islice(own, 3))
    raise QvizError(
        f"“{str(word)[:40]}” is not in the vocabulary V, so it cannot be observed; try {offers}."
    )


def outcomes(rho: DensityMatrix, cluster: str | int) -> np.ndarray:
    """P(v) = Tr(|v⟩⟨v| ρ) for every word of V. They add up to 1 unless words overlap."""
    kets, slot = taken_apart(rho, cluster)
    space, (symbols, left, right) = kets.terms.space, branches(kets, slot)
    if not (isinstance(kets, LongKets) and is_orthogonal(space)):
        overlaps = space.overlaps(np.arange(space.size), symbols)
        return without_noise(((overlaps @ (left @ right.T)) * overlaps).sum(axis=1).real.clip(0))
    # ⟨v|φ_D⟩ = |a_Dv⟩ + |a_D∅⟩ / √|V|: an empty slot gives every word a share, and interferes.
    is_word, own = symbols >= 0, (left * right).sum(axis=1).real
    with_empty = (left @ right[~is_word].T).sum(axis=1).real
    probabilities = np.full(space.size, own[~is_word].sum() / space.size)
    probabilities[symbols[is_word]] += (own + 2 * with_empty / space.size**0.5)[is_word]
    return without_noise(probabilities.clip(0))


def measure(
    rho: State, cluster: str | int, outcome: Outcome, found: bool = True
) -> Measurement[State]:
    """Project onto the outcome's ket |u⟩, or if `found` is False, onto all that is orthogonal."""
    kets, slot = taken_apart(rho, cluster)
    u, (symbols, weights) = SlotKet.of(rho, outcome), kets.terms.slots[slot]
    along = without_noise(weights @ u.bra(symbols))
    projection = csr_array(np.outer(along, u.amplitudes))
    if found:
        left = with_slot(kets, slot, u.symbols, projection)
    else:
        left = with_slot(kets, slot, np.append(symbols, u.symbols), hstack([weights, -projection]))
    probability, state = _renormalised(rho, left)
    if state is not None:
        return Measurement(probability, state)
    if not found:
        cause = "the outcome that you ruled out is certain"
    elif (abs(kets.amplitudes) @ abs(along)).any():
        cause = "the amplitudes that lead to this outcome cancel exactly"
    else:
        cause = f"every usage fills “{kets.terms.space.clusters[slot].name}” with some other word"
    return Measurement(0.0, None, _impossible(rho, cause))


def measure_softly(
    rho: State, cluster: str | int, passes: Mapping[str, float]
) -> Measurement[State]:
    """The effect E = Σ_v s_v |v⟩⟨v|, which lets each word v pass with probability s_v.

    It leaves √E ρ √E / Tr(Eρ). If that has too many rows, its lightest usages are left out.
    """
    kets, slot = taken_apart(rho, cluster)
    space, (symbols, weights) = kets.terms.space, kets.terms.slots[slot]
    passing = np.array([_symbol(rho, word) for word in passes], int)
    root = _root_of_effect(space.overlaps(passing, passing), np.array(list(passes.values()), float))
    left = with_slot(
        kets, slot, passing, weights @ csr_array(space.overlaps(symbols, passing) @ root)
    )
    rows = (left.amplitudes != 0) @ row_counts(left.terms)
    if rows.sum() <= MAX_ROWS:
        probability, state = _renormalised(rho, left)
        cause = f"no usage has that word, or one like it, in “{space.clusters[slot].name}”"
        return Measurement(probability, state, "" if state else _impossible(rho, cause))

    sizes = [(abs(each.weights.copy()) ** 2).sum(axis=1) for each in left.terms.slots]
    order = heaviest(abs(left.amplitudes) ** 2 @ np.prod(sizes, axis=0))
    order = order[rows[order] <= MAX_ROWS]
    held, state = _renormalised(rho, left, np.sort(order[np.cumsum(rows[order]) <= MAX_ROWS]))
    if state is None:
        raise QvizError(
            f"Measuring “{rho.word}” gives over {MAX_ROWS:,} terms in a single document; split "
            "the text into more documents, or let fewer words pass."
        )
    present, bras, parts = branches(kets, slot)
    through = space.overlaps(present, passing) @ root
    effect = through @ space.overlaps(passing, passing) @ through.T
    probability = float(((bras @ parts.T) * effect).sum().real)
    return Measurement(probability, state, kept=min(held / probability, 1.0))


def _root_of_effect(overlaps: np.ndarray, chances: np.ndarray) -> np.ndarray:
    """R with √E = Σ_ab |a⟩ R_ab ⟨b|, for E = Σ_a chances[a] |a⟩⟨a| scaled to eigenvalues ≤ 1."""
    roots = np.sqrt(chances)
    values, vectors = np.linalg.eigh(roots[:, None] * overlaps * roots)
    kept = values > ROUNDING
    halves = roots[:, None] * vectors[:, kept] / (values[kept] * values.max(initial=1)) ** 0.25
    return without_noise(halves @ halves.T)


def _renormalised(
    rho: State, kets: Kets, among: np.ndarray | None = None
) -> tuple[float, State | None]:
    """Tr(PρP) and PρP / Tr(PρP), from the kets P|φ⟩, or those `among` them. None if it is 0."""
    amplitudes = scaled(kets.amplitudes, row_counts(kets.terms) > 0)
    amplitudes.eliminate_zeros()
    chosen = np.flatnonzero(np.diff(amplitudes.indptr))
    chosen = chosen if among is None else np.intersect1d(chosen, among)
    if not len(chosen):
        return 0.0, None
    kets = kets.with_amplitudes(amplitudes).combine(picks(chosen, len(kets)))
    # Rounding noise must not be normalised into a state.
    left = np.flatnonzero(kets.squared_norms > ROUNDING * rho.kets.squared_norms[chosen])
    if not len(left):
        return 0.0, None
    trace, chosen = float(kets.squared_norms[left].sum()), chosen[left]
    state = replace(
        rho,
        kets=kets.combine(picks(left, len(kets)) / trace**0.5),
        z=rho.z * trace,
        documents=rho.documents[chosen],
        usage_of=rho.usage_of[chosen],
    )
    return min(trace, 1.0), state


def _impossible(rho: DensityMatrix, cause: str) -> str:
    return f"For “{rho.word}”, {cause}; so the probability is 0, and no state is left."
