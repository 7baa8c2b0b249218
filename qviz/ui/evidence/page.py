"""Try your own: scores a model against rated pairs of words, and searches for its best phases."""

import math

import numpy as np
import streamlit as st

from qviz.engine import MODELS, notation
from qviz.english.sketches import has_sketches
from qviz.evaluation import (
    Judgements,
    Result,
    Tuning,
    available_models,
    evaluate,
    make_scorer,
    named_sets,
    read_pairs,
    tune,
)
from qviz.samples import FOLDER
from qviz.support.allowance import Progress
from qviz.ui.evidence import charts, pair_files
from qviz.ui.evidence.jobs import on_request
from qviz.ui.export import downloads
from qviz.ui.shell import components, controls, prose, server, session
from qviz.ui.words import toolbar
from qviz.workspace.view import PairFile
from qviz.workspace.workspace import Workspace

_SPLITS = {"all": "All pairs", "dev": "Dev (70%)", "test": "Test (30%)"}
_SMALL_CORPUS = 1_000_000  # tokens
_PRACTICE = FOLDER / "model-labelled-pairs.csv"
_published = st.cache_resource(show_spinner=False)(read_pairs)


def show(workspace: Workspace) -> None:
    prose.heading("Does the model agree with people?")
    prose.say("Choose pairs of words that people have rated, and test the model on them.")
    pairs = _choose_pairs(workspace)
    if pairs is None:
        return
    left, right = st.columns(2, gap="large")
    with left:
        _score(workspace, pairs)
    with right:
        _search(workspace, pairs)


def _choose_pairs(workspace: Workspace) -> Judgements | None:
    view, row = workspace.view, st.container(horizontal=True, vertical_alignment="bottom")
    pair_files.offer(workspace, "Open a file of rated pairs", "pairs")
    titles = {name: name for name in named_sets()} | (
        {"own": view.pairs.name} if view.pairs else {}
    )
    pairs = None
    with row:
        if titles:
            name = controls.choice(
                "Word pairs", "evaluate.pairs", [*titles], names=titles.get, width=230
            )
            pairs = (
                pair_files.read(view.pairs) if view.pairs and name == "own" else _published(name)
            )
        else:
            file = PairFile(_PRACTICE.name, _PRACTICE.read_text("utf-8"))
            practise = session.attempt(pair_files.take, workspace, file)
            st.button("Practise on 60 model-labelled pairs", on_click=practise)
        if controls.is_shown("clusters"):
            toolbar.show_model(workspace)
    if not view.is_all_sketches and len(workspace.corpus().form) < _SMALL_CORPUS:
        prose.aside(
            "Your text is short, so it will lack most rated words, and their pairs will count as 0. "
            "For a fair test use the English [[sketch|sketches]], or millions of words (see `qviz build`)."
        )
        english = session.attempt(
            lambda: setattr(workspace, "view", workspace.view.with_all_sketches())
        )
        row.button("Use the English sketches", on_click=english)
    if pairs is None:
        prose.aside("After `pip install gensim`, you can also choose WordSim353 and SimLex-999.")
    elif pairs.name == _PRACTICE.name:
        prose.aside("These pairs are for practice: a language model rated them, not people.")
    for note in pairs.notes if pairs else ():
        prose.finding(note)
    return pairs


def _score(workspace: Workspace, pairs: Judgements) -> None:
    prose.heading("How well does it rank the pairs?", level=3)
    prose.aside("[[Spearman]]'s correlation is 1 if it puts them in the same order as people do.")
    current, trains = workspace.model(), server.limits().trains_rivals
    names = [name for name in available_models() if trains or name in (*MODELS, "lsa")]
    if has_sketches(current.corpus):  # the other models learn from running text
        names = [current.name]
    with st.container(horizontal=True):
        titles = charts.MODEL_TITLES.get
        name = controls.choice(
            "Score with", "evaluate.model", names, default=current.name, names=titles, width=200
        )
        split = controls.choice("Split", "evaluate.split", [*_SPLITS], names=_SPLITS.get, width=140)
    is_current = name == current.name

    def score(progress: Progress) -> Result:
        scorer = current if is_current else make_scorer(name, current.corpus)
        return evaluate(scorer, pairs, progress)

    settings = (workspace.model_key(), current.phases) if is_current else (current.corpus, name)
    if whole := on_request("Score the pairs", (pairs, settings), score):
        _show_result(whole.split(split), split)
        if is_current:
            prose.aside("The phases were {at}.", at=", ".join(map(notation.angle, current.phases)))


def _show_result(result: Result, split: str) -> None:
    prose.statistics(
        [
            ("[[Spearman]], with its 95% [[interval]]", str(result.spearman)),
            ("Pairs scored", f"{result.scored.sum():,} of {len(result.scored):,}"),
        ]
    )
    if result.caveat:
        prose.finding(result.caveat)
    worst = result.disagreements()
    description = f"People's ranks against the model's. Spearman is {result.spearman}."
    components.chart(charts.scatter(result, worst), "ranks", description)
    prose.aside("If the model agreed perfectly, every pair would lie on the diagonal.")
    with st.expander("The worst disagreements"):
        prose.table(
            ["Pair", "Rank by people", "Rank by the model"],
            [
                (f"{x.first}, {x.second}", f"{x.human_rank:.0%}", f"{x.model_rank:.0%}")
                for x in worst
            ],
        )
    headings = ["word", "other word", "people", "model", "scored"]
    components.download(
        "Every pair as CSV",
        lambda: downloads.spreadsheet(headings, [row[:5] for row in result.rows]),
        f"pairs-{result.model}-{split}.csv",
        "pairs csv",
    )


def _search(workspace: Workspace, pairs: Judgements) -> None:
    model, key = workspace.model(), (pairs, workspace.model_key())
    prose.heading("Would other phases help?", level=3)
    prose.aside(
        "The search finds the best [[phase|phases]] for {model} on 70% of the pairs (the "
        "[[dev split]]), and then tests them on the other 30%.",
        model=model.title.lower(),
    )
    if len(model.clusters) == 1:
        return prose.finding("A single cluster's phase changes nothing; choose more clusters.")
    found = on_request("Search the phases", key, lambda report: tune(model, pairs, report))
    if not found:
        return
    best, gain = found.best.best, found.phases_add
    prose.statistics([("The phases add, on the test split", str(gain))])
    if found.caveat:
        prose.finding(found.caveat)
    if gain.excludes_zero:
        prose.say(f"The best phases {'help' if gain.low > 0 else 'do harm'} on the test pairs.")
    elif gain.is_defined:
        prose.say("The [[interval]] includes 0, so the phases have no clear effect here.")
    _show_landscape(workspace, found)
    angles = ", ".join(f"{round(math.degrees(phase)) % 360}°" for phase in best.phases)
    sample = "a sample of " * found.sampled
    prose.table(
        ["Phases", f"Dev ({sample}{len(found.dev.judgements):,} pairs)", "Test"],
        [
            ("all 0", str(found.best.zero), str(found.test_at_zero.spearman)),
            (angles, str(best), str(found.test.spearman)),
        ],
    )
    use = session.attempt(workspace.change, phases=best.phases)
    st.button("Use these phases", disabled=workspace.view.phases == best.phases, on_click=use)


def _show_landscape(workspace: Workspace, found: Tuning) -> None:
    names, best = [cluster.name for cluster in workspace.model().clusters], found.best.best.phases
    with st.container(horizontal=True):
        across = controls.choice("Across", "evaluate.across", names, default=names[1])
        up = controls.choice("Up", "evaluate.up", [x for x in names[2:] + names[:2] if x != across])
    i, j = axes = names.index(across), names.index(up)
    values = workspace.remember(("spearman", found, axes), lambda: found.dev.landscape(axes, best))
    caption = (
        f"The colour is Spearman on the dev split, from {np.nanmin(values):z.3f} to "
        f"{np.nanmax(values):z.3f}. The cross marks the best phases."
    )
    if np.isnan(values).any():
        caption += " In the gaps all pairs get the same score, so the correlation is undefined."
    figure = charts.landscape(values, (across, up), (best[i], best[j]))
    components.chart(figure, "spearman landscape", caption)
    prose.aside(caption)
