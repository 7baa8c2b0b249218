"""The questions under Compare's grid. Each answer is worked out only while it is unfolded."""

from functools import partial
from typing import Any

import streamlit as st

from qviz.engine import WordModel, notation
from qviz.errors import QvizError
from qviz.ui.drawing import matrix
from qviz.ui.drawing.panel import Data
from qviz.ui.drawing.usages import is_sketched
from qviz.ui.shell import components, controls, live, prose, session
from qviz.ui.words.advice import findings
from qviz.ui.words.common import fold
from qviz.ui.words.compare.measures import measures
from qviz.ui.words.compare.network import network, worth_showing
from qviz.ui.words.compare.reasons import text_for_a_kind
from qviz.ui.words.senses.kinds import show_verdict
from qviz.workspace.workspace import Workspace

_NEIGHBOURS = 7
_MOST_KETS_AT_ONCE = 300
_MOST_TOKENS_SEARCHED_AT_ONCE = 100_000


def show(workspace: Workspace) -> None:
    model, words = workspace.model(), workspace.words()
    are_frequent = sum(len(model.density(word).kets) for word in words) > _MOST_KETS_AT_ONCE
    is_large = len(model.corpus.form) > _MOST_TOKENS_SEARCHED_AT_ONCE
    search = {
        "is_slow": is_large and not model.is_quick_to_search,
        "is_open": bool({"compare.rank", "compare.minimum"} & {*workspace.view.options}),
    }
    for question, name, answer, how in (
        ("Is one a kind of the other?", "kind", _show_kind, {"is_slow": are_frequent}),
        ("Which words are nearest?", "search", _show_nearest, search),
        ("What do other measures say?", "measures", _show_measures, {"is_slow": are_frequent}),
        ("What does the product of the matrices look like?", "product", _show_product, {}),
    ):
        if place := fold(question, f"compare.{name}", **how):
            with place:
                try:
                    answer(workspace, model, words)
                except QvizError as error:
                    prose.problem(str(error))


def _measures(workspace: Workspace, model: WordModel, words: tuple[str, str]) -> Data:
    return workspace.remember(("measures", words, model.phases), lambda: measures(model, words))


def _show_kind(workspace: Workspace, model: WordModel, words: tuple[str, str]) -> None:
    """A sketch holds too few neighbours to lie within another, so its word goes by its kinds."""
    named = focus.figures if (focus := session.visit().focus) else ()
    if "kinds" in named or any(is_sketched(model, word) for word in words):
        with components.figure("kinds"), live.steady("kinds"):
            show_verdict(*words)
        if "inclusion" not in named:
            return
    data = _measures(workspace, model, words)
    live.show(live.frame(workspace, "inclusion", ["inclusion"], measures=data))
    if data["columns"][0]["hyponymy"] or not controls.is_shown("advice"):
        return
    rule = (
        "It would be a yes if the text said of *{v}* all that it says of *{w}*: each [[document]] "
        "about *{w}* once more, with *{v}* in its place."
    )
    if model.overlap:
        rule += " That needs [[λ]] = 0, since above it a [[ket]] holds its own word's vector."
    documents = text_for_a_kind(model, *words)
    add = " Add this, with a blank line before each:" if documents else ""
    prose.say(rule + add, w=words[0], v=words[1])
    if documents:
        st.code("\n\n".join(documents), language=None, wrap_lines=True)


def _show_measures(workspace: Workspace, model: WordModel, words: tuple[str, str]) -> None:
    with live.steady("measures"):
        prose.aside(
            "The paper has only the [[trace]]. [[Fidelity]] and [[trace distance]] are the "
            "physicists' measures. [[Inclusion]] and [[hyponymy]] have a direction, which no "
            "[[cosine]] has. Here they compare the two words' neighbours"
            + (", and not their kinds as above." if workspace.view.has_sketches else ".")
        )
    data = _measures(workspace, model, words)
    live.show(live.frame(workspace, "measures", ["measures"], measures=data))
    prose.say(
        "The classical count [[cosine]] is **{value}**. It counts how often each neighbour fills "
        "each slot, and ignores phases, documents, and which neighbours occur together.",
        value=notation.exact_and_decimal(model.count_cosine(*words)),
    )


def _show_product(workspace: Workspace, model: WordModel, words: tuple[str, str]) -> None:
    with live.steady("product"):
        prose.aside(
            "It is laid out as the paper's Figure 3, with the heaviest [[ket|kets]] of *{w}* as "
            "rows and [[bra|bras]] of *{v}* as columns. The [[trace]] keeps each cell only as far "
            "as its ket overlaps its bra.",
            w=words[0],
            v=words[1],
        )
    live.show_matrices("product", matrix.of_product(model, words, live.core(workspace, *words)))


def _show_nearest(workspace: Workspace, model: WordModel, words: tuple[str, str]) -> None:
    with components.figure("nearest"):
        prose.aside(
            "**Click a word to compare with it.** The plain trace favours words with one usage, "
            "which are mostly rare ones. [[Likeness]] divides out their [[purity]]."
        )
        findings.show_words_searched(workspace)
        options = _search_options(model)

        def search(word: str) -> tuple[list[tuple[str, float]], str]:
            found = model.nearest(word, _NEIGHBOURS, **options)
            return worth_showing(model, model.density(word), found), found.caveat

        key = ("nearest", *options.values(), model.phases)
        found = {word: workspace.remember((word, key), partial(search, word)) for word in words}
        nearest = {word: each for word, (each, _) in found.items()}
        if any(nearest.values()):
            pick = partial(workspace.choose_word, 1)
            components.picture(network(nearest), "nearest words", on_pick=pick)
        else:
            prose.finding(
                "No word of this frequency shares a neighbour with either; lower the minimum, or "
                "add sentences."
            )
        for caveat in dict.fromkeys(caveat for _, caveat in found.values() if caveat):
            prose.aside("{caveat}", caveat=caveat)


def _search_options(model: WordModel) -> dict[str, Any]:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        ranks = ["likeness", "trace"]
        by = controls.choice("Rank by", "compare.rank", ranks, names=str.capitalize, segments=True)
        minimum = controls.number(
            "Minimum frequency", "compare.minimum", 1, 10**6, model.default_min_frequency, width=160
        )
    return {"by": by, "min_frequency": minimum}
