"""What benchmarks/experiment measured, for pages to quote when no large corpus is open."""

import json
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import NamedTuple

from qviz.evaluation.statistics import Estimate

FILE = Path(__file__).with_name("results.json")


class Score(NamedTuple):
    whole: Estimate
    test: Estimate
    pairs: int
    scored: int


class TunedPhases(NamedTuple):
    """On the test split, after tuning on dev."""

    clusters: str
    phases: tuple[float, ...]
    tuned: Estimate
    at_zero: Estimate
    added: Estimate
    sampled: bool


@dataclass(frozen=True)
class Recorded:
    corpus: str  # its size, in words
    scores: dict[str, dict[str, Score]]  # by model, then by set: WordSim353, SimLex-999, Nelson
    latent_minus_lsa: dict[str, Estimate]  # on the test splits, by set
    phases: dict[str, dict[str, TunedPhases]]  # by model, then by set


@cache
def recorded() -> Recorded:
    data = json.loads(FILE.read_text("utf-8"), object_hook=_typed)
    return Recorded(**data)


def _typed(fields: dict) -> object:
    if fields.keys() == set(TunedPhases._fields):
        return TunedPhases(**fields)._replace(phases=tuple(fields["phases"]))
    kinds = (kind for kind in (Estimate, Score) if fields.keys() == set(kind._fields))
    return next(kinds, dict)(**fields)
