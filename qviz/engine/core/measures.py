"""Other ways to compare two states; the paper has only the trace.

Each state comes as a root A with ρ = AA†, whose columns are its kets. Taking the square root of ρ
itself would lose half the digits.
"""

import numpy as np
from scipy.linalg import get_lapack_funcs

from qviz.engine.core.rounding import ROUNDING, SLIGHT, without_noise


def coordinates(gram: np.ndarray) -> np.ndarray:
    """Kets in an orthonormal basis of their span: R with R†R = `gram`. Shape (rank, kets).

    This is Gram and Schmidt's method, taking the longest remainder first (pivoted Cholesky).

    >>> coordinates(np.array([[1.0, 0.6], [0.6, 1.0]])).round(9)
    array([[1. , 0.6],
           [0. , 0.8]])
    """
    noise = ROUNDING * gram.diagonal().real.max(initial=0)
    triangle, order, rank, _ = get_lapack_funcs("pstrf", (gram,))(gram, tol=noise)
    return np.triu(triangle[:rank])[:, np.argsort(order)]


def fidelity(overlaps: np.ndarray) -> float:
    """(Tr √(√ρ σ √ρ))², from A†B: the squared sum of its singular values.

    >>> round(fidelity(np.array([[1.0, 0.0]]) / 2**0.5), 9)
    0.5
    """
    return _probability(np.linalg.svd(overlaps, compute_uv=False).sum() ** 2)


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
