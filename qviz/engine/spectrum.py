"""Eigenvalues and eigenvectors of ρ, from the overlaps of its kets."""

import numpy as np
from scipy.sparse.linalg import LinearOperator, eigsh

from qviz.engine.kets import Kets

NEGLIGIBLE = 1e-13
TIE = 1e-10
DENSE_KETS = 500


def entropy(probabilities: np.ndarray) -> float:
    """−Σ p log₂ p, in bits."""
    present = probabilities[probabilities > NEGLIGIBLE]
    bits = float(-(present * np.log2(present)).sum())
    return bits if bits > 1e-12 else 0.0


def ties(values: np.ndarray) -> list[range]:
    """Runs of equal values in a descending array. A value that stands alone is a run of one."""
    starts = [0, *(np.flatnonzero(-np.diff(values) > TIE * values[:-1] + 1e-15) + 1).tolist()]
    return [range(*span) for span in zip(starts, [*starts[1:], len(values)], strict=True)]


def eigen(kets: Kets, limit: int | None = None) -> tuple[np.ndarray, np.ndarray]:
    """The largest non-zero eigenvalues of Σ_D |φ_D⟩⟨φ_D|, and for each a unit vector c such that
    Σ_D c_D |φ_D⟩ is its eigenvector times its square root. Shapes (n,) and (n, kets).
    """
    if limit is None or len(kets) <= max(DENSE_KETS, 2 * limit + 8):
        values, vectors = np.linalg.eigh(kets.overlaps(kets))
    else:
        left, right = kets.features(kets)
        left, right = left.conj(), right.T.tocsr()
        gram = LinearOperator((len(kets),) * 2, lambda x: left @ (right @ x), dtype=complex)
        start = np.random.default_rng(0).normal(size=len(kets))
        values, vectors = eigsh(gram, k=limit + 1, v0=start, which="LA")
    order = np.argsort(-values)[: (values > NEGLIGIBLE).sum()]
    values, vectors = values[order], vectors[:, order]
    count = len(values[:limit])
    settled = [
        _by_document_order(vectors[:, tie], min(len(tie), count - tie.start))
        for tie in ties(values)
        if tie.start < count
    ]
    return values[:count], np.concatenate(settled)


def _by_document_order(vectors: np.ndarray, count: int) -> np.ndarray:
    """A basis of an eigenspace that does not depend on the linear algebra library.

    Project the documents onto the eigenspace in their order, and orthonormalise. This also
    fixes the phase of an eigenvector that is not tied.
    """
    coordinates, basis = vectors.conj(), []
    for _ in range(count):
        lengths = np.linalg.norm(coordinates, axis=1)
        first = np.argmax(lengths > 1e-4 * lengths.max())
        direction = coordinates[first] / lengths[first]
        basis.append(vectors @ direction)
        coordinates = coordinates - np.outer(coordinates @ direction.conj(), direction)
    return np.array(basis)
