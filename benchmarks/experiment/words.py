"""The paper's Table 2, and eigen-usages in words."""

import numpy as np
from scipy.stats import spearmanr

import qviz
from benchmarks.experiment.setting import Setting, row
from qviz.engine import MODELS
from qviz.evaluation import DensityScorer

CUES = ("bar", "order")
SHOWN = 5
_WORDS, _MOST_OCCURRENCES = 75, 1_000


def associates(setting: Setting) -> None:
    """As in the paper, a model ranks the words that the norms pair with the cue, either way."""
    norms, corpus = setting.pairs("Nelson"), setting.corpus
    human, candidates = {}, {}
    for cue in CUES:
        given = [at for at in np.argsort(-norms.scores, kind="stable") if norms.pairs[at][0] == cue]
        human[cue] = [norms.pairs[at][1] for at in given[:SHOWN]]
        candidates[cue] = sorted({w for pair in norms.pairs if cue in pair for w in pair} - {cue})
    row("associates", *(f"{cue} (of {len(candidates[cue])})" for cue in CUES))
    for model in setting.models:
        cells = []
        for cue, words in candidates.items():
            pairs = [(cue, word) for word in words]
            numbers = corpus.lookup.pair_numbers(pairs)
            scores = setting.scorer(model).similarities(pairs)
            scores[numbers[:, 0] == numbers[:, 1]] = np.nan  # "bars" is the cue itself
            best = [words[at] for at in np.argsort(-scores, kind="stable")[:SHOWN]]
            cells.append(", ".join(f"**{w}**" if w in human[cue] else w for w in best))
        row(model, *cells)
    row("people", *(", ".join(human[cue]) for cue in CUES))

    row("nearest of all frequent words", *CUES)
    for model in setting.models:
        row(model, *(", ".join(_nearest(setting, model, cue)) for cue in CUES))


def _nearest(setting: Setting, model: str, cue: str) -> list[str]:
    scorer, graph = setting.scorer(model), setting.corpus.graph
    if isinstance(scorer, DensityScorer):
        return [word for word, _ in scorer.model.nearest(cue, SHOWN)]
    words = np.flatnonzero(graph.counts >= qviz.Model(setting.corpus).default_min_frequency)
    words = words[words != graph.word_ids[cue]]
    scores = scorer.similarities([(cue, graph.words[word]) for word in words])
    return [graph.words[word] for word in words[np.argsort(-scores, kind="stable")[:SHOWN]]]


def senses(setting: Setting) -> None:
    row("word", "eigenvalue", "one end", "the other end")
    for word in ("bank", "bar", "plant"):
        for sense in setting.scorer("latent").model.axes(word, 4, SHOWN):
            row(word, f"{sense.probability:.3f}", ", ".join(sense.words), ", ".join(sense.opposite))


def entropy(setting: Setting) -> None:
    """Whether entropy says more about a word than how many documents it has."""
    corpus = setting.corpus
    numbers = np.unique(corpus.lookup.pair_numbers(setting.pairs("WordSim353").pairs))
    numbers = numbers[(numbers >= 0) & (corpus.graph.counts[numbers] <= _MOST_OCCURRENCES)]
    words = [
        corpus.graph.words[n]
        for n in np.random.default_rng(0).choice(numbers, _WORDS, replace=False)
    ]
    row("model", "words", "Spearman of entropy and documents")
    for name in MODELS:
        states = [setting.scorer(name).model.density(word) for word in words]
        found = spearmanr([rho.entropy for rho in states], [len(rho.kets) for rho in states])
        row(name, len(states), f"{found.statistic:.2f}")
