"""The cost of the phase grid."""

import time
from collections.abc import Callable

import numpy as np

import qviz
from benchmarks.experiment.setting import Setting, row
from qviz.evaluation import PhaseTable, evaluate, make_scorer, tuning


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
    row("seconds", "one setting", "512 settings", "ratio")
    for clock, a, b in zip(("clock", "CPU"), one, whole, strict=True):
        row(clock, f"{a:.1f}", f"{b:.1f}", f"{b / a:.2f}")
