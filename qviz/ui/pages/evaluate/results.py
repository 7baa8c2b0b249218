"""What the experiment found on a large corpus, for those who have none open."""

import re

from qviz.evaluation.recorded import Recorded, Steps, recorded
from qviz.figures.agreement import intervals
from qviz.ui import components, prose
from qviz.ui.pages.evaluate.jobs import MODEL_TITLES
from qviz.workspace.workspace import Workspace

_ASKED = {
    "WordSim353": "how related two words are",
    "SimLex-999": "how alike they are",
    "Nelson": "which word comes to mind",
}
_TASKS = {
    "similarity": "Related words (WordSim353)",
    "sense": "A word's sense (share right)",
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
        "[[phase|phases]]. In brackets is the gain over the step before, with its 95% [[interval]]; "
        "the rival's gain is over our last step."
    )
    with components.figure("quantum"):
        prose.table(
            ["Task", "Plain vectors", "As a mixture", "With phases", "Best simple classical rival"],
            [_cells(title, results.steps[task]) for task, title in _TASKS.items()],
        )
    prose.aside(
        "Notice that for related words it adds nothing, and for topics it does harm. For kinds the "
        "mixture is most of the score, and beats the rivals. For who did what the phases more than "
        "double the plain score, but a classical slot for each role does as well. For senses a classical rule wins."
    )
    prose.aside(
        "Scores are [[Spearman]]'s correlation with people, but for the senses, whose sentences are "
        "model-written. The rules for kinds and for roles, and the slots, were chosen on these same "
        "pairs. [[Decoherence]] 1 makes the mixture, where a rule has phases."
    )


def _cells(title: str, steps: Steps) -> list[str]:
    phases, rival = steps.phases or "none in this rule", f"{steps.rival_name}: {steps.rival}"
    cells = map(str, (title, f"{steps.plain.value:.3f}", steps.mixture, phases, rival))
    return [
        re.sub(r"(?<=\d)(,?) (?=[\[−\d])", "\\1\xa0", cell) for cell in cells
    ]  # gains stay whole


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
