"""The cost of the phase grid and of nearest words, and what the shortlist loses."""

import time
from collections.abc import Callable
from functools import partial

import numpy as np

import qviz
from benchmarks.experiment.setting import Setting, row
from qviz.engine import comparison
from qviz.engine.kets import heaviest
from qviz.engine.latent.search import MAX_CANDIDATES
from qviz.engine.latent.space import mixture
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


def nearest(setting: Setting) -> None:
    """The engine's time under `latent`, beside a whole redraw of the bare Streamlit page."""
    from benchmarks.harness import chromium
    from benchmarks.stopwatch import bare_ms

    with chromium() as browser:
        bare = bare_ms(browser)
    model, pairs = qviz.LatentModel(setting.corpus), setting.pairs("WordSim353").sample(WORDS).pairs

    def page(first: str, second: str) -> None:
        model.compare(first, second, "eigen", 6)
        model.count_cosine(first, second)
        states = model.density(first), model.density(second)
        comparison.product(*states, 12)
        for rho in states:
            _ = rho.cells(12), rho.purity, rho.cross_share

    row(f"ms; the bare page takes {bare:.0f}", "median", "ratio", "slowest", "CPU median")
    for name, work in (("nearest words", lambda a, _: model.nearest(a)), ("a new pair", page)):
        clock, cpu = 1000 * np.array([seconds(partial(work, *pair)) for pair in pairs]).T
        middle = np.median(clock)
        row(name, *(f"{v:.3g}" for v in (middle, middle / bare, clock.max(), np.median(cpu))))


def recall(setting: Setting) -> None:
    """The share of the exact top ten, over every candidate, that `nearest` returns."""
    corpus, graph = setting.corpus, setting.corpus.graph
    words = sorted(
        {corpus.find_word(a) for a, _ in setting.pairs("WordSim353").sample(WORDS).pairs}
    )
    row(f"phases ({len(words)} words)", "by overlap", "by trace")
    for phases in ("0,0,0,0,0", "pi/4,7pi/4,3pi/4,0,0"):
        model = qviz.LatentModel(corpus, phases)
        size = min((graph.counts >= model.default_min_frequency).sum(), MAX_CANDIDATES)
        bras = np.array([_matrix(model, graph.word_ids[word]) for word in words]).conj()
        traces, purities = [], []
        for start in range(0, size, 100):
            kets = np.array([_matrix(model, w) for w in range(start, min(start + 100, size))])
            traces.append((bras @ kets.T).real)
            purities.append(np.linalg.norm(kets, axis=1) ** 2)
        scores = {"overlap": np.hstack(traces) / np.hstack(purities) ** 0.5}
        shares = []
        for by, table in (scores | {"trace": np.hstack(traces)}).items():
            found = 0
            for word, line in zip(words, table, strict=True):
                exact = [graph.words[w] for w in heaviest(line, 11) if graph.words[w] != word][:10]
                found += len({*exact} & dict(model.nearest(word, by=by)).keys())
            shares.append(f"{found / (10 * len(words)):.1%}")
        row(phases, *shares)


def _matrix(model: qviz.LatentModel, word: int) -> np.ndarray:
    return mixture(model.lexicon.quick_kets(word, model.phases)).ravel()
