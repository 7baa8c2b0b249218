"""Two sentences under four models, with their similarity broken down by order."""

import streamlit as st

from qviz.engine import SLIGHT
from qviz.engine.word_order import LSA, WEIGHTS, Fock, Overlap
from qviz.errors import QvizError
from qviz.ui.drawing.bars import Bar, Panel, bars, brief
from qviz.ui.drawing.labels import quoted
from qviz.ui.sentences.pair import KEYS
from qviz.ui.sentences.rivals.cutting import show_state
from qviz.ui.shell import components, controls, examples, prose
from qviz.ui.shell.examples import Source
from qviz.workspace.workspace import Workspace

_ROSE = "Rose is a rose is a rose is a rose"
_EXAMPLES = {
    "Who hit whom": ("Mary hit John", "John hit Mary"),
    "Did, did not": ("Mary did hit John", "John did not hit Mary"),
    "Never in the text": ("Mary hit John", "Sue hit Bill"),
    "The rose": (_ROSE, "Rose is a rose"),
}
_CUTS = {"runs": "Every run of words", "whole": "One tensor", "bars": "At my bars |"}
_ORDERS = ("empty word", "words", "pairs", "triples")
_RANK = 3
_LONGEST_NGRAM = 10


def own_pair(source: Source) -> list[str]:
    """The two sentences to start on, for a view that names none."""
    corpus = source.workspace.sentences()
    own = [corpus.sentence(at).text for at in (0, min(1, corpus.sentence_count - 1))]
    return list(_EXAMPLES["Who hit whom"]) if source.example == "mary-and-john" else own


def likeness(texts: list[str]) -> float:
    """The squared cosine of the two sentences, as tensors of orthogonal words."""
    first, second = (Fock.by_rule(text, *_settings()) for text in texts)
    return first.overlap(second).cosine ** 2


def _settings() -> tuple[str, list[float]]:
    """How a sentence is cut into tensors, and the weight of each order."""
    cut = controls.option("fock.cut", "runs")
    weights = (controls.option(f"fock.weight{n}", each) for n, each in enumerate(WEIGHTS))
    return cut if cut in _CUTS else "runs", [min(max(each, 0.0), 2.0) for each in weights]


def show(workspace: Workspace, source: Source, texts: list[str]) -> None:
    prose.say(
        "A [[bag of words]] forgets their order. A [[tensor]] keeps it: |Mary⟩|hit⟩ is not "
        "|hit⟩|Mary⟩. In [[Fock space]] a sentence is a sum of tensors of every length, or "
        "*order*, and two sentences are compared order by order. Here every word counts as it is "
        "spelt, and the likeness above is the square of the second cosine."
    )
    if source.example == "mary-and-john":
        settings = {name: dict(zip(KEYS, pair, strict=True)) for name, pair in _EXAMPLES.items()}
        examples.presets(workspace, "Try", settings)
    with st.container(horizontal=True):
        controls.choice("Cut into tensors", "fock.cut", list(_CUTS), names=_CUTS.get, width=190)
        for n, name in enumerate(_ORDERS):
            controls.number(
                f"Weight of {name}", f"fock.weight{n}", 0.0, 2.0, WEIGHTS[n], slider=True, step=0.25
            )
        cut, weights = _settings()
        states = [Fock.by_rule(text, cut, weights) for text in texts]
        try:
            (latent, _script), problem = _latent(source, *states), ""
        except QvizError as error:
            latent, _script, problem = {}, [], str(error)
    results = {
        "Bag, orthogonal words": Fock.bag(texts[0]).overlap(Fock.bag(texts[1])),
        "Tensors, orthogonal words": states[0].overlap(states[1]),
        **latent,
    }
    panels = [_panel(name, result) for name, result in results.items()]
    with components.figure("fock"):
        components.picture(bars(panels, "Cosines by order", across=4, width=245), "four models")
    _explain(results, problem)
    for column, text, state in zip(st.columns(2, gap="medium"), texts, states, strict=True):
        with column:
            prose.heading("{text}", level=3, text=quoted(text, 50))
            show_state(state)


def _latent(source: Source, first: Fock, second: Fock) -> tuple[dict[str, Overlap], list[str]]:
    """The overlap under the two models that learn from the text, and the Python that prints it."""
    corpus, remember = source.workspace.sentences(), source.workspace.remember
    longest = min(max(*first.orders, *second.orders, 1), _LONGEST_NGRAM)
    words = remember(("lsa", "raw", ""), lambda: LSA(corpus))
    runs = remember(("cartesian", longest), lambda: LSA(corpus, orders=longest))
    start = _RANK if source.example else (words.rank + 1) // 2
    rank = controls.number("LSA rank", "fock.rank", 1, runs.rank, start, slider=True)
    results = {
        "Cartesian LSA": first.overlap(second, runs.vectors(rank), cartesian=True),
        "Fock LSA": first.overlap(second, words.vectors(rank)),
    }
    return results, [
        f"print(a.overlap(b, qviz.LSA(corpus, orders={longest}).vectors({rank}), cartesian=True).cosine)",
        f"print(a.overlap(b, qviz.LSA(corpus).vectors({rank})).cosine)",
    ]


def _panel(name: str, result: Overlap) -> Panel:
    names = dict(enumerate(_ORDERS))
    rows = [
        Bar(names.get(n, f"order {n}"), part, faint=True) for n, part in result.by_order.items()
    ]
    return Panel(name, [Bar("cosine", result.cosine), *rows])


def _explain(results: dict[str, Overlap], problem: str) -> None:
    prose.aside(
        "Each [[cosine]] is the sum of the paler bars below it. Orthogonal words match only "
        "themselves. [[Cartesian LSA]] learns a vector for each run of words in the text; "
        "[[Fock LSA]] multiplies the vectors of single words, so similar words make similar runs."
    )
    with st.container(gap="xsmall"):
        if problem:
            prose.finding(f"The two kinds of LSA are missing. {problem}")
            return
        bag, plain, _, fock = (result.cosine for result in results.values())
        if bag > 1 - SLIGHT > plain:
            prose.finding(
                "As bags these sentences are the same; tensors of orthogonal words give "
                f"{brief(plain)}. Fock LSA gives {brief(fock)}: it hears a swap only as far as "
                "the text, at this rank, tells the swapped words apart."
            )
        for name, result in results.items():
            if result.unknown:
                prose.aside(
                    "{name} has no vector for {what}{more}: not in the text, or lost at this rank. "
                    "Each is like nothing but itself.",
                    name=name,
                    what=", ".join(quoted(each, 30) for each in result.unknown[:4]),
                    more=" and more" if len(result.unknown) > 4 else "",
                )
