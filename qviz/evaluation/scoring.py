"""One model against one set of judgements."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from qviz.errors import QvizError
from qviz.evaluation import statistics
from qviz.evaluation.models import Scorer
from qviz.evaluation.pairs import Judgements, split_indices
from qviz.evaluation.statistics import Estimate
from qviz.progress import Progress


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
    similarities: np.ndarray  # per pair; 0 where it could not be scored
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
        if not np.ptp(self.similarities) or not np.ptp(self.judgements.scores):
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


def evaluate(scorer: Scorer, judgements: Judgements, progress: Progress | None = None) -> Result:
    numbers = scorer.corpus.lookup.pair_numbers(require_pairs(judgements).pairs)
    scores = scorer.similarities(numbers, progress)
    return Result(scorer.name, judgements, np.nan_to_num(scores), ~np.isnan(scores))


def require_pairs(judgements: Judgements) -> Judgements:
    if len(judgements) < 2:
        raise QvizError(
            f"A correlation needs two pairs or more, and this part of {judgements.name} has "
            f"{len(judgements)}; add pairs to the file."
        )
    return judgements
