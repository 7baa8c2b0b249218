"""One model's similarities in the open corpus, against people's scores."""

import streamlit as st

from qviz.engine import MODELS, notation
from qviz.english.sketches import has_sketches
from qviz.evaluation import Result, available_models, evaluate, make_scorer
from qviz.evaluation.pairs import SPLITS
from qviz.support.allowance import Progress
from qviz.ui.evidence import jobs
from qviz.ui.evidence.agreement import scatter
from qviz.ui.export import downloads
from qviz.ui.shell import components, controls, prose, server
from qviz.workspace.workspace import Workspace

_SPLITS = {"all": "All pairs", "dev": "Dev (70%)", "test": "Test (30%)"}
_DISAGREEMENTS = 10


def show(workspace: Workspace) -> None:
    prose.say(
        "Rank pairs of words by their similarity in the open corpus, and compare that with how "
        "people scored them. [[Spearman]]'s correlation is 1 if the two orders agree."
    )
    current = workspace.model()
    trains = server.limits().trains_rivals
    names = [name for name in available_models() if trains or name in (*MODELS, "lsa")]
    if has_sketches(current.corpus):  # the other models learn from running text
        names = [current.name]
    with st.container(horizontal=True, vertical_alignment="bottom"):
        pairs = jobs.choose_pairs(workspace)
        titles = jobs.MODEL_TITLES.__getitem__
        name = controls.choice(
            "Model", "evaluate.model", names, default=current.name, names=titles, width=200
        )
        split = controls.choice(
            "Split", "evaluate.split", SPLITS, names=_SPLITS.__getitem__, segments=True
        )
    jobs.offer_upload(workspace, pairs)
    if pairs is None:
        return
    is_current = name == current.name

    def score(progress: Progress) -> Result:
        scorer = current if is_current else make_scorer(name, current.corpus)
        return evaluate(scorer, pairs, progress)

    settings = (workspace.model_key(), current.phases) if is_current else (current.corpus, name)
    if whole := jobs.on_request("Score the pairs", (pairs, settings), score):
        _show_result(whole.split(split), split)
        if is_current:
            phases = ", ".join(map(notation.angle, current.phases))
            prose.aside("With the clusters of the other pages, at the phases {at}.", at=phases)


def _show_result(result: Result, split: str) -> None:
    scored = f"{result.scored.sum():,} of {len(result.scored):,}"
    prose.statistics(
        [
            ("[[Spearman]], with its 95% [[interval]]", str(result.spearman)),
            ("Pairs scored", scored),
        ]
    )
    if result.caveat:
        prose.finding(result.caveat)
    worst = result.disagreements(_DISAGREEMENTS)
    left, right = st.columns(2, gap="medium")
    with left:
        description = f"People's ranks against the model's. Spearman is {result.spearman}."
        components.chart(scatter(result, worst), "ranks", description)
        prose.aside(
            "Perfect agreement would put every pair on the diagonal. A pair that cannot be scored "
            "counts as 0."
        )
    with right:
        prose.heading("The worst disagreements", level=3)
        prose.table(
            ["Pair", "People", "Model", "The model has it"],
            [
                (
                    f"{row.first}, {row.second}",
                    f"{row.human:g} (above {row.human_rank:.0%})",
                    f"{notation.decimal(row.similarity, digits=2)} (above {row.model_rank:.0%})",
                    "too close" if row.model_rank > row.human_rank else "too far",
                )
                for row in worst
            ],
        )
        headings = ["word", "other word", "people", "model", "scored"]
        components.download(
            "Every pair as CSV",
            lambda: downloads.spreadsheet(headings, [row[:5] for row in result.rows]),
            f"pairs-{result.model}-{split}.csv",
            "pairs csv",
        )
