"""Correlations with the judgements, and what phases and clusters add to them."""

import math
from unittest import mock

import qviz
from benchmarks.experiment.setting import Setting, row
from qviz.engine import MODELS, PRESETS
from qviz.engine.latent import word_vectors
from qviz.evaluation import DensityScorer, Tuning, evaluate, recorded, tune
from qviz.evaluation.models import VectorScorer


def scores(setting: Setting) -> None:
    row("model", "set", "whole", "test", "scored", "minus lsa, on test")
    for model in setting.models:
        for name in setting.sets:
            whole = evaluate(setting.scorer(model), setting.pairs(name))
            test, count, scored = whole.split("test"), len(whole.scored), int(whole.scored.sum())
            score = recorded.Score(whole.spearman, test.spearman, count, scored)
            setting.keep("scores", model, name, value=score)
            gap = test.minus(evaluate(setting.scorer("lsa"), test.judgements))
            if model == "latent":
                setting.keep("latent_minus_lsa", name, value=gap)
            row(model, name, score.whole, score.test, f"{scored:,} of {count:,}", gap)


def ablation(setting: Setting) -> None:
    """Where the score of `latent` comes from, on the test splits."""
    variants = {
        "its word vectors alone": VectorScorer("", setting.corpus, lambda c, _: word_vectors(c)),
        "without the word's own vector": DensityScorer(qviz.LatentModel(setting.corpus)),
    }
    row("variant", "set", "test", "latent minus this")
    for name in setting.sets:
        test = setting.pairs(name).split("test")
        latent = evaluate(setting.scorer("latent"), test)
        for label, scorer in variants.items():
            with mock.patch("qviz.engine.latent.weights.OWN_WEIGHT", 0.0):
                result = evaluate(scorer, test)
            row(label, name, result.spearman, latent.minus(result))


def phases(setting: Setting) -> None:
    """Tune the default clusters."""
    row("model", "set", "dev at 0", "dev tuned", "phases", "test at 0", "test tuned", "they add")
    for model in (each for each in setting.models if each in MODELS):
        for name in setting.sets:
            found = tune(setting.scorer(model).model, setting.pairs(name))
            tests = (found.test.spearman, found.test_at_zero.spearman, found.phases_add)
            kept = recorded.TunedPhases("paper", found.best.best.phases, *tests, found.sampled)
            setting.keep("phases", model, name, value=kept)
            row(model, f"{name} (sampled)" if found.sampled else name, *_outcome(found))


def presets(setting: Setting) -> None:
    models = {preset: qviz.Model(setting.corpus, clusters=preset) for preset in PRESETS}
    found = tune(models, setting.pairs("WordSim353"))
    row("preset", "clusters", "dev at 0", "grid", "refined")
    for trial in found.trials:
        values = (f"{each.spearman:.3f}" for each in (trial.zero, trial.grid, trial.best))
        row(trial.name, len(trial.best.phases), *values)
    row("best", found.best.name, *_outcome(found))


def _outcome(found: Tuning) -> list[object]:
    zero, best = found.best.zero, found.best.best
    degrees = ", ".join(f"{round(math.degrees(p - best.phases[0])) % 360}°" for p in best.phases)
    tests = (found.test_at_zero.spearman, found.test.spearman, found.phases_add)
    return [f"{zero.spearman:.3f}", f"{best.spearman:.3f}", degrees, *tests]
