"""One model against one set of judgements."""

import os
import warnings
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from qviz.engine import SLIGHT, WordModel
from qviz.engine.meanings import Meanings
from qviz.english.vectors import WordVectors
from qviz.english.words import is_obscene
from qviz.errors import QvizError
from qviz.evaluation import statistics
from qviz.evaluation.models import DensityScorer, Scorer, VectorScorer
from qviz.evaluation.pairs import Judgements, read_pairs, split_indices
from qviz.evaluation.sentences import SentenceScorer
from qviz.evaluation.statistics import Estimate
from qviz.support.allowance import Progress
from qviz.support.checks import keywords_checked

Pairs: TypeAlias = Judgements | str | os.PathLike[str] | Iterable[tuple[str, str, float]]


class ScoredPair(NamedTuple):
    first: str
    second: str
    human: float
    similarity: float
    scored: bool
    human_rank: float  # both from 0 (lowest) to 1
    model_rank: float

    @property
    def is_obscene(self) -> bool:
        return is_obscene(f"{self.first} {self.second}")


@keywords_checked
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
        advice = "" if self.judgements.are_sentences else "; use a larger corpus"
        if not self.scored.any():
            return f"No pair could be scored, so the correlation is undefined{advice}."
        if not statistics.varies(self.judgements.scores):
            return "All pairs have the same rating, so the correlation is undefined."
        if not statistics.varies(self.similarities):
            return "The model gives all pairs the same score, so the correlation is undefined."
        if 2 * self.scored.sum() < len(self.scored):
            return (
                f"Only {self.scored.sum():,} of {len(self.scored):,} pairs could be scored, so the "
                f"correlation mostly tells which pairs those are{advice}."
            )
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
        """The scored pairs that the model and people rank furthest apart, but for obscene ones."""
        scored = (row for row in self.rows if row.scored and row.human_rank != row.model_rank)
        ranked = sorted(scored, key=lambda row: -abs(row.human_rank - row.model_rank))
        return list(islice((row for row in ranked if not row.is_obscene), count))


@keywords_checked
def evaluate(scorer: Any, pairs: Pairs, progress: Progress | None = None) -> Result:
    """Score a file of rated pairs, or a list of (first, second, score), and correlate.

    The scorer is a function of two words or sentences, a model, `Meanings()`, word vectors, or
    what `make_scorer` returns.
    """
    judgements = require_pairs(as_judgements(pairs))
    scorer = as_scorer(scorer, judgements)
    scores = scorer.similarities(judgements.pairs, progress)
    scored = ~np.isnan(scores)
    # A function may give minus a distance, under which 0 would be the most similar of all.
    unscored = scores[scored].min(initial=0) if isinstance(scorer, _FunctionScorer) else 0
    return Result(scorer.name, judgements, np.where(scored, scores, unscored), scored)


def as_scorer(given: Any, judgements: Judgements) -> Scorer:
    if callable(given):
        return _FunctionScorer(getattr(given, "__name__", "function"), given)
    if isinstance(given, Meanings):
        return SentenceScorer(given)
    are_vectors = isinstance(given, Mapping) or hasattr(given, "index_to_key")  # as gensim's have
    is_for_words = are_vectors or isinstance(given, WordModel | DensityScorer | VectorScorer)
    if is_for_words and judgements.are_sentences:
        raise QvizError(
            f"This model compares words, and {judgements.name} has sentences; give qviz.Meanings()."
        )
    if are_vectors:
        vectors = WordVectors.of(given)
        return _FunctionScorer("cosine", lambda first, second: vectors[first] @ vectors[second])
    if isinstance(given, WordModel):
        return DensityScorer(given)
    if not hasattr(given, "similarities"):
        raise QvizError(
            f"A {type(given).__name__} cannot score pairs; give a function of two words, a model, "
            "or make_scorer(name, corpus)."
        )
    return given


class _FunctionScorer(NamedTuple):
    name: str
    function: Callable[[str, str], Any]

    def similarities(
        self, pairs: Sequence[tuple[str, str]], progress: Progress | None = None
    ) -> np.ndarray:
        scores = np.full(len(pairs), np.nan)
        for index, pair in enumerate(pairs):
            try:
                value = self.function(*pair)
            except (QvizError, KeyError):  # gensim and dictionaries raise the second
                pass
            else:
                scores[index] = _real(value, pair)
            if progress:
                progress(index + 1, len(pairs))
        return scores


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


def as_judgements(pairs: Pairs) -> Judgements:
    if isinstance(pairs, Judgements):
        return pairs
    if isinstance(pairs, str | os.PathLike):
        judgements = read_pairs(pairs)
        for note in judgements.notes:
            warnings.warn(note, stacklevel=4)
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
