"""Other ways to compare two states; the paper has only the trace.

Each state comes as a root A with ρ = AA†, whose columns are its kets. Taking the square root of ρ
itself would lose half the digits.
"""

from collections.abc import Sequence

import numpy as np

from qviz.engine.core.density import DensityMatrix
from qviz.engine.core.rounding import ROUNDING, SLIGHT, without_noise
from qviz.support.allowance import require_side


def roots(states: Sequence[DensityMatrix]) -> list[np.ndarray]:
    """The root of each state, in one orthonormal basis of the space that their kets span."""
    kets = [state.kets.fewest()[0] for state in states]
    names = " and ".join(f"“{state.word}”" for state in states[:3])
    require_side(sum(map(len, kets)), f"Writing out {names}", "use rarer words, or the trace")
    gram = np.block([[bra.overlaps(ket) for ket in kets] for bra in kets])
    values, vectors = np.linalg.eigh(np.real_if_close(gram))
    spanned = np.flatnonzero(values > ROUNDING)[::-1]
    coordinates = (vectors[:, spanned] * np.sqrt(values[spanned])).conj().T
    return np.split(coordinates, np.cumsum([len(each) for each in kets[:-1]], dtype=int), axis=1)


def fidelity(a: np.ndarray, b: np.ndarray) -> float:
    """(Tr √(√ρ σ √ρ))², which is the squared sum of the singular values of A†B.

    >>> round(fidelity(np.array([[1.0], [0.0]]), np.eye(2) / 2**0.5), 9)
    0.5
    """
    return _probability(np.linalg.svd(a.conj().T @ b, compute_uv=False).sum() ** 2)


def trace_distance(a: np.ndarray, b: np.ndarray) -> float:
    """½ Tr |ρ − σ|."""
    difference = without_noise(np.linalg.eigvalsh(a @ a.conj().T - b @ b.conj().T))
    return _probability(abs(difference).sum() / 2)


def inclusion(a: np.ndarray, b: np.ndarray) -> float:
    """Tr(Pρ), where P projects on the support of σ: how much of ρ lies within σ."""
    return _probability(np.linalg.norm(_within(a, b)[0]) ** 2)


def hyponymy(a: np.ndarray, b: np.ndarray) -> float:
    """The largest k with σ − kρ ≥ 0 (Bankova, Coecke, Lewis & Marsden).

    It is 0 unless all of ρ lies within σ, and then 1 over the largest eigenvalue of σ⁻¹ρ.

    >>> dog, animal = np.array([[1.0], [0.0]]), np.eye(2) / 2**0.5
    >>> round(hyponymy(dog, animal), 9), hyponymy(animal, dog)
    (0.5, 0.0)
    """
    inside, lengths = _within(a, b)
    if np.linalg.norm(inside) ** 2 < 1 - SLIGHT:
        return 0.0
    return _probability(np.linalg.norm(inside / lengths[:, None], 2) ** -2)


def _within(a: np.ndarray, b: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """A in the basis of σ's eigenvectors, and the roots of their eigenvalues."""
    directions, lengths, _ = np.linalg.svd(b, full_matrices=False)
    support = lengths**2 > ROUNDING
    return directions[:, support].conj().T @ a, lengths[support]


def _probability(value: np.floating | float) -> float:
    """Rounding must not carry a value past 1, or off an exact 0 or 1."""
    return 1.0 if value > 1 - ROUNDING else float(without_noise(np.asarray(value)))
