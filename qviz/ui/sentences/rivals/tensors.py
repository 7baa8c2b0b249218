"""Two sentences as tensors in Fock space: where they are cut, and their cosine order by order."""

import itertools
from functools import partial

import streamlit as st

from qviz.engine import notation
from qviz.engine.word_order import LSA, WEIGHTS, Fock, Overlap
from qviz.errors import QvizError
from qviz.ui.drawing import svg
from qviz.ui.drawing.bars import Bar, Panel, bars
from qviz.ui.drawing.labels import quoted, shortened
from qviz.ui.drawing.palette import ACCENT
from qviz.ui.sentences.pair import KEYS
from qviz.ui.shell import components, controls, examples, prose
from qviz.ui.shell.examples import Source
from qviz.workspace.workspace import Workspace

_BAG = "rose | is | a | rose | is | a | rose | is | a | rose"
ROSES = {
    "As a bag": (_BAG, _BAG),
    "With “is a rose”": ("rose | is a rose | is a rose | is a rose", _BAG),
    "With “a rose”": ("rose | is | a rose | is | a rose | is | a rose", _BAG),
}
EXAMPLES = {
    "Who hit whom": ("Mary hit John", "John hit Mary"),
    "Did, did not": ("Mary did hit John", "John did not hit Mary"),
    "Never in the text": ("Mary hit John", "Sue hit Bill"),
}
CUTS = {"runs": "Every run of words", "whole": "One tensor", "bars": "Cut it yourself"}
_ORDERS = dict(enumerate(("empty word", "words", "pairs", "triples")))
_RANK = 3
_LONGEST_NGRAM = 10
_TERMS_SHOWN = 8
_GAP, _LINE = 30, 48  # pixels, between two words and between two lines


def likeness(texts: list[str]) -> float:
    """The squared cosine of the two sentences, as tensors of orthogonal words."""
    first, second = map(_state, texts)
    return first.overlap(second).cosine ** 2


def _state(text: str) -> Fock:
    cut = controls.option("fock.cut", "runs")
    weights = (controls.option(f"fock.weight{n}", each) for n, each in enumerate(WEIGHTS))
    return Fock.by_rule(text, cut if cut in CUTS else "runs", [min(max(w, 0), 2) for w in weights])


def show(workspace: Workspace, source: Source, texts: list[str]) -> None:
    prose.say(
        "A [[tensor]] keeps its words in order: |Mary⟩|hit⟩ is not |hit⟩|Mary⟩. In [[Fock space]] "
        "a sentence is cut into tensors, which are added up. The paper does not say where to cut."
    )
    with st.container(horizontal=True, vertical_alignment="bottom"):
        cut = controls.choice("Cut into", "fock.cut", [*CUTS], names=CUTS.get, segments=True)
        if cut == "bars" or source.example == "mary-and-john":
            label, pairs = ("The paper's rose", ROSES) if cut == "bars" else ("Try", EXAMPLES)
            settings = {name: dict(zip(KEYS, pair, strict=True)) for name, pair in pairs.items()}
            examples.presets(workspace, label, settings)
    if cut == "bars":
        prose.aside("**Click between two words** to cut or join them, or type a bar | in the box.")
    columns = st.columns(2, gap="medium")
    with st.container(horizontal=True):
        for n, name in _ORDERS.items():
            controls.number(
                f"Weight of {name}", f"fock.weight{n}", 0.0, 2.0, WEIGHTS[n], slider=True, step=0.25
            )
        first, second = states = [_state(text) for text in texts]
        results = {
            "Bag, orthogonal words": Fock.bag(texts[0]).overlap(Fock.bag(texts[1])),
            "Tensors, orthogonal words": first.overlap(second),
        }
        try:
            results |= _by_lsa(source, first, second)
        except QvizError as error:
            prose.finding(f"The two kinds of LSA are missing. {error}")
    for column, key, text, state in zip(columns, KEYS, texts, states, strict=True):
        with column:
            if cut == "bars":
                _offer_cuts(workspace, key, text)
            _show_state(state)
    _show_cosines(results)


def _by_lsa(source: Source, first: Fock, second: Fock) -> dict[str, Overlap]:
    """The overlap under the two models that learn word vectors from the text."""
    corpus, remember = source.workspace.sentences(), source.workspace.remember
    longest = min(max(*first.orders, *second.orders, 1), _LONGEST_NGRAM)
    words = remember(("lsa", "raw", ""), lambda: LSA(corpus))
    runs = remember(("cartesian", longest), lambda: LSA(corpus, orders=longest))
    start = _RANK if source.example else (words.rank + 1) // 2
    rank = controls.number("LSA rank", "fock.rank", 1, runs.rank, start, slider=True)
    return {
        "Cartesian LSA": first.overlap(second, runs.vectors(rank), cartesian=True),
        "Fock LSA": first.overlap(second, words.vectors(rank)),
    }


def _show_cosines(results: dict[str, Overlap]) -> None:
    panels = []
    for name, result in results.items():
        parts = result.by_order.items()
        rows = [Bar(_ORDERS.get(n, f"{n} words"), part, faint=True) for n, part in parts]
        panels.append(Panel(name, [Bar("cosine", result.cosine), *rows]))
    with components.figure("fock"):
        components.picture(bars(panels, "Cosines by order", across=4, width=235), "four models")
    prose.aside(
        "Only tensors of the same length can match, so each [[cosine]] is the sum of the paler "
        "bars below it. The square of the second is the tensor product's likeness. [[Orthogonal]] "
        "words match only themselves. [[Cartesian LSA]] learns a vector for each run of words in "
        "the text. [[Fock LSA]] multiplies the vectors of single words, so it notices a swap only "
        "as far as the text tells the swapped words apart."
    )
    for name, result in results.items():
        if result.unknown:
            prose.aside(
                "{name} has no vector for {what}{more}, so each matches only itself. They are not "
                "in the text, or are lost at this rank.",
                name=name,
                what=", ".join(quoted(each, 30) for each in result.unknown[:4]),
                more=" and more" if len(result.unknown) > 4 else "",
            )


def _show_state(state: Fock) -> None:
    """The state as the paper writes it, with the first terms of each order."""
    pieces: list[str] = []
    for order in state.orders:
        terms = list(state.part(order).items())
        written = [Fock(dict([term])).written(latex=True) for term in terms[:_TERMS_SHOWN]]
        if hidden := len(terms[_TERMS_SHOWN:]):
            written.append(notation.latex_text(f"{hidden} more"))
        if len(written) > 1 and len(state.orders) > 1:
            written[0], written[-1] = rf"\big({written[0]}", rf"{written[-1]}\big)"
        pieces.append(rf"\;\oplus\; {written[0]}" if pieces else written[0])
        pieces += [f"+ {each}" for each in written[1:]]
    prose.formula(pieces)


def _offer_cuts(workspace: Workspace, key: str, text: str) -> None:
    """The sentence with a button between each two words, which puts in or takes out a bar."""
    pieces = [piece.split() for piece in text.split("|")]
    words = list(itertools.chain(*pieces))
    cuts = set(itertools.accumulate(map(len, pieces)))

    def toggle(pick: str) -> None:
        now = cuts ^ {at for at in range(1, len(words)) if str(at) == pick}
        marked = (f"| {word}" if at and at in now else word for at, word in enumerate(words))
        workspace.set_option(key, " ".join(marked))

    layouts = map(partial(_cut_sentence, words, cuts, text), (640, 480, svg.NARROW))
    components.picture(svg.fitting(*layouts), f"cuts {KEYS.index(key) + 1}", on_pick=toggle)


def _cut_sentence(words: list[str], cuts: set[int], text: str, room: int) -> str:
    parts, x, y, widest = [], 0, 4, 0
    for at, word in enumerate(words):
        shown = shortened(word, 20)
        width = 9 * len(shown) + 16
        if x + width + _GAP > room:
            x, y = 0, y + _LINE
        if at:
            is_cut = at in cuts
            name = f"{'Join' if is_cut else 'Cut between'} {words[at - 1]} and {word}"
            shade = {"fill": ACCENT, "fill_opacity": 0 if is_cut else 0.25}
            gap = svg.element("rect", x=x, y=y, width=_GAP, height=40, **shade)
            sign = svg.text(x + _GAP / 2, y + 27, "|" if is_cut else "⊗", size=20)
            parts.append(svg.button(name, str(at), gap, sign, pressed=is_cut))
            x += _GAP
        box = svg.element("rect", x=x, y=y, width=width, height=40, fill=ACCENT, opacity=0.25)
        parts += [box, svg.text(x + width / 2, y + 26, shown, size=17)]
        x += width
        widest = max(widest, x)
    return svg.picture(widest + 2, y + 44, f"The sentence, cut as {text}", *parts)
