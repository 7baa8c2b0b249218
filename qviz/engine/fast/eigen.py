"""Replaces many kets by a few that have the same spectrum or the same leading eigenvectors."""

from collections.abc import Callable
from functools import cache

import numpy as np
from scipy.linalg import eigh, orth
from scipy.sparse import csr_array
from scipy.sparse.linalg import LinearOperator

from qviz.engine.core.density import eigenvectors
from qviz.engine.core.kets import picks
from qviz.engine.core.measures import coordinates
from qviz.engine.core.rounding import FAINT, ROUNDING, TIE, ties
from qviz.support.allowance import checkpoint

_MAX_STEPS = 100

Gram = Callable[[np.ndarray], np.ndarray]  # multiplies columns by the Gram matrix


def shortened(
    amplitudes: np.ndarray | csr_array, moments: np.ndarray, leading: int | None = None
) -> tuple[np.ndarray, LinearOperator]:
    """Replace the kets A, of shape (many, terms), by at most one ket for each term.

    Returns kets B with the same `moments` AᵀĀ, and the isometry V with B = VᵀA. With `leading`, B
    keeps only that many eigenvectors.
    """
    if leading:
        first = max(len(moments) - leading, 0)
        values, axes = eigh(moments, subset_by_index=(first, len(moments) - 1), check_finite=False)
        few = (axes * np.sqrt(values.clip(0)))[:, values > ROUNDING * values[-1]].T
    else:
        few = coordinates(moments.conj())

    def isometry(columns: np.ndarray) -> np.ndarray:
        return amplitudes.conj() @ (inverse() @ columns)

    inverse = cache(lambda: np.linalg.pinv(few.conj()))
    shape = (amplitudes.shape[0], len(few))
    return few, LinearOperator(shape, isometry, matmat=isometry, dtype=few.dtype)


def leading_subspace(gram: Gram, size: int, count: int) -> np.ndarray:
    """Orthonormal columns that span the `count` leading eigenvectors, with ties as in the core."""
    start = np.random.default_rng(0).normal(size=(size, count + 1))
    values, basis = _block_lanczos(gram, start)
    if all(len(tie) == 1 for tie in ties(values[values > ROUNDING])):
        return basis
    # `eigenvectors` breaks ties by document order, so restart from the documents that it uses.
    vectors = abs(eigenvectors(np.diag(values), count, basis)[1])
    deciding = (vectors > FAINT * vectors.max(axis=1, keepdims=True)).argmax(axis=1)
    start = np.hstack([picks(np.unique(deciding), size).T.toarray(), start])
    return _block_lanczos(gram, start)[1]


def _block_lanczos(gram: Gram, start: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The leading eigenvalues and eigenvectors, one for each column of `start`.

    SciPy's `eigsh` follows a single vector. It can miss a repeated eigenvalue, and for a complex
    matrix its tied vectors are not orthogonal.
    """
    blocks, projected = [orth(start)], np.empty((0, 0))
    for _ in range(_MAX_STEPS):
        checkpoint()
        image = gram(blocks[-1])
        along = [block.conj().T @ image for block in blocks]
        projected = np.hstack([np.pad(projected, ((0, image.shape[1]), (0, 0))), np.vstack(along)])
        values, vectors = np.linalg.eigh(projected, UPLO="U")
        values, vectors = values[::-1][: start.shape[1]], vectors[:, ::-1][:, : start.shape[1]]
        for block, part in zip(blocks, along, strict=True):
            image = image - block @ part
        errors = np.linalg.norm(image @ vectors[-image.shape[1] :], axis=0)
        if errors.max() <= TIE * values[0]:
            break
        directions, lengths, _ = np.linalg.svd(image, full_matrices=False)
        directions = directions[:, lengths > ROUNDING * values[0]]
        for block in blocks:  # once more, since rounding has grown with the division by lengths
            directions = directions - block @ (block.conj().T @ directions)
        blocks.append(np.linalg.qr(directions)[0])
    return values, np.hstack(blocks)[:, : len(vectors)] @ vectors
