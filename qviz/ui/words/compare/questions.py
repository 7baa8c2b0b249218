"""The questions under Compare's grid. Each answer is worked out only while it is unfolded."""

from functools import partial
from typing import Any

import streamlit as st

from qviz.engine import WordModel, every_measure, notation
from qviz.errors import QvizError
from qviz.ui.drawing.bars import brief
from qviz.ui.drawing.labels import shortened
from qviz.ui.shell import components, controls, prose, session
from qviz.ui.words import common
from qviz.ui.words.advice import findings
from qviz.ui.words.compare.network import network, worth_showing
from qviz.ui.words.senses import kinds
from qviz.workspace.sections import KIND_FIGURES, asking_for_kinds
from qviz.workspace.workspace import Workspace

_NEIGHBOURS = 7
_MOST_KETS_AT_ONCE = 300
_MOST_TOKENS_SEARCHED_AT_ONCE = 100_000
_MEASURES = {
    "trace": ("Trace", "The similarity. A word with several usages scores below 1 with itself."),
    "fidelity": ("Fidelity", "A physicist's similarity. It is 1 for a word and itself."),
    "trace_distance": ("Trace distance", "From 0 for the same state to 1 for nothing shared."),
    "inclusion": ("Inclusion", "How much of the first word lies within the second's usages."),
    "hyponymy": ("Hyponymy", "How far the first word must shrink to fit inside the second."),
}


def show(workspace: Workspace) -> None:
    model, words = workspace.model(), workspace.words()
    are_frequent = sum(len(model.density(word).kets) for word in words) > _MOST_KETS_AT_ONCE
    is_large = len(model.corpus.form) > _MOST_TOKENS_SEARCHED_AT_ONCE
    search = {
        "is_slow": is_large and not model.is_quick_to_search,
        "is_open": bool({"compare.rank", "compare.minimum"} & {*workspace.view.options}),
    }
    for question, key, answer, how in (
        ("Which words are nearest?", "compare.search", _show_nearest, search),
        (
            "What do other measures say?",
            "compare.measures",
            _show_measures,
            {"is_slow": are_frequent},
        ),
    ):
        if place := common.fold(question, key, **how):
            with place:
                try:
                    answer(workspace, model, words)
                except QvizError as error:
                    prose.problem(str(error))
    if (focus := session.visit().focus) and {*KIND_FIGURES} & {*focus.figures}:
        kinds.show_in_text(workspace)  # a lesson may put it beside this page's own figures
    elif controls.is_shown("pages"):
        ask = session.attempt(workspace.apply, asking_for_kinds)
        st.button("Is one a kind of the other? →", key="to kinds", type="tertiary", on_click=ask)


def _show_measures(workspace: Workspace, model: WordModel, words: tuple[str, str]) -> None:
    columns = workspace.remember(
        ("measures", words, model.phases), lambda: every_measure(*map(model.density, words))
    )
    rows = [
        (name, *(brief(getattr(column, field)) for column in columns), meaning)
        for field, (name, meaning) in _MEASURES.items()
    ]
    w, v = (shortened(word, 20) for word in words)
    with components.figure("measures"):
        prose.table(
            ["Measure", "{w}, {v}", "{v}, {w}", "{w}, {w}", "What it means"], rows, w=w, v=v
        )
    prose.aside(
        "The paper uses only the [[trace]]. The classical count [[cosine]] is **{value}**. It "
        "ignores phases, documents, and which neighbours occur together.",
        value=notation.exact_and_decimal(model.count_cosine(*words)),
    )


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
