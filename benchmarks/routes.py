"""What each route to a trace saves over a simpler one: `python -m benchmarks.routes wiki.qviz`.

A route that saves nothing here should go.
"""

import contextlib
import itertools
import math
import sys
from collections.abc import Callable
from unittest import mock

import numpy as np

import qviz
from benchmarks.scale import best_of
from qviz.engine import probe_phases
from qviz.engine.fast import contraction, kets, pairs
from qviz.engine.fast.channels import Channels
from qviz.samples import samples


def report(what: str, route: Callable[[], object], simpler: Callable[[], object]) -> None:
    ours, theirs = best_of(2, route, simpler)
    print(f"{what}: {ours * 1000:,.0f} ms against {theirs * 1000:,.0f} ms", flush=True)


def without(what: str, work: Callable[[], object], owner: object, **changes: object) -> None:
    """Times the work as it is, and with its route patched away."""
    report(what, work, mock.patch.multiple(owner, **changes)(lambda: work()))


def main(corpus: qviz.Corpus) -> None:
    graph, toy = corpus.graph, samples()["town-and-country"].corpus

    def two_words(occurrences: int) -> list[str]:
        return graph.words[int((graph.counts > occurrences).sum()) :][:2]

    def trace(words: list[str], kind: type = qviz.Model) -> float:
        first, second = map(kind(corpus).density, words)
        return first.similarity(second)

    def turned(similarity: Callable[[qviz.Model], float]) -> list[float]:
        model = qviz.Model(corpus)
        return [similarity(model.with_phases(phases)) for phases in probe_phases(3)]

    def each_word() -> None:
        model = qviz.Model(toy)
        for word in toy.graph.words:
            with contextlib.suppress(qviz.QvizError):
                model.density("dog").likeness(model.density(word))

    rare, common, frequent = map(two_words, (300, 2_000, 20_000))
    for count in (30, 60, 120, 300, 2_000):
        core, fast = (
            mock.patch.object(qviz.Model, "core_subtrees", most)(
                lambda n=count: trace(two_words(n))
            )
            for most in (math.inf, 0)
        )
        report(f"{count:,} occurrences, the fast route against the core", fast, core)
    without("Sparse features against blocks", lambda: trace(common), kets, features=lambda *_: None)
    without(
        "Pairs of features against pairs of documents",
        lambda: trace(frequent),
        contraction,
        MEETINGS_PER_PAIR=math.inf,
    )
    report(
        "Twelve settings, the polynomial against a trace for each",
        lambda: turned(lambda model: model.similarity(*common)),
        lambda: turned(lambda model: model.density(common[0]).similarity(model.density(common[1]))),
    )
    without(
        "Sensitive pairs, one table against a polynomial for each",
        lambda: qviz.Model(toy).sensitive_pairs(
            among=itertools.combinations(toy.graph.words[:20], 2)
        ),
        pairs,
        MAX_PAIRED=0,
    )
    report("Nearest words, all at once", lambda: qviz.Model(toy).nearest("dog"), each_word)
    for words in (rare, common):
        without(
            f"Latent polynomial of {words}, written out against in blocks",
            lambda words=words: qviz.LatentModel(corpus).polynomial(*words),
            qviz.LatentModel,
            _channels=Channels,
        )
    report(
        "Latent trace, single precision against states",
        lambda: np.vdot(*(qviz.LatentModel(corpus).comparable(word).values for word in common)),
        lambda: trace(common, qviz.LatentModel),
    )


if __name__ == "__main__":
    main(qviz.read(sys.argv[1]))
