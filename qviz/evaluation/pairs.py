"""Rated pairs of words or of sentences, from files as people have them."""

import os
import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, replace
from importlib.util import find_spec
from pathlib import Path

import numpy as np

from qviz.corpus.formats.files import as_path, decode, read_text
from qviz.corpus.segment import checked_text
from qviz.errors import QvizError
from qviz.evaluation.columns import Columns, find_columns, is_sentence
from qviz.evaluation.table import Line, number, read_table
from qviz.support.checks import keywords_checked

SPLITS = ("all", "dev", "test")
DEV_SHARE = 0.7

# The sets that gensim ships. Finkelstein et al. (2002); Hill, Reichart & Korhonen (2015).
NAMED = {"WordSim353": "wordsim353.tsv", "SimLex-999": "simlex999.txt"}

_TAGGED = re.compile(r".+-[nvja]", re.IGNORECASE)  # MEN's lemma form: sun-n


@dataclass(frozen=True, eq=False)
class Judgements:
    name: str
    pairs: tuple[tuple[str, str], ...]  # words in lower case, or sentences as written
    scores: np.ndarray
    notes: tuple[str, ...] = ()  # choices made in reading, for the user to see
    are_sentences: bool = False

    @classmethod
    def of(cls, name: str, rows: Iterable[tuple[str, str, float]]) -> "Judgements":
        """From (first, second, score). They are sentences if most of them look so."""
        rows = list(rows)
        texts = [" ".join(unicodedata.normalize("NFC", t).split()) for row in rows for t in row[:2]]
        are_sentences = 2 * sum(map(is_sentence, texts)) > len(texts)
        if not are_sentences:
            is_tagged = all(map(_TAGGED.fullmatch, texts))
            texts = [(text[:-2] if is_tagged else text).lower() for text in texts]
        pairs = tuple(zip(texts[::2], texts[1::2], strict=True))
        scores = np.asarray_chkfinite([float(score) for _, _, score in rows])
        return cls(name, pairs, scores, are_sentences=are_sentences)

    def __len__(self) -> int:
        return len(self.pairs)

    def select(self, indices: np.ndarray) -> "Judgements":
        pairs = tuple(self.pairs[index] for index in indices.tolist())
        return replace(self, pairs=pairs, scores=self.scores[indices])

    def sample(self, most: int | None, seed: int = 0) -> "Judgements":
        """At most so many of the pairs, drawn at random."""
        return self.select(np.sort(np.random.RandomState(seed).permutation(len(self))[:most]))

    def split(self, which: str, seed: int = 0) -> "Judgements":
        """The "dev" 70%, the "test" 30%, or "all"."""
        return self.select(split_indices(len(self), which, seed))


def split_indices(count: int, which: str, seed: int = 0) -> np.ndarray:
    if which not in SPLITS:
        raise QvizError(f"There is no split “{which}”; use {', '.join(SPLITS)}.")
    if not 0 <= seed < 2**32:
        raise QvizError(f"The seed is {seed}; give a whole number from 0 to {2**32 - 1}.")
    # Unlike default_rng, RandomState promises the same numbers in every version of NumPy.
    order, cut = np.random.RandomState(seed).permutation(count), round(DEV_SHARE * count)
    return np.sort({"all": order, "dev": order[:cut], "test": order[cut:]}[which])


def named_sets() -> list[str]:
    """The names that `read_pairs` can open: none without gensim."""
    return list(NAMED) if find_spec("gensim") else []


@keywords_checked
def read_pairs(source: str | os.PathLike[str]) -> Judgements:
    """A pair file, a folder of them (as the Nelson norms are published), or a set by name."""
    path = as_path(source)
    if path.is_dir():
        files = [f for f in sorted(path.iterdir()) if f.is_file() and not f.name.startswith(".")]
        if not files:
            raise QvizError(f"The folder {path} has no files; name a file of rated pairs.")
        return _joined([parse_pairs(read_text(f), f.name) for f in files], path.resolve().name)
    typed = re.sub(r"[-_ ]|353|999", "", str(source).lower())
    for name, file in NAMED.items():
        if typed == re.sub(r"[-\d]", "", name.lower()) and not path.exists():
            if not (spec := find_spec("gensim")) or not spec.origin:
                raise QvizError(
                    f"{name} comes with gensim, which is not installed; "
                    "run pip install gensim, or name a file of word pairs."
                )
            return parse_pairs(read_text(Path(spec.origin).parent / "test/test_data" / file), name)
    return parse_pairs(read_text(path), path.name)


def _joined(parts: list[Judgements], name: str) -> Judgements:
    if len({part.are_sentences for part in parts}) > 1:
        raise QvizError(f"{name} has pairs of words and pairs of sentences; name one of its files.")
    return Judgements(
        name,
        tuple(pair for part in parts for pair in part.pairs),
        np.concatenate([part.scores for part in parts]),
        tuple(note for part in parts for note in part.notes),
        parts[0].are_sentences,
    )


@keywords_checked
def parse_pairs(contents: bytes | str, name: str) -> Judgements:
    """Read what a file called `name` holds: on each line, two words or sentences and a score."""
    text = decode(contents, name) if isinstance(contents, bytes) else checked_text(contents)
    lines, separator = read_table(text)
    columns, body = find_columns(lines, separator, name)
    rows = (_row(line, columns, separator, name) for line in body)
    return replace(Judgements.of(name, rows), notes=columns.notes)


def _row(line: Line, columns: Columns, separator: str, name: str) -> tuple[str, str, float]:
    cells, where = line.cells, f"Line {line.number} of {name}"
    first, second, cell = (cells[at] if at < len(cells) else "" for at in columns[:3])
    is_long = any(cells[columns.width :]) and separator != "\t"
    if is_long and columns.are_sentences:
        raise QvizError(
            f"{where} has too many columns; put a sentence that has “{separator}” in quotation marks."
        )
    if not columns.are_sentences and any(
        c[:1] == '"' and c.count('"') == 1 for c in (first, second)
    ):
        raise QvizError(f"{where} opens a quotation mark that is not closed; remove it.")
    if not first or not second or (score := number(cell)) is None:
        cause = f"has “{cell[:20]}” for a score" if first and second and cell else None
        raise QvizError(
            f"{where} {cause or 'lacks one of its pair, or its score'}; complete the line, or remove it."
        )
    rest = ",".join(cells[columns.score :]).rstrip(",")
    if separator == "," and len(cells) > columns.titled and re.fullmatch(r"-?\d+,\d+", rest):
        raise QvizError(
            f"{where} has commas both between columns and in the score {rest}; "
            "use a decimal point, or give each column a title."
        )
    return first, second, score
