"""Nearest words: a guess from each word's mean ket, then exact scores for the best guesses."""

from collections.abc import Iterable

import numpy as np

from qviz.corpus.relations import RELATION_IDS
from qviz.corpus.store import Corpus
from qviz.engine.clusters import make_clusters
from qviz.engine.kets import heaviest
from qviz.engine.latent.lexicon import ADDED_CLUSTERS, LatentLexicon
from qviz.engine.latent.space import LatentDensity, mixture
from qviz.engine.lexicon import NO_SLOT
from qviz.progress import Progress

MAX_CANDIDATES = 20_000
EXHAUSTIVE = 100  # so few candidates are all scored exactly
_SPARE = 3  # guesses that are checked beyond those asked for
_SECOND_LOOK = 300
_CLUSTERS = make_clusters("paper")
_MEANS, _NORMS = "latent-means-1", "latent-norms-1"


def sketches(corpus: Corpus) -> tuple[np.ndarray, np.ndarray]:
    """For each candidate, the means over documents of χ_Dk and of ⟨χ_Dk|χ_Dl⟩.

    k runs over the default clusters and the window. Computed once, and kept with the corpus.
    """
    if _MEANS not in corpus.derived:
        clusters = _CLUSTERS + ADDED_CLUSTERS
        lexicon = LatentLexicon(corpus, clusters, len(corpus.graph.words), 1, False)
        vectors, width = lexicon.space.vectors[:MAX_CANDIDATES], len(clusters) - 1
        means = np.zeros((width, *vectors.shape), np.float16)
        norms = np.zeros((len(vectors), width, width), np.float32)
        for word in range(len(vectors)):
            found = lexicon.weighed(word)
            count = len(found.documents)
            # Summing as if each cluster had documents of its own keeps the clusters apart.
            apart = found._replace(
                occurrence=found.slot * count + found.usage_of[found.occurrence],
                usage_of=np.arange(width * count),
                documents=np.tile(found.documents, width),
            )
            parts = lexicon.sums(apart).reshape(width, count, -1)
            parts *= lexicon.scales(parts.sum(axis=0))[:, None]
            flat = parts.reshape(width, -1)
            means[:, word], norms[word] = parts.mean(axis=1), flat @ flat.T / count
        corpus.derived |= {_NORMS: norms, _MEANS: means}
    return corpus.derived[_MEANS], corpus.derived[_NORMS]


def nearest(
    lexicon: LatentLexicon,
    phases: tuple[float, ...],
    rho: LatentDensity,
    by: str,
    min_frequency: int,
    count: int,
    progress: Progress | None = None,
) -> list[tuple[str, float]]:
    graph, own = lexicon.graph, lexicon.graph.word_ids[rho.word]
    size = min(int((graph.counts >= min_frequency).sum()), len(lexicon.chances), MAX_CANDIDATES)
    words = np.arange(size)
    if size > EXHAUSTIVE:
        words = _best_guesses(lexicon, phases, rho, by, size, count + _SPARE + 1)
    words = words[words != own]
    scores = np.zeros(len(words))
    for done, score in enumerate(exact_scores(lexicon, phases, rho, by, words.tolist())):
        scores[done] = score
        if progress:
            progress(done + 1, len(words))
    ranked = heaviest(scores, count)
    return [(graph.words[words[at]], float(scores[at])) for at in ranked if scores[at]]


def exact_scores(
    lexicon: LatentLexicon,
    phases: tuple[float, ...],
    rho: LatentDensity,
    by: str,
    words: Iterable[int],
) -> Iterable[float]:
    for word in words:
        sigma = mixture(lexicon.quick_kets(word, phases))
        sigma = sigma.astype(np.result_type(sigma, float))
        purities = 1.0 if by == "trace" else rho.purity * np.vdot(sigma, sigma).real
        trace = np.vdot(rho.matrix, sigma).real
        yield min(float(trace / purities**0.5), 1.0) if trace > 1e-12 else 0.0


def _best_guesses(
    lexicon: LatentLexicon,
    phases: tuple[float, ...],
    rho: LatentDensity,
    by: str,
    size: int,
    count: int,
) -> np.ndarray:
    """σ is |m⟩⟨m| / z for the mean ket m, plus a remainder that is spread thin."""
    if lexicon.memo.get("means at") != (phases, size):
        lexicon.memo |= {"means": _mean_kets(lexicon, phases, size), "means at": (phases, size)}
    means, z = lexicon.memo["means"]
    if by == "overlap":
        z = np.einsum("ij,ij->i", means.conj(), means).real
    z = np.maximum(z, 1e-9)
    mean = rho.kets.vectors.mean(axis=0).conj()
    first = abs(means @ mean.astype(np.complex64 if np.iscomplexobj(mean) else np.float32)) ** 2
    words = np.argsort(-first / z)[: _SECOND_LOOK + count]
    second = ((means[words].conj() @ rho.matrix) * means[words]).sum(axis=1).real
    return words[heaviest(second / z[words], count)]


def _mean_kets(
    lexicon: LatentLexicon, phases: tuple[float, ...], size: int
) -> tuple[np.ndarray, np.ndarray]:
    """The mean of φ_D and of ⟨φ_D|φ_D⟩ for the first words."""
    means, norms = sketches(lexicon.corpus)
    turns = np.exp(1j * np.array(phases))
    # Under other clusters, each default one takes the mean phase factor of its links.
    of_link = np.where(lexicon.slot_of == NO_SLOT, 0, turns[lexicon.slot_of])
    factors = []
    for cluster in _CLUSTERS:
        relations = [RELATION_IDS[relation] for relation in cluster.relations]
        weights = lexicon.graph.relation_counts[relations]
        factors.append(of_link[relations] @ weights / max(weights.sum(), 1))
    alpha = np.real_if_close(np.append(factors, turns[-2:]))
    alpha = alpha.astype(np.complex64 if np.iscomplexobj(alpha) else np.float32)
    context = np.tensordot(alpha[:-1], means[:, :size].astype(np.float32), 1)
    kets = context + lexicon.own_weight * alpha[-1] * lexicon.space.vectors[:size]
    spread = (norms[:size] @ alpha[:-1] @ alpha[:-1].conj()).real - (abs(context) ** 2).sum(axis=1)
    return kets, (abs(kets) ** 2).sum(axis=1) + spread
