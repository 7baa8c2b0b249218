"""Tr(ρ_w ρ_v), usage by usage, and then its context: the product, a classical rival, neighbours."""

from collections.abc import Sequence

import streamlit as st

from qviz.engine import Comparison, WordModel, notation
from qviz.errors import QvizError
from qviz.figures import exports, matrix
from qviz.figures.breakdown import breakdown, terms
from qviz.figures.labels import counted, example
from qviz.figures.network import network, worth_showing
from qviz.figures.panel import Data
from qviz.figures.terms import Source, opened
from qviz.figures.usages import USAGES_SHOWN, default_breakdown, is_sketched
from qviz.ui import advice, components, controls, live, prose, session
from qviz.ui.pages import measures
from qviz.workspace.options import Cell
from qviz.workspace.workspace import Workspace

_SENTENCES_SHOWN = 4
_TERMS_SHOWN = 8
_ROWS_SHOWN = 8
_NEIGHBOURS = 7
_MOST_TOKENS_SEARCHED_UNASKED = 100_000


def show(workspace: Workspace) -> None:
    model, words = workspace.model(), workspace.words()
    advice.show_dead_end(workspace)
    with st.container():
        advice.show_observations(workspace, "cancelled", "zero here")
    try:
        similarity = model.similarity(*words)
    except QvizError as error:
        if not controls.is_shown("advice"):
            prose.problem(str(error))
        return
    _show_breakdown(workspace, model, words, similarity)
    measures.show(workspace)
    left, right = st.columns([5, 6], gap="medium")
    with left:
        _show_product(model, words)
    with right, components.figure("nearest"):
        _show_nearest(workspace, model, words)
    advice.show_observations(workspace, "idle", "one usage")
    advice.show_pairs(workspace)


def _choose_usages(model: WordModel, words: tuple[str, str]) -> str:
    prose.heading("The similarity, usage by usage")
    prose.say(
        "The similarity is a [[trace]], and it compares every [[usage]] of one word with every "
        "usage of the other. Each cell is p·q·|⟨u|u′⟩|²: two probabilities times a squared "
        "[[overlap]]. The cells add up to the total. Click one to see what lies behind it."
    )
    names = {"document": "By document", "sense": "By sense", "eigen": "By eigenvector"}
    return controls.choice(
        "Usages",
        "compare.by",
        list(names),
        default=default_breakdown(model, words),
        names=names.__getitem__,
        segments=True,
        label_visibility="collapsed",
    )


def _show_breakdown(
    workspace: Workspace, model: WordModel, words: tuple[str, str], similarity: float
) -> None:
    with live.steady("usages"):
        by = _choose_usages(model, words)
    result = workspace.remember(
        ("compare", words, by, model.phases), lambda: model.compare(*words, by, USAGES_SHOWN)
    )
    session.in_python(
        workspace,
        f"print(model.compare(w, v, {by!r}, limit={USAGES_SHOWN}).contributions)",
        "print(model.similarity(w, v), model.count_cosine(w, v))",
    )
    cell = _chosen_cell(result, words)
    behind = workspace.remember(
        ("cell", result, cell),
        lambda: opened(model, words, result, cell, _SENTENCES_SHOWN, _TERMS_SHOWN),
    )
    pairs = terms(model, words, behind)
    firsts, seconds = ({pair["subtrees"][side] for pair in pairs["pairs"]} for side in (0, 1))
    grid = breakdown(model, words, by, result, cell, (firsts, seconds))
    rows, columns = ([*map(_title, usages)] for usages in grid["usages"])
    data = {"core": live.core(workspace, *words), "breakdown": grid}
    is_narrow = result.contributions.shape[1] <= 4
    left, right = st.columns(2, gap="medium") if is_narrow else (st.container(), st.container())
    with left:
        live.show(live.frame(workspace, "grid", ["grid"], **data))
        advice.show_yardstick(model, similarity)
        components.download(
            "The grid as CSV",
            lambda: exports.breakdown_csv(words, (rows, columns), result),
            "breakdown.csv",
            "csv",
        )
    with right, st.container(border=True):
        prose.heading(
            "*{w}*, {a}, with *{v}*, {b}",
            level=3,
            w=words[0],
            v=words[1],
            a=rows[cell[0]],
            b=columns[cell[1]],
        )
        live.show(live.frame(workspace, "terms", ["terms"], terms=pairs, **data))
        for word, sources, count in zip(words, behind.sources, behind.sentence_counts, strict=True):
            _show_sentences(model, word, sources, count)


def _title(usage: Data) -> str:
    return f"{usage['name']} ({usage['about']})" if usage["about"] else usage["name"]


def _chosen_cell(result: Comparison, words: tuple[str, str]) -> tuple[int, int]:
    """The cell that was picked for these words, or else the largest that is no remainder."""
    rows, columns = result.contributions.shape
    picked: Cell | None = controls.option("compare.cell", None)
    if picked and picked.words == words and picked.row < rows and picked.column < columns:
        return picked.row, picked.column
    named = result.contributions[: len(result.first), : len(result.second)]
    return divmod(int(named.argmax()), len(result.second))


def _show_sentences(model: WordModel, word: str, sources: Sequence[Source], count: int) -> None:
    rows = [
        (example(model.corpus, token, 120), notation.exact_and_decimal(adds))
        for token, adds in sources
    ]
    kind = "subtree" if is_sketched(model, word) else "sentence"
    heading = f"{word}: the {len(rows)} strongest of {counted(count, kind)}"
    prose.table(["{heading}", "Adds"], rows, heading=heading if len(rows) < count else word)


def _show_product(model: WordModel, words: tuple[str, str]) -> None:
    prose.heading("The product ρ_{w} ρ_{v}", w=words[0], v=words[1])
    prose.aside(
        "As in the paper's Figure 3. The trace keeps each cell only as far as its ket overlaps its bra.",
    )
    live.show_matrices(
        "product", matrix.of_product(model, words, live.core(session.workspace(), *words))
    )
    prose.statistics(
        [("Classical count [[cosine]]", notation.exact_and_decimal(model.count_cosine(*words)))]
    )
    prose.aside(
        "For contrast: it only counts how often each neighbour fills each slot. It ignores phases, "
        "documents, and which neighbours occur together."
    )


def _show_nearest(workspace: Workspace, model: WordModel, words: tuple[str, str]) -> None:
    prose.heading("Nearest words")
    prose.aside(
        "Thicker lines are nearer; click a word to compare with it. The plain trace favours words "
        "with one usage, which are mostly rare ones. Normalising divides out their [[purity]]."
    )
    advice.show_words_searched(workspace)
    names = {"likeness": "Likeness", "trace": "Trace"}
    with st.container(horizontal=True, vertical_alignment="bottom"):
        by = controls.choice(
            "Rank by", "compare.rank", list(names), names=names.__getitem__, segments=True
        )
        minimum = controls.number(
            "Minimum frequency", "compare.minimum", 1, 10**6, model.default_min_frequency, width=160
        )
    is_quick = model.is_quick_to_search or len(model.corpus.form) <= _MOST_TOKENS_SEARCHED_UNASKED
    if not is_quick and not controls.switch(
        "Search (slow on a corpus of this size)", "compare.search"
    ):
        return

    def search(word: str) -> list[tuple[str, float]]:
        return workspace.remember(
            ("nearest", word, by, minimum, model.phases),
            lambda: worth_showing(
                model,
                model.density(word),
                model.nearest(word, _NEIGHBOURS, by=by, min_frequency=minimum),
            ),
        )

    nearest = {word: search(word) for word in words}
    if any(nearest.values()):
        components.picture(
            network(nearest), "nearest words", on_pick=lambda w: workspace.choose_word(1, w)
        )
    else:
        prose.finding(
            "No word of this frequency shares a neighbour with either; lower the minimum, or add "
            "sentences."
        )
