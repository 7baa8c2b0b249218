"""The similarity of two words as a polynomial in the phases."""

import itertools
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from qviz.engine.contraction import squared_overlaps
from qviz.engine.counts import Counts, Norm
from qviz.engine.phases import alphas


def probe_phases(clusters: int, count: int) -> np.ndarray:
    """Fixed settings in general position: multiples of the square roots of primes."""
    primes = np.array([2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41, 43])[:clusters]
    return 2 * np.pi * (np.outer(np.arange(1, count + 1), np.sqrt(primes)) % 1)


@dataclass(frozen=True, eq=False)
class Polynomial:
    """Tr(ρ_w ρ_v) = Σ c_kl · conj(c_mn) · T_klmn / (Z_w Z_v), with c_kl = conj(α_k) α'_l."""

    norms: tuple[Norm, Norm]
    tensor: np.ndarray  # T, as a (C·C', C·C') matrix

    @classmethod
    def of(cls, first: Counts, second: Counts) -> "Polynomial":
        k, n = len(first.channels), len(second.channels)
        tensor = squared_overlaps(*first.parts.features(second.parts), (k, n))
        return cls((first.norm, second.norm), tensor.reshape(k * n, k * n))

    def __call__(self, phases: np.ndarray | tuple[float, ...]) -> np.ndarray:
        """The similarity at phases of shape (..., K); 0 where either word has cancelled out."""
        first, second = (alphas(norm.channels, phases) for norm in self.norms)
        c = (first.conj()[..., None] * second[..., None, :]).reshape(*first.shape[:-1], -1)
        top = ((c @ self.tensor) * c.conj()).sum(axis=-1).real
        noise = 1e-14 * ((abs(c) @ abs(self.tensor)) * abs(c)).sum(axis=-1)
        bottom = self.norms[0](phases) * self.norms[1](phases)
        ratio = np.divide(top, bottom, out=np.zeros_like(top), where=(top > noise) & (bottom > 0))
        return np.minimum(ratio, 1.0)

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
        return tuple((abs(turned - before).max(axis=1) > 1e-9 * before.max()).tolist())

    def highest(self) -> tuple[float, ...]:
        """Phases, in multiples of π/4, at which no one phase can raise the similarity."""
        phases, steps = np.zeros(self.cluster_count), np.arange(8) * np.pi / 4
        for _, slot in itertools.product(range(3), range(self.cluster_count)):
            trials = np.tile(phases, (len(steps), 1))
            trials[:, slot] += steps
            phases = trials[np.round(self(trials), 12).argmax()] % (2 * np.pi)
        return tuple(phases.tolist())
