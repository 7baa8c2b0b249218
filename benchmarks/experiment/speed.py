"""The cost of the phase grid, and what the shortlist of nearest words loses."""

import time
from collections.abc import Callable

import numpy as np

import qviz
from benchmarks.experiment.setting import Setting, row
from qviz.engine import heaviest
from qviz.engine.fast.search import MAX_CANDIDATES
from qviz.evaluation import PhaseTable, evaluate, make_scorer, tuning

WORDS = 60


def seconds(work: Callable[[], object]) -> np.ndarray:
    """By the clock, and of CPU time, which other jobs on the machine disturb less."""
    start = time.perf_counter(), time.process_time()
    work()
    return np.subtract((time.perf_counter(), time.process_time()), start)


def phase_grid(setting: Setting) -> None:
    """Each side starts from a new model, with nothing cached."""
    pairs, corpus = setting.pairs("WordSim353"), setting.corpus
    corpus.find_word(corpus.graph.words[0])  # the index of words is built once, for neither side
    one = seconds(lambda: evaluate(make_scorer("paper", corpus), pairs))
    whole = seconds(lambda: PhaseTable.of(qviz.Model(corpus), pairs).spearman(tuning.grid(3)))
    row("seconds", "one setting", "512 settings", "ratio (target: at most 3)")
    for clock, a, b in zip(("clock", "CPU"), one, whole, strict=True):
        row(clock, f"{a:.1f}", f"{b:.1f}", f"{b / a:.2f}")


def recall(setting: Setting) -> None:
    """The share of the exact top ten, over every candidate, that `nearest` returns."""
    corpus, graph = setting.corpus, setting.corpus.graph
    words = sorted(
        {corpus.find_word(a) for a, _ in setting.pairs("WordSim353").sample(WORDS).pairs}
    )
    row(f"phases ({len(words)} words)", "by likeness", "by trace")
    for phases in ("0,0,0,0,0", "pi/4,7pi/4,3pi/4,0,0"):
        model = qviz.LatentModel(corpus, phases)
        size = min((graph.counts >= model.default_min_frequency).sum(), MAX_CANDIDATES)
        bras = np.array([_matrix(model, graph.word_ids[word]) for word in words]).conj()
        traces, purities = [], []
        for start in range(0, size, 100):
            kets = np.array([_matrix(model, w) for w in range(start, min(start + 100, size))])
            traces.append((bras @ kets.T).real)
            purities.append(np.linalg.norm(kets, axis=1) ** 2)
        scores = {"likeness": np.hstack(traces) / np.hstack(purities) ** 0.5}
        shares = []
        for by, table in (scores | {"trace": np.hstack(traces)}).items():
            found = 0
            for word, line in zip(words, table, strict=True):
                exact = [graph.words[w] for w in heaviest(line, 11) if graph.words[w] != word][:10]
                found += len({*exact} & dict(model.nearest(word, by=by)).keys())
            shares.append(f"{found / (10 * len(words)):.1%}")
        row(phases, *shares)


def _matrix(model: qviz.LatentModel, word: int) -> np.ndarray:
    return model.comparable(model.corpus.graph.words[word]).values
