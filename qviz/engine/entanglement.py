"""One cluster against the rest: the entanglement that section 3.5 claims but does not measure."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from qviz.engine import spectrum
from qviz.engine.kets import Kets, heaviest
from qviz.engine.slots import branches, slot_of, without_slot
from qviz.errors import QvizError

if TYPE_CHECKING:
    from qviz.engine.density import Density

MAX_WORDS = 2_500  # the side of a reduced state
MAX_SIDE = 900  # of a partial transpose
MAX_USAGES = 2_000


@dataclass(frozen=True, eq=False)
class Reduced:
    """One cluster's state, in an orthonormal basis: the words that occur there and, if a slot is
    empty, None for the rest of |w∅⟩, the even superposition of all other words.
    """

    words: list[str | None]
    matrix: np.ndarray

    @cached_property
    def eigenvalues(self) -> np.ndarray:
        values = np.linalg.eigvalsh(self.matrix)[::-1]
        return values[values > spectrum.NEGLIGIBLE]

    @property
    def entropy(self) -> float:
        return spectrum.entropy(self.eigenvalues)


@dataclass(frozen=True, eq=False)
class Entanglement:
    """Negativity above 0 proves entanglement; 0 proves its absence only for a pure state."""

    negativity: float
    mutual_information: float  # S(cluster) + S(rest) − S(ρ), in bits
    schmidt: np.ndarray | None  # the coefficients, if the state is pure; their squares add to 1
    usages: int  # these are the values of ρ's heaviest usages, renormalised,
    kept: float  # which hold this share of its trace


def reduced(rho: Density, cluster: str | int) -> Reduced:
    """The partial trace over all other clusters."""
    return _reduced(rho.kets, slot_of(rho.kets.space, cluster))


def _reduced(kets: Kets, slot: int) -> Reduced:
    space = kets.space
    words, bras, parts = branches(kets, slot)
    if len(words) > MAX_WORDS:
        raise QvizError(
            f"This word has {len(words) - 1:,} different neighbours in one cluster, and a reduced "
            f"state is computed for at most {MAX_WORDS:,}; lower |V|."
        )
    # Put w∅ last, and write it as ε on each word that occurs plus a multiple of its rest.
    matrix = np.roll((parts @ bras.T).toarray().astype(complex), -1, axis=(0, 1))
    absent = len(space.vocabulary) - len(words) + 1
    has_rest = absent > 0 and bras[[0]].nnz > 0
    for side in (matrix, matrix.T):
        side[:-1] += space.epsilon * side[-1]
        side[-1] *= space.epsilon * absent**0.5
    labels = [*space.words(words[1:]), None][: None if has_rest else -1]
    matrix = matrix[: len(labels), : len(labels)] / matrix.trace().real
    return Reduced(labels, np.where(abs(matrix) > 1e-15, matrix, 0))


def schmidt(rho: Density, cluster: str | int, usage: int = 0) -> np.ndarray:
    """The Schmidt coefficients of one of ρ's kets. More than one means that it is entangled."""
    slot = slot_of(rho.kets.space, cluster)
    if usage not in range(len(rho.kets)) or not rho.kets.squared_norms[usage]:
        raise QvizError(
            f"“{rho.word}” has no usage {usage} with any weight; its {len(rho.kets):,} usages "
            "count from 0."
        )
    return np.sqrt(_reduced(rho.kets.select(np.array([usage])), slot).eigenvalues)


def entanglement(rho: Density, cluster: str | int) -> Entanglement:
    """Exact if ρ is small enough, and otherwise for as many of its heaviest usages as fit."""
    slot = slot_of(rho.kets.space, cluster)
    if len(rho.kets.space.clusters) == 1:
        raise QvizError("One cluster has nothing to be entangled with; use two clusters or more.")
    weights = rho.kets.squared_norms
    order = heaviest(weights, None)[: np.count_nonzero(weights)]
    chosen = order[: _fitting(rho.kets, slot, order[:MAX_USAGES])]
    kept = 1.0 if len(chosen) == len(order) else float(weights[chosen].sum())
    psi = _coordinates(rho.kets.select(chosen), slot) if len(chosen) > 1 else None
    whole = np.ones(1) if psi is None else _spectrum(psi, 0)
    if psi is None or len(whole) == 1:
        values = schmidt(rho, slot, int(chosen[0]))
        negativity, bits = (values.sum() ** 2 - 1) / 2, 2 * spectrum.entropy(values**2)
        return Entanglement(_clean(negativity), bits, values, len(chosen), kept)
    side = psi[0].size
    flat = psi.reshape(-1, side)
    transposed = (flat.T @ flat.conj()).reshape(psi.shape[1:] * 2).swapaxes(0, 2)
    values = np.linalg.eigvalsh(transposed.reshape(side, side))
    bits = sum(spectrum.entropy(_spectrum(psi, axis)) for axis in (1, 2)) - spectrum.entropy(whole)
    return Entanglement(_clean(-values[values < 0].sum()), _clean(bits), None, len(chosen), kept)


def negativity(rho: Density, cluster: str | int) -> float:
    """The sum of the sizes of the negative eigenvalues of ρ's partial transpose."""
    result = entanglement(rho, cluster)
    if result.kept < 1:
        raise QvizError(
            f"The partial transpose of “{rho.word}” would have over {MAX_SIDE:,} rows; use "
            f"`entanglement`, which takes the heaviest usages ({result.kept:.1%} of the trace)."
        )
    return result.negativity


def _fitting(kets: Kets, slot: int, order: np.ndarray) -> int:
    """How many usages, in this order, stay within MAX_SIDE. One always does: it is pure."""
    amplitudes, rest_of = kets.amplitudes, without_slot(kets, slot)[1]
    words: set[int] = set()
    rests: set[int] = set()
    for count, usage in enumerate(order):
        rows = amplitudes.indices[amplitudes.indptr[usage] : amplitudes.indptr[usage + 1]]
        words.update(kets.rows[rows, slot].tolist())
        rests.update(rest_of[rows].tolist())
        if len(words) * len(rests) > MAX_SIDE:
            return max(count, 1)
    return len(order)


def _coordinates(kets: Kets, slot: int) -> np.ndarray:
    """ψ[D, a, b], of norm 1, in orthonormal bases of the slot (a) and of the rest (b)."""
    rest, rest_of = without_slot(kets, slot)
    words, word_of = np.unique(kets.rows[:, slot], return_inverse=True)
    alone = np.repeat(rest[:1], len(words), axis=0)
    alone[:, slot] = words
    a, b = _orthonormal(kets, alone)[word_of], _orthonormal(kets, rest)[rest_of]
    psi = kets.amplitudes @ (a[:, :, None] * b[:, None, :]).reshape(len(a), -1)
    return psi.reshape(-1, a.shape[1], b.shape[1]) / np.linalg.norm(psi)


def _orthonormal(kets: Kets, rows: np.ndarray) -> np.ndarray:
    """Coordinates for these rows whose dot products are the rows' overlaps."""
    basis = Kets.of_rows(kets.space, rows)
    values, vectors = np.linalg.eigh(basis.overlaps(basis).real)
    spanned = values > 1e-12
    return vectors[:, spanned] * np.sqrt(values[spanned])


def _spectrum(psi: np.ndarray, axis: int) -> np.ndarray:
    """The eigenvalues of what remains when the other two axes are traced out."""
    flat = np.moveaxis(psi, axis, 0).reshape(psi.shape[axis], -1)
    values = np.linalg.svd(flat, compute_uv=False) ** 2
    return values[values > spectrum.NEGLIGIBLE]


def _clean(value: float) -> float:
    return float(value) if value > 1e-12 else 0.0
