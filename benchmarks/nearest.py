"""What each shortlist holds of the true ten nearest words: `python -m benchmarks.nearest [CORPUS]`.

The true ten come from scoring every candidate. With no corpus, it searches the English sketches.
"""

import sys

import numpy as np

import qviz
from qviz.engine import Density, WordModel, heaviest
from qviz.engine.fast.search import MAX_CANDIDATES

WORDS, AMONG = 30, 8_000  # the words asked about are at even steps through the most frequent
_LINKS_AT_ONCE = 20_000


def every_likeness(model: WordModel, states: list[Density]) -> np.ndarray:
    """Shape (states, candidates). Each row is scaled by a factor of its own."""
    graph = model.corpus.graph
    size = int((graph.counts >= model.default_min_frequency).sum())
    size = size if model.corpus.is_all_sketches else min(size, MAX_CANDIDATES)
    scores = np.zeros((len(states), size))
    if not isinstance(model, qviz.Model):
        bras = np.array([model.comparable(rho.word).values for rho in states]).conj()
        for word in range(size):
            sigma = model.comparable(graph.words[word]).values
            scores[:, word] = (bras @ sigma).real / np.linalg.norm(sigma)
        return scores
    links = np.diff(graph.link_starts)[:size]
    words = np.flatnonzero(np.minimum(graph.counts[:size], links) <= model._most_subtrees)
    batch, mixed = np.cumsum(links[words]) // _LINKS_AT_ONCE, Density.mix(states)
    for each in np.unique(batch):
        if found := model._search._candidates(words[batch == each]):
            traces = found.phi.traces(mixed.kets, found.owners, mixed.usage_of).T
            scores[:, found.words] = traces / np.sqrt(np.where(found.z > 0, found.purities, np.inf))
    return scores


def recall(model: WordModel) -> str:
    graph, states = model.corpus.graph, []
    among = min(AMONG, int((graph.counts >= model.default_min_frequency).sum()))
    for word in graph.words[among // WORDS // 2 : among : among // WORDS]:
        try:
            states.append(model.density(word))
        except qviz.QvizError:
            print(f"  “{word}” has no state")
    held = wanted = 0
    for rho, scores in zip(states, every_likeness(model, states), strict=True):
        scores[graph.word_ids[rho.word]] = 0
        best = [score for score in scores[heaviest(scores, 10)] if score]
        found = [scores[graph.word_ids[word]] for word, _ in model.nearest(rho.word)]
        held += sum(score >= best[-1] * (1 - 1e-6) for score in found)  # a tied word is as good
        wanted += len(best)
    return f"{held} of {wanted} ({held / wanted:.1%}), for {len(states)} words"


def main(path: str | None) -> None:
    if path:
        corpus = qviz.read(path)
        models = {f"paper, λ = {x}": qviz.Model(corpus, overlap=x) for x in (0, 1)}
        models["latent"] = qviz.LatentModel(corpus)
    else:
        corpus = qviz.sketches()
        models = {f"λ = {x}": qviz.Model(corpus, overlap=x) for x in (1, 0.5, 0)}
        models["λ = 1, γ = 1/2, phases 0"] = qviz.Model(corpus, (0, 0, 0), decoherence=0.5)
    print(corpus)
    for name in list(models):
        print(f"{name}: {recall(models.pop(name))}", flush=True)


if __name__ == "__main__":
    main(sys.argv[1] if sys.argv[1:] else None)
