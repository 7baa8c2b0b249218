"""Ratings of a verb's sense in a clause: the ML2008 and GS2011 files."""

import os
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np

from qviz.corpus.formats.files import read_text
from qviz.corpus.sentence import Sentence, Token
from qviz.errors import QvizError
from qviz.evaluation import statistics
from qviz.evaluation.statistics import Estimate
from qviz.evaluation.table import number, read_table


class Clause(NamedTuple):
    subject: str
    verb: str
    object: str = ""

    @property
    def words(self) -> tuple[str, ...]:
        return tuple(filter(None, self))

    @property
    def sentence(self) -> Sentence:
        roles = (("NOUN", 2, "nsubj"), ("VERB", 0, "root"), ("NOUN", 2, "dobj"))
        return Sentence(tuple(Token(w, w, *role) for w, role in zip(self, roles, strict=True) if w))


@dataclass(frozen=True, eq=False)
class PhraseJudgements:
    """Each item is a clause, and the same clause with a landmark verb in place of its own."""

    name: str
    items: tuple[tuple[Clause, Clause], ...]
    item_of: np.ndarray  # per rating
    ratings: np.ndarray

    def spearman(self, scores: np.ndarray) -> Estimate:
        """Against every single rating, as both papers do. The interval resamples whole items."""
        return statistics.correlation(self.ratings, scores[self.item_of], self.item_of)

    def difference(self, first: np.ndarray, second: np.ndarray) -> Estimate:
        groups = self.item_of
        return statistics.difference(self.ratings, first[groups], second[groups], groups)


def read_phrases(source: str | os.PathLike[str]) -> PhraseJudgements:
    path = Path(source)
    lines, _ = read_table(read_text(path))
    titles = [cell.lower() for line in lines[:1] for cell in line.cells]
    titles = ["subject" if title == "noun" else title for title in titles]
    if len(lines) < 3 or not {"subject", "verb", "landmark", "input"} <= set(titles):
        raise QvizError(
            f"{path.name} needs ratings under the titles verb, noun (or subject and object), "
            "landmark and input; use ML2008 or GS2011 as published."
        )
    items: dict[tuple[Clause, Clause], int] = {}
    item_of, ratings = [], []
    for index, cells in lines[1:]:
        row = dict(zip(titles, map(str.lower, cells), strict=False))
        if len(row) < len(set(titles)) or (rating := number(row["input"])) is None:
            raise QvizError(f"Line {index} of {path.name} is not complete; mend it, or remove it.")
        clause = Clause(row["subject"], row["verb"], row.get("object", ""))
        item_of.append(
            items.setdefault((clause, clause._replace(verb=row["landmark"])), len(items))
        )
        ratings.append(rating)
    return PhraseJudgements(path.name, tuple(items), np.array(item_of), np.array(ratings))
