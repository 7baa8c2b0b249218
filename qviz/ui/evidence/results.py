"""What the experiment found on a large corpus, for those who have none open."""

from html import escape

import streamlit as st

from qviz.evaluation.recorded import Recorded, Step, Steps, recorded
from qviz.ui.evidence.agreement import intervals
from qviz.ui.evidence.jobs import MODEL_TITLES
from qviz.ui.shell import components, prose
from qviz.ui.words.senses.kinds import error_rates
from qviz.workspace.workspace import Workspace

_ASKED = {
    "WordSim353": "how related two words are",
    "SimLex-999": "how alike they are",
    "Nelson": "which word comes to mind",
}
_TASKS = {
    "similarity": "Related words (WordSim353)",
    "sense": "A word's sense (how often right)",
    "kind": "Is it a kind of? (HyperLex)",
    "order": "Who did what (STS3k)",
    "topic": "Sentences' topics (STSb)",
}


def show(workspace: Workspace) -> None:
    _show_steps(recorded())
    _show_models(recorded())


def _show_steps(results: Recorded) -> None:
    prose.heading("What does the quantum part add?")
    prose.say(
        "Each task is scored with plain word vectors, then with a [[mixture]] of them, then with "
        "[[phase|phases]]. Below a score is its gain over the step before, with its 95% [[interval]]; "
        "the rival's gain is over our last step."
    )
    with components.figure("quantum"):
        titles = ("Task", "Plain vectors", "As a mixture", "With phases", "Best classical rival")
        head = "".join(f'<th scope="col">{title}</th>' for title in titles)
        body = "".join(_row(title, results.steps[task]) for task, title in _TASKS.items())
        table = f'<table class="plain"><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>'
        st.html(f'<div style="overflow-x: auto" tabindex="0">{table}</div>')
    prose.aside(
        "Notice that for related words and for topics the phases do a little harm. For who did what "
        "they give most of the score, but a classical slot for each role does as well. For senses "
        "the plain vector ignores the sentence, so the gain comes from reading the sentence at all, "
        "and a classical rule reads it better. For kinds the mixture is a little ahead, but that "
        "lead could be chance. Most of its gain comes from phrases like “dogs and other animals”, "
        "which the rival uses too."
    )
    prose.aside(
        "Scores are [[Spearman]]'s correlation with people, except for senses, whose sentences are "
        "model-written. The rules for kinds and for who did what, and the slots, were chosen on "
        "these same pairs."
    )
    prose.aside("{rates}", rates=error_rates())


def _row(title: str, steps: Steps) -> str:
    phases = (
        _cell(steps.phases) if steps.phases else "<td><small>Its rule has no phases.</small></td>"
    )
    return (
        f'<tr><td style="overflow-wrap: normal">{title}</td><td><b>{steps.plain.value:.3f}</b></td>'
        f"{_cell(steps.mixture)}{phases}{_cell(steps.rival, steps.rival_name)}</tr>"
    )


def _cell(step: Step, name: str = "") -> str:
    return f"<td><b>{step.score.value:.3f}</b> {escape(name)}<br><small>{step.signed}</small></td>"


def _show_models(results: Recorded) -> None:
    prose.heading("The paper's experiment, repeated")
    prose.say(
        "People were asked about pairs of words, and each model ranked the same pairs after reading "
        "part of Wikipedia ({corpus}). [[Spearman]]'s correlation says how well the two rankings "
        "agree. A dot is a model's score, and its line is the 95% [[interval]].",
        corpus=results.corpus,
    )
    panels = {
        f"{name}: {question}": {
            title: results.scores[model][name].whole for model, title in MODEL_TITLES.items()
        }
        for name, question in _ASKED.items()
    }
    with components.figure("results"):
        components.picture(intervals(panels, "Spearman correlation with people"), "results")
    prose.aside(
        "Notice that the paper's model is behind LSA and word2vec here: to it, *see* and *watch* are "
        "[[orthogonal]]. The paper itself reports 0.535 on WordSim353 and 0.185 on Nelson, with tuned "
        "phases on a test split; treated alike, it gets {tuned} here. The [[latent model]] keeps "
        "the density matrices, and builds them from [[LSA]] vectors.",
        tuned=" and ".join(
            str(results.phases["paper"][name].tuned) for name in ("WordSim353", "Nelson")
        ),
    )
    prose.heading("What the phases add", level=3)
    prose.say(
        "The best phases were found on the [[dev split]], then tried on the other pairs beside "
        "phases that are all 0. Where a line crosses 0, the gain could be chance."
    )
    gains = {
        f"Phases, in {MODEL_TITLES[model].lower()}": {name: each[name].added for name in _ASKED}
        for model, each in sorted(results.phases.items(), reverse=True)
    }
    gains["The latent model minus LSA"] = {name: results.latent_minus_lsa[name] for name in _ASKED}
    with components.figure("gains"):
        components.picture(intervals(gains, "Differences on the test split"), "gains")
    prose.aside(
        "These are recorded results; `docs/results.md` has the method. To run the same tests on "
        "a corpus of your own, make it with `qviz build` and open it with `qviz FILE`."
    )
