"""The similarity of two words as a polynomial in the phases, so that dials respond at once.

Each document's ket is split into *channels*, φ_D = Σ_c α_c χ_Dc. Only the α_c depend on the phases,
so the sums over the real kets χ are computed just once.
"""

import itertools
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
from scipy.sparse import csr_array

from qviz.engine.core.density import Occurrences
from qviz.engine.core.kets import KetList, alphas, members
from qviz.engine.core.rounding import ROUNDING, SLIGHT, heaviest
from qviz.engine.fast.contraction import tensor
from qviz.engine.fast.kets import LongKets, blocks, features, features_within
from qviz.engine.printing.rows import distinct_rows
from qviz.engine.settings import TypedPhases, phase_settings, probe_phases

BYTES_PER_AMPLITUDE = 250  # with what a comparison caches


@dataclass(frozen=True, eq=False)
class Norm:
    """Z = Σ_kl conj(α_k) α_l · matrix_kl, over a word's channels."""

    channels: np.ndarray  # the slots that each fills
    matrix: np.ndarray

    def __call__(self, phases: np.ndarray | tuple[float, ...]) -> np.ndarray:
        """Z at phases of shape (..., K); exactly 0 where the word has cancelled out."""
        return _quadratic(self.matrix, alphas(self.channels, phases))


@dataclass(frozen=True, eq=False)
class Polynomial:
    """Tr(ρ_w ρ_v) = Σ c_kl · conj(c_mn) · T_klmn / (Z_w Z_v), with c_kl = conj(α_k) α'_l."""

    norms: tuple[Norm, Norm]
    tensor: np.ndarray  # T, as a (C·C', C·C') matrix

    def __call__(self, phases: TypedPhases | np.ndarray) -> np.ndarray:
        """The similarity at phases of shape (..., K); 0 where either word has cancelled out."""
        settings = phase_settings(phases, self.cluster_count)
        first, second = (alphas(norm.channels, settings) for norm in self.norms)
        c = first.conj()[..., None] * second[..., None, :]
        top = _quadratic(self.tensor, c.reshape(*first.shape[:-1], len(self.tensor)))
        bottom = self.norms[0](settings) * self.norms[1](settings)
        return np.minimum(np.divide(top, bottom, out=np.zeros_like(top), where=bottom > 0), 1.0)

    @property
    def cluster_count(self) -> int:
        return self.norms[0].channels.shape[1]

    @property
    def is_zero(self) -> bool:
        return not self.tensor.any()

    @cached_property
    def effective(self) -> tuple[bool, ...]:
        """For each cluster, whether turning its phase can change the similarity."""
        probes = probe_phases(self.cluster_count, 8)
        turns = np.eye(self.cluster_count + 1, self.cluster_count, -1)  # none, then each in turn
        values = self(probes + turns[:, None, :])
        before, turned = values[0], values[1:]
        return tuple((abs(turned - before).max(axis=1) > SLIGHT * before.max()).tolist())

    def highest(self) -> tuple[float, ...]:
        """Phases, in multiples of π/4, at which the similarity has a local maximum."""
        phases, steps = np.zeros(self.cluster_count), np.arange(8) * np.pi / 4
        for _, slot in itertools.product(range(3), range(self.cluster_count)):
            trials = np.tile(phases, (len(steps), 1))
            trials[:, slot] += steps
            phases = trials[heaviest(self(trials))[0]] % (2 * np.pi)
        return tuple(phases.tolist())


def _quadratic(matrix: np.ndarray, values: np.ndarray) -> np.ndarray:
    """Σ conj(v_k) v_l M_kl, or 0 where that is only rounding."""
    total = ((values.conj() @ matrix) * values).sum(axis=-1).real
    scale = ((abs(values) @ abs(matrix)) * abs(values)).sum(axis=-1)
    return np.where(total > ROUNDING * scale, total, 0.0)


@dataclass(frozen=True, eq=False)
class Channels:
    """One word with its phases factored out."""

    occurrences: Occurrences

    @cached_property
    def _patterns(self) -> tuple[np.ndarray, np.ndarray]:
        patterns, which = distinct_rows(self.occurrences.filled.astype(np.int8))
        cells = self.occurrences.bare.amplitudes
        weights = np.bincount(which[cells.indices], cells.data**2, len(patterns))
        order = np.argsort(-weights, kind="stable")
        return patterns[order].astype(bool), np.argsort(order)[which]

    @property
    def patterns(self) -> np.ndarray:
        """The combinations of filled slots that occur, the commonest first. Shape (patterns, K)."""
        return self._patterns[0]

    @cached_property
    def basis(self) -> np.ndarray:
        """Up to K patterns whose α values span those of all other patterns. Shape (C, K).

        Single slots would also span them, but would lose precision when a word almost cancels.
        Using the word's own heaviest patterns avoids subtracting large, nearly equal terms.
        """
        residue, chosen = self.patterns.astype(float), []
        while (independent := np.flatnonzero(abs(residue).max(axis=1) > SLIGHT)).size:
            chosen.append(independent[0])
            direction = residue[chosen[-1]] / np.linalg.norm(residue[chosen[-1]])
            residue -= np.outer(residue @ direction, direction)
        return self.patterns[chosen]

    def coefficients(self, filled: np.ndarray) -> np.ndarray:
        """The α of each of these patterns, as a combination of the basis's. Shape (n, C)."""
        basis = self.basis.astype(float)
        found = np.linalg.solve(basis @ basis.T, basis @ filled.T).T
        return np.where(abs(found - found.round()) < SLIGHT, found.round(), found)

    @cached_property
    def parts(self) -> KetList:
        """The real kets χ_Dc, with that of document D and channel c at index D·C + c."""
        bare, width = self.occurrences.bare, len(self.basis)
        cells = (self.occurrences.sums @ bare.amplitudes).tocoo()
        coefficients = self.coefficients(self.patterns)[self._patterns[1]]
        cell, channel = np.nonzero(coefficients[cells.col])
        ket, term = cells.row[cell], cells.col[cell]
        entries = (cells.data[cell] * coefficients[term, channel], (ket * width + channel, term))
        return bare.with_amplitudes(csr_array(entries, (cells.shape[0] * width, cells.shape[1])))

    @cached_property
    def norm(self) -> Norm:
        return Norm(self.basis, self._own_overlaps())

    def polynomial(self, other: Self) -> Polynomial:
        side = len(self.basis) * len(other.basis)
        overlaps = self._tensor(other).reshape(side, side)  # first, as the norms may use its work
        return Polynomial((self.norm, other.norm), overlaps)

    @property
    def nbytes(self) -> int:
        """About how much memory it takes, with what a comparison caches."""
        return BYTES_PER_AMPLITUDE * self.occurrences.bare.amplitudes.nnz

    def _own_overlaps(self) -> np.ndarray:
        """Σ_D ⟨χ_Dk|χ_Dl⟩."""
        width = len(self.basis)
        if not isinstance(self.parts, LongKets):
            overlaps = self.parts.overlaps(self.parts)
            return np.einsum("dkdl->kl", overlaps.reshape(-1, width, len(overlaps) // width, width))
        ket, channel = np.divmod(np.arange(len(self.parts)), width)
        (left, right), member = features_within(self.parts, ket), members(channel)
        return ((member @ left) @ (member @ right).T).toarray()

    def _tensor(self, other: Self) -> np.ndarray:
        """T_klmn = Σ_DE ⟨χ_Dk|χ_El⟩ ⟨χ_Dm|χ_En⟩."""
        k, n = len(self.basis), len(other.basis)
        if found := features(self.parts, other.parts):
            return tensor(*found, (k, n))
        total = np.zeros((k * n, k * n))
        for chosen, block in blocks(self.parts, other.parts, multiple=k):
            overlaps = block.overlaps(other.parts).reshape(len(chosen) // k, k, -1, n)
            overlaps = overlaps.transpose(1, 3, 0, 2).reshape(k * n, -1)
            total += overlaps @ overlaps.T
        return total
