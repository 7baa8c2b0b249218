"""One model against one set of judgements."""

import os
import warnings
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from qviz.engine import SLIGHT, WordModel
from qviz.errors import QvizError
from qviz.evaluation import statistics
from qviz.evaluation.models import DensityScorer, Scorer
from qviz.evaluation.pairs import Judgements, read_pairs, split_indices
from qviz.evaluation.statistics import Estimate
from qviz.support.allowance import Progress

Pairs: TypeAlias = Judgements | str | os.PathLike[str] | Iterable[tuple[str, str, float]]


class ScoredPair(NamedTuple):
    first: str
    second: str
    human: float
    similarity: float
    scored: bool
    human_rank: float  # both from 0 (lowest) to 1
    model_rank: float


@dataclass(frozen=True, eq=False)
class Result:
    model: str
    judgements: Judgements
    similarities: np.ndarray  # per pair; 0 or less where it could not be scored
    scored: np.ndarray  # per pair

    @cached_property
    def spearman(self) -> Estimate:
        return statistics.correlation(self.judgements.scores, self.similarities)

    @property
    def caveat(self) -> str:
        """Why the correlation says little or nothing, if so."""
        if not self.scored.any():
            return "No pair could be scored, so the correlation is 0; use a larger corpus."
        if 2 * self.scored.sum() < len(self.scored):
            return (
                f"Only {self.scored.sum():,} of {len(self.scored):,} pairs could be scored, so the "
                "correlation mostly tells which words the corpus has; use a larger corpus."
            )
        ranks = map(statistics.percentiles, (self.similarities, self.judgements.scores))
        if not all(map(np.ptp, ranks)):
            return "All pairs have the same score, so there is no ranking and the correlation is 0."
        return ""

    def minus(self, other: "Result") -> Estimate:
        """By how much this model beats another on the same pairs."""
        if self.judgements.pairs != other.judgements.pairs:
            raise QvizError("These results are for different pairs; score both on the same ones.")
        return statistics.difference(self.judgements.scores, self.similarities, other.similarities)

    def split(self, which: str, seed: int = 0) -> "Result":
        """The result on a split of these pairs, with nothing scored again."""
        return self.select(split_indices(len(self.judgements), which, seed))

    def select(self, kept: np.ndarray) -> "Result":
        judgements = require_pairs(self.judgements.select(kept))
        return Result(self.model, judgements, self.similarities[kept], self.scored[kept])

    @cached_property
    def rows(self) -> list[ScoredPair]:
        """Every pair, in the order of the file."""
        values = (self.judgements.scores, self.similarities)
        columns = (*values, self.scored, *map(statistics.percentiles, values))
        lines = zip(self.judgements.pairs, *(column.tolist() for column in columns), strict=True)
        return [ScoredPair(*pair, *rest) for pair, *rest in lines]

    def disagreements(self, count: int = 10) -> list[ScoredPair]:
        """The scored pairs that the model and people rank furthest apart."""
        scored = (row for row in self.rows if row.scored and row.human_rank != row.model_rank)
        return sorted(scored, key=lambda row: -abs(row.human_rank - row.model_rank))[:count]


def evaluate(
    scorer: Scorer | WordModel | Callable[[str, str], float],
    pairs: Pairs,
    progress: Progress | None = None,
) -> Result:
    """A model, or any function of two words, against a file or a list of (word, word, score)."""
    judgements = require_pairs(_as_judgements(pairs))
    if callable(scorer):
        return _evaluate_function(scorer, judgements, progress)
    if isinstance(scorer, WordModel):
        scorer = DensityScorer(scorer)
    if not hasattr(scorer, "similarities"):
        raise QvizError(
            f"A {type(scorer).__name__} cannot score pairs; give a function of two words, a model, "
            "or make_scorer(name, corpus)."
        )
    scores = scorer.similarities(scorer.corpus.lookup.pair_numbers(judgements.pairs), progress)
    return Result(scorer.name, judgements, np.nan_to_num(scores), ~np.isnan(scores))


def _evaluate_function(
    function: Callable[[str, str], float], judgements: Judgements, progress: Progress | None
) -> Result:
    scores = np.full(len(judgements), np.nan)
    for index, pair in enumerate(judgements.pairs):
        try:
            value = function(*pair)
        except (QvizError, KeyError):  # gensim and dictionaries raise the second
            pass
        else:
            scores[index] = _real(value, pair)
        if progress:
            progress(index + 1, len(scores))
    scored = ~np.isnan(scores)
    # Under minus a distance, 0 would make an unscored pair the most similar of all.
    scores[~scored] = scores[scored].min(initial=0)
    return Result(getattr(function, "__name__", "function"), judgements, scores, scored)


def _real(value: Any, pair: tuple[str, str]) -> float:
    """The value as a float. The trace of complex matrices has an imaginary part of noise."""
    number = np.asarray(value)
    is_number = number.size == 1 and number.dtype.kind in "biufc"
    if is_number and not abs(number.imag) > SLIGHT * (1 + abs(number.real)):
        return number.real.item()
    raise QvizError(
        f"The function gave {value!r:.40} for {' and '.join(pair)}; return one real number, or "
        "raise QvizError to leave the pair unscored."
    )


def _as_judgements(pairs: Pairs) -> Judgements:
    if isinstance(pairs, Judgements):
        return pairs
    if isinstance(pairs, str | os.PathLike):
        judgements = read_pairs(pairs)
        for note in judgements.notes:
            warnings.warn(note, stacklevel=3)
        return judgements
    try:
        return Judgements.of("the list", pairs)
    except (TypeError, ValueError):
        raise QvizError(
            'Each pair needs two words and a number; write them like [("tiger", "cat", 7.35), …].'
        ) from None


def require_pairs(judgements: Judgements) -> Judgements:
    if len(judgements) < 2:
        raise QvizError(
            f"A correlation needs two pairs or more, and this part of {judgements.name} has "
            f"{len(judgements)}; add pairs."
        )
    return judgements
