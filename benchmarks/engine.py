"""Building and comparing two nouns, beside QuTiP with sparse sums of projectors.

python -m benchmarks.engine [TREEBANK.conllu]
"""

import statistics
import sys
import time
import tracemalloc
from collections.abc import Callable
from itertools import islice

import numpy as np
import qutip

import qviz
from qviz.samples import samples

_REPEATS = 15


def ours(corpus: qviz.Corpus, size: int, words: list[str]) -> float:
    model = qviz.Model(corpus, vocabulary_size=size)
    for word in words:
        model.density(word)
    return model.similarity(*words)


def with_qutip(corpus: qviz.Corpus, size: int, words: list[str]) -> float:
    model = qviz.Model(corpus, vocabulary_size=size)
    size = len(model.vocabulary)

    def slot(neighbours: tuple[str, ...]) -> qutip.Qobj:
        counts = np.bincount([model.vocabulary.index(word) for word in neighbours], minlength=size)
        return qutip.Qobj(counts if neighbours else np.full(size, size**-0.5)).to("csr")

    def density(word: str) -> qutip.Qobj:
        kets: dict[int, qutip.Qobj] = {}
        for subtree in filter(lambda each: each.alpha, model.subtrees(word)):
            ket = subtree.alpha * qutip.tensor(*map(slot, subtree.neighbours))
            kets[subtree.document] = (
                kets[subtree.document] + ket if subtree.document in kets else ket
            )
        rho = sum(ket.proj() for ket in kets.values())
        return rho / rho.tr()

    # expect takes the trace of the product without forming it, which is QuTiP's quickest way.
    return float(np.real(qutip.expect(*map(density, words))))


def timed(compute: Callable[..., float], *arguments: object, repeats: int) -> tuple[float, float]:
    seconds = []
    for _ in range(repeats):
        start = time.perf_counter()
        value = compute(*arguments)
        seconds.append(time.perf_counter() - start)
    return statistics.median(seconds), value


def report(path: str | None) -> None:
    corpus = qviz.read(path) if path else samples()["town-and-country"].corpus
    words = list(islice((word for word in corpus.graph.words if corpus.pos_of(word) == "NOUN"), 2))
    print(
        f"\nBuilding and comparing “{words[0]}” and “{words[1]}” in {path or 'the largest sample'}"
    )
    if not path:
        print("(the targets are for the EWT dev treebank: make bench ARGS=en_ewt-ud-dev.conllu)")
    for size in (10, 30, 50):
        at_size, value = timed(ours, corpus, size, words, repeats=_REPEATS)
        theirs, expected = timed(with_qutip, corpus, size, words, repeats=1)
        print(
            f"|V| = {size:4}: qviz {at_size * 1000:5.1f} ms, QuTiP {theirs * 1000:7.0f} ms, "
            f"{theirs / at_size:5.0f} × faster; they differ by {abs(value - expected):.0e}",
            flush=True,
        )
    largest, _ = timed(ours, corpus, 2000, words, repeats=_REPEATS)
    tracemalloc.start()
    ours(corpus, 2000, words)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    print(
        f"|V| = 2000: qviz {largest * 1000:5.1f} ms, {largest / at_size:.2f} × its time at 50; "
        f"{peak / 2**20:.1f} MB beyond the loaded corpus"
    )


if __name__ == "__main__":
    report(sys.argv[1] if sys.argv[1:] else None)
