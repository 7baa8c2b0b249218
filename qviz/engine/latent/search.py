"""Nearest words: a guess from each word's mean ket, then exact scores for the best guesses."""

from typing import Any, NamedTuple

import numpy as np

from qviz.corpus.relations import RELATION_IDS
from qviz.corpus.store import Corpus
from qviz.engine.core.clusters import NO_SLOT, PAPER_CLUSTERS, relation_slots
from qviz.engine.core.density import DensityMatrix
from qviz.engine.core.rounding import ROUNDING, SLIGHT, heaviest
from qviz.engine.dense import mixture
from qviz.engine.fast.search import MAX_CANDIDATES
from qviz.engine.latent.weights import ADDED_CLUSTERS, OWN_WEIGHT, Weights, inverse_lengths

EXHAUSTIVE = 100  # up to this many candidates, all are scored exactly
SPARE, HOLDS = 4, "over 99%"  # extra guesses to score; how many of the true ten nearest they find
_SECOND_LOOK = 300
_MEANS, _NORMS = "latent-means-1", "latent-norms-1"


def channel_means(corpus: Corpus) -> tuple[np.ndarray, np.ndarray]:
    """For each candidate, the means over documents of χ_Dk and of ⟨χ_Dk|χ_Dl⟩.

    k runs over the default clusters and the window. Computed once, and kept with the corpus.
    """
    if _MEANS not in corpus.derived:
        clusters, graph = PAPER_CLUSTERS + ADDED_CLUSTERS, corpus.graph
        weights = Weights(corpus, clusters, relation_slots(graph, clusters, 1), len(graph.words))
        vectors, width = weights.space.vectors[:MAX_CANDIDATES], len(clusters) - 1
        means = np.zeros((width, *vectors.shape), np.float16)
        norms = np.zeros((len(vectors), width, width), np.float32)
        for word in range(len(vectors)):
            found, [(_, documents)] = weights.weighed(word), weights.groupings(word)
            count = int(documents[-1]) + 1
            lines = found.slot * count + documents[found.occurrence]
            parts = weights.sums(found, lines, width * count).reshape(width, count, -1)
            parts *= inverse_lengths(parts.sum(axis=0))[:, None]
            flat = parts.reshape(width, -1)
            means[:, word], norms[word] = parts.mean(axis=1), flat @ flat.T / count
        corpus.derived |= {_NORMS: norms, _MEANS: means}
    return corpus.derived[_MEANS], corpus.derived[_NORMS]


def exact_score(
    weights: Weights, phases: tuple[float, ...], rho: DensityMatrix, by: str, word: int
) -> float:
    kets: Any = rho.kets
    sigma = mixture(weights.quick_kets(word, phases))
    sigma = sigma.astype(np.result_type(sigma, float))
    purities = 1.0 if by == "trace" else rho.purity * np.vdot(sigma, sigma).real
    trace = np.vdot(kets.matrix, sigma).real
    return min(float(trace / purities**0.5), 1.0) if trace > ROUNDING else 0.0


class MeanKets(NamedTuple):
    """The mean of φ_D, and of ⟨φ_D|φ_D⟩, for the first words."""

    kets: np.ndarray
    z: np.ndarray

    @classmethod
    def of(cls, weights: Weights, phases: tuple[float, ...], size: int) -> "MeanKets":
        means, norms = channel_means(weights.corpus)
        turns = np.exp(1j * np.array(phases))
        # Under other clusters, each default one takes the mean phase factor of its links.
        of_link = np.where(weights.slot_of == NO_SLOT, 0, turns[weights.slot_of])
        factors = []
        for cluster in PAPER_CLUSTERS:
            relations = [RELATION_IDS[relation] for relation in cluster.relations]
            counts = weights.graph.relation_counts[relations]
            factors.append(of_link[relations] @ counts / max(counts.sum(), 1))
        alpha = np.real_if_close(np.append(factors, turns[-2:]))
        alpha = alpha.astype(np.complex64 if np.iscomplexobj(alpha) else np.float32)
        context = np.tensordot(alpha[:-1], means[:, :size].astype(np.float32), 1)
        kets = context + OWN_WEIGHT * alpha[-1] * weights.space.vectors[:size]
        spread = (norms[:size] @ alpha[:-1] @ alpha[:-1].conj()).real
        spread = spread - (abs(context) ** 2).sum(axis=1)
        return cls(kets, (abs(kets) ** 2).sum(axis=1) + spread)

    def best_guesses(self, rho: DensityMatrix, by: str, count: int) -> np.ndarray:
        """The `count` words with the largest ⟨m|ρ|m⟩ / z, where m is a word's mean ket."""
        kets: Any = rho.kets
        means = self.kets
        z = np.einsum("ij,ij->i", means.conj(), means).real if by == "likeness" else self.z
        z, mean = np.maximum(z, SLIGHT), kets.vectors.mean(axis=0).conj()
        first = abs(means @ mean.astype(np.complex64 if np.iscomplexobj(mean) else np.float32)) ** 2
        words = np.argsort(-first / z)[: max(_SECOND_LOOK, 2 * count)]
        second = ((means[words].conj() @ kets.matrix) * means[words]).sum(axis=1).real
        return words[heaviest(second / z[words], count)]
