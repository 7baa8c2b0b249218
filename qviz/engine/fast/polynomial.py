"""The similarity of two words as a function of the phases, whatever the size of the corpus."""

import itertools
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from qviz.engine.core.kets import alphas
from qviz.engine.core.rounding import ROUNDING, SLIGHT, heaviest
from qviz.engine.settings.phases import TypedPhases, phase_settings, probe_phases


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
        before = self(probes)
        turned = self(probes + np.eye(self.cluster_count)[:, None, :])
        return tuple((abs(turned - before).max(axis=1) > SLIGHT * before.max()).tolist())

    def highest(self) -> tuple[float, ...]:
        """Phases, in multiples of π/4, at which no one phase can raise the similarity."""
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
