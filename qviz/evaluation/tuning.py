"""The search for phases and clusters (section 4). It sees the dev split only."""

import itertools
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np
from scipy.special import expit

from qviz.engine import SLIGHT, TIE, Polynomial, WordModel
from qviz.errors import QvizError
from qviz.evaluation.blocks import share
from qviz.evaluation.models import DensityScorer
from qviz.evaluation.pairs import Judgements
from qviz.evaluation.scoring import Result, require_pairs
from qviz.evaluation.statistics import Estimate, percentiles, spearman
from qviz.support.allowance import Progress, checkpoint

STEPS = np.arange(8) * np.pi / 4
WHOLE_GRID = 4  # clusters; with more, one phase is searched at a time
EVERY_LANDSCAPE = 5  # clusters; with more, a landscape is searched only when it is drawn
MOST_PAIRS = 2_000  # of each split, unless more are asked for

_LANDSCAPE_STEPS = 24
_SCORES_AT_ONCE = 30_000_000
_KNOTS = np.linspace(0, 1, 33)
_SOFTNESS = 0.1  # of a soft rank, against the spread of the log similarities
_NUDGE = 1e-4
_FLOOR = 1e-4  # of the mean similarity, so that a 0 has a logarithm
_LEVEL = 1e-7  # a slope at which the climb ends
_GRADIENT_STEPS = 20

Radians = tuple[float, ...]


class Setting(NamedTuple):
    phases: Radians
    spearman: float


@dataclass(frozen=True, eq=False)
class PhaseTable:
    """Every pair's similarity as a function of the phases. The corpus is not needed again."""

    model: WordModel
    judgements: Judgements
    polynomials: dict[int, Polynomial]  # by the pair's index

    @classmethod
    def of(
        cls, model: WordModel, judgements: Judgements, progress: Progress | None = None
    ) -> "PhaseTable":
        numbers = model.corpus.lookup.pair_numbers(require_pairs(judgements).pairs)
        return cls(model, judgements, dict(DensityScorer(model).polynomials(numbers, progress)))

    def similarities(self, phases: np.ndarray | Radians) -> np.ndarray:
        """For phases of shape (..., K). Shape (..., pairs)."""
        scores = np.zeros((len(self.judgements), *np.shape(phases)[:-1]))
        for index, polynomial in self.polynomials.items():
            scores[index] = polynomial(phases)
        return np.moveaxis(scores, 0, -1)

    def spearman(self, phases: np.ndarray | Radians) -> np.ndarray:
        """For phases of shape (..., K). Shape (...)."""
        settings = np.reshape(phases, (-1, len(self.model.clusters)))
        step = max(_SCORES_AT_ONCE // len(self.judgements), 1)
        pieces = (settings[at : at + step] for at in range(0, len(settings), step))
        values = [spearman(self.judgements.scores, self.similarities(each)) for each in pieces]
        return np.concatenate(values).reshape(np.shape(phases)[:-1])

    def result(self, phases: Radians) -> Result:
        scored = np.zeros(len(self.judgements), bool)
        for index, polynomial in self.polynomials.items():
            scored[index] = all(norm(phases) for norm in polynomial.norms)
        return Result(self.model.name, self.judgements, self.similarities(phases), scored)

    def landscape(
        self, axes: tuple[int, int], phases: Radians | None = None, steps: int = _LANDSCAPE_STEPS
    ) -> np.ndarray:
        """Spearman as two phases turn: cell [i, j] has them at 2πi/steps and 2πj/steps."""
        checkpoint()
        if len({*axes} & {*range(len(self.model.clusters))}) != 2:
            raise QvizError("A landscape turns the phases of two clusters; choose two that differ.")
        settings = np.tile(np.array(phases or self.model.phases, float), (steps, steps, 1))
        settings[..., axes[0]], settings[..., axes[1]] = (
            np.indices((steps,) * 2) * 2 * np.pi / steps
        )
        return self.spearman(settings)

    def best_of(self, settings: np.ndarray) -> Setting:
        """Of equally good settings, the first."""
        values = self.spearman(settings)
        best = np.round(values, 12).argmax()
        return Setting(tuple(settings[best].tolist()), float(values[best]))


def grid(clusters: int) -> np.ndarray:
    """The paper's 8^K settings, starting with all phases 0."""
    return np.array(list(itertools.product(STEPS, repeat=clusters)))


def search_grid(table: PhaseTable) -> Setting:
    count = len(table.model.clusters)
    if count <= WHOLE_GRID:  # a common shift changes nothing, so the first phase stays 0
        return table.best_of(grid(count)[: len(STEPS) ** (count - 1)])
    best = table.best_of(np.zeros((1, count)))
    while True:
        before = best
        for turn in np.eye(count):
            best = table.best_of((best.phases + np.outer(STEPS, turn)) % (2 * np.pi))
        if best.phases == before.phases:
            return best


def refine(table: PhaseTable, start: Setting) -> Setting:
    """Climb a smoothed Spearman, since the real one is flat between its steps."""
    from scipy.optimize import minimize  # it would slow `import qviz`

    count = len(start.phases)
    human = percentiles(table.judgements.scores) - 0.5
    nudges = _NUDGE * np.vstack([np.zeros(count), np.eye(count), -np.eye(count)])

    def smoothed(similarities: np.ndarray) -> float:
        logs = np.log(similarities + _FLOOR * similarities.mean() + np.finfo(float).tiny)
        width = _SOFTNESS * logs.std() + SLIGHT
        ranks = expit((logs[:, None] - np.quantile(logs, _KNOTS)) / width).sum(axis=1)
        ranks -= ranks.mean()
        return human @ ranks / (np.linalg.norm(human) * np.linalg.norm(ranks) + SLIGHT)

    def loss(phases: np.ndarray) -> tuple[float, np.ndarray]:
        values = -np.array([smoothed(each) for each in table.similarities(phases + nudges)])
        return values[0], (values[1 : count + 1] - values[count + 1 :]) / (2 * _NUDGE)

    # Phases that are all 0 or π are stationary points, so begin a little to the side.
    path = [np.array(start.phases), start.phases + 0.2 * np.sin(np.arange(count))]
    options = {"maxfun": _GRADIENT_STEPS, "gtol": _LEVEL}
    minimize(loss, path[1], jac=True, method="L-BFGS-B", callback=path.append, options=options)
    settings = np.array(path)
    return table.best_of((settings - settings[:, :1]) % (2 * np.pi))


def summit(start: Setting, axes: tuple[int, int], landscape: np.ndarray) -> Setting:
    """The highest point of a landscape through `start`, or `start` if that is as high."""
    if landscape.max() <= start.spearman + TIE:
        return start
    phases = np.array(start.phases)
    cell = np.unravel_index(np.round(landscape, 12).argmax(), landscape.shape)
    phases[list(axes)] = np.multiply(cell, 2 * np.pi / len(landscape))
    return Setting(tuple(phases.tolist()), float(landscape[cell]))


def search_landscapes(table: PhaseTable, best: Setting) -> Setting:
    """Move on until no landscape through the setting has a higher point."""
    planes = list(itertools.combinations(range(len(best.phases)), 2))
    unseen = planes
    while unseen:
        axes, *unseen = unseen
        if (higher := summit(best, axes, table.landscape(axes, best.phases))) != best:
            best, unseen = higher, [each for each in planes if each != axes]
    return best


@dataclass(frozen=True)
class Trial:
    """One model's search on the dev split."""

    name: str
    zero: Setting
    grid: Setting
    best: Setting  # after the gradient, and for the winner after its landscapes

    @classmethod
    def of(cls, name: str, table: PhaseTable) -> "Trial":
        zero, found = table.best_of(np.zeros((1, len(table.model.clusters)))), search_grid(table)
        return cls(name, zero, found, refine(table, found))


@dataclass(frozen=True, eq=False)
class Tuning:
    trials: tuple[Trial, ...]  # the best first
    dev: PhaseTable  # of the best model
    held_out: PhaseTable  # of the same model, on the test split
    sampled: bool  # whether pairs were left out

    @property
    def best(self) -> Trial:
        return self.trials[0]

    @cached_property
    def test(self) -> Result:
        return self.held_out.result(self.best.best.phases)

    @cached_property
    def test_at_zero(self) -> Result:
        return self.held_out.result(self.best.zero.phases)

    def at(self, setting: Setting) -> "Tuning":
        return replace(self, trials=(replace(self.best, best=setting), *self.trials[1:]))

    def over(self, axes: tuple[int, int]) -> tuple["Tuning", np.ndarray]:
        """A landscape to draw, and the tuning once it has searched that too."""
        landscape = self.dev.landscape(axes, self.best.best.phases)
        return self.at(summit(self.best.best, axes, landscape)), landscape

    @cached_property
    def phases_add(self) -> Estimate:
        """Spearman on the test split at the best phases, minus that with all phases 0."""
        return self.test.minus(self.test_at_zero)


def tune(
    models: WordModel | Mapping[str, WordModel],
    judgements: Judgements,
    progress: Progress | None = None,
    *,
    most: int | None = MOST_PAIRS,
    seed: int = 0,
) -> Tuning:
    """Find the best phases of a model, or of several by name, then score the winner on test."""
    named = {models.name: models} if isinstance(models, WordModel) else models
    if most is not None and most < 2:
        raise QvizError(f"A correlation needs two pairs or more, not {most}; allow more pairs.")
    dev, test = (require_pairs(judgements.split(s, seed).sample(most)) for s in ("dev", "test"))
    trials: list[Trial] = []
    for part, (name, model) in enumerate(named.items()):
        table = PhaseTable.of(model, dev, share(progress, part, len(named) + 1))
        trials = sorted([*trials, Trial.of(name, table)], key=lambda trial: -trial.best.spearman)
        model.forget_words()  # ten presets' worth would add up
        if trials[0].name == name:
            winner = table
    table = PhaseTable.of(winner.model, test, share(progress, len(named), len(named) + 1))
    found = Tuning(tuple(trials), winner, table, len(dev) + len(test) < len(judgements))
    if len(winner.model.clusters) > EVERY_LANDSCAPE:
        return found
    return found.at(search_landscapes(winner, found.best.best))
