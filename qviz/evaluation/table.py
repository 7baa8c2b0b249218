"""Finds the pairs and their scores in a delimited text file. docs/formats.md states the rules."""

import csv
import math
import re
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from qviz.corpus.sentence import PARTS_OF_SPEECH, word_set

LINES_TRIED = 200  # the separator and the columns are chosen from this many lines
NO_SCORE = re.compile(r"\W*|#?n/?a|nan|null|none", re.IGNORECASE)

_MOST_LINES_IN_A_ROW = 20
_NUMBER = re.compile(r"([+-]?(?:\d+(?:[.,]\d*)?|[.,]\d+)(?:e[+-]?\d+)?) ?%?", re.IGNORECASE)
_GAP_IN_A_TITLE = re.compile(r"(?<=\bword) (?=[12] \D)| (?=\(mean\))", re.IGNORECASE)
# An empty cell, Excel's hint, the HTML around the Nelson norms, or a unit in brackets.
_NOT_DATA = re.compile(r"\x1a?|sep=.?|(</?\w+> ?)+|\(\S*\)|\[\S*\]")

_ITEM = "(word|sentence|w|s|sent|term|lemma|concept|item|text|string|phrase|token|noun|verb)"
# The titles of the first and the second of a pair, the surest first.
_PAIR_TITLES = [
    ("(word|sentence) (1|a)", "(word|sentence) (2|b)"),
    (f"{_ITEM} (1|a|one)|(1|first|left) {_ITEM}", f"{_ITEM} (2|b|two)|(2|second|right) {_ITEM}"),
    ("cue|prime|stimulus|source", "target|response|associate"),
    ("first|left|premise|hyponym", "second|right|hypothesis|hypernym"),
]
_MEANS = word_set("mean avg average gold fsg simlex")
_RATINGS = _MEANS | word_set(
    "score scores sim similarity related relatedness rating ratings human judgement judgment quality"
)
_OTHER_NUMBERS = word_set("sd std stdev stddev deviation var variance se error ci count rank rt")
_LABELS = word_set("id idx index unnamed trial pos relation genre year")
_TAGS = {*PARTS_OF_SPEECH, *"NVAJR", "NN", "VB", "JJ", "ADJECTIVE", "ADVERB"}


class Line(NamedTuple):
    number: int  # counted from 1
    cells: list[str]

    def cell(self, at: int) -> str:
        return self.cells[at] if at < len(self.cells) else ""

    @property
    def is_comment(self) -> bool:
        """It starts with #, and is not a pair of sentences that starts with a hashtag."""
        return self.cells[0].startswith("#") and not (
            self.cells[0][1:2].isalnum() and sum(map(is_sentence, self.cells)) + self.is_record >= 2
        )

    @property
    def texts(self) -> int:
        return sum(number(cell) is None for cell in self.cells if cell)

    @property
    def is_record(self) -> bool:
        """Whether it could hold a pair and its score."""
        return 2 <= self.texts < sum(map(bool, self.cells))


def is_sentence(text: str) -> bool:
    """Three words or more, or two and a full stop: not "ice cream", but "Dogs bark."."""
    return text.count(" ") + text.endswith((".", "?", "!")) >= 2 or text.endswith("。")


@lru_cache(maxsize=4096)
def number(cell: str) -> float | None:
    """The cell's value, written with a decimal point or comma; None if it is no number.

    >>> number("7,35"), number(".386"), number("80%"), number("nan")
    (7.35, 0.386, 80.0, None)
    """
    match = _NUMBER.fullmatch(unicodedata.normalize("NFKC", cell).replace("−", "-"))
    value = float(match[1].replace(",", ".")) if match else math.inf
    return value if math.isfinite(value) else None


def read_table(text: str) -> tuple[list[Line], str]:
    """The lines that hold anything, and the separator that divides them best."""
    lines = re.split(r"\r*\n|\r", text.replace("\ufeff", ""))

    def fit(separator: str) -> tuple[bool, bool]:
        tried = [*islice((x for x in _rows(lines, separator) if not x.is_comment), LINES_TRIED)]
        records = sum(line.is_record for line in tried)
        if separator == " ":  # it divides any sentence, so it must make a pair of most lines
            return 2 * records >= len(tried), False
        divides = 2 * sum(line.texts >= 2 for line in tried) >= len(tried)
        return (divides and records > 0) or 5 * records > len(tried), divides

    separator = max((each for each in "\t;|, " if each in text), key=fit, default=",")
    return list(_rows(lines, separator)), separator


def _rows(lines: list[str], separator: str) -> Iterator[Line]:
    at = 0
    while at < len(lines):
        line = (
            _GAP_IN_A_TITLE.sub("", " ".join(lines[at].split())) if separator == " " else lines[at]
        )
        cells, length = line.split(separator), 1
        if '"' in line:
            cells, length = _quoted([line, *lines[at + 1 : at + _MOST_LINES_IN_A_ROW]], separator)
        cells = [*map(str.strip, cells)]
        if not all(map(_NOT_DATA.fullmatch, cells)):
            yield Line(at + 1, cells)
        at += length


def _quoted(lines: list[str], separator: str) -> tuple[list[str], int]:
    """The first row's cells, and the number of lines that it takes. The STS sets leave quotation
    marks unmatched, so a mark that would swallow a tab or a whole rated line is taken as text.
    """
    plain = [re.sub(r'^"([^"]*)"$', r"\1", cell.strip()) for cell in lines[0].split(separator)]
    ended = (line.rstrip(" ") + "\n" for line in lines)
    reader = csv.reader(ended, delimiter=separator, skipinitialspace=True, strict=True)
    with suppress(csv.Error):
        cells = next(reader)
        if "\t" not in "".join(cells) and (reader.line_num == 1 or not Line(0, plain).is_record):
            return cells, reader.line_num
    return plain, 1


def _title(cell: str) -> str:
    """The words of a title: "meanRating_2" gives "mean rating 2"."""
    cell = re.sub(r"(?i)simlex\W?(999)?", "simlex ", cell)
    return " ".join(re.findall(r"[A-Z]?[^\W\d_A-Z]+|[A-Z]+|\d+", cell)).lower()


def _titled_pair(header: list[str]) -> list[int]:
    """The two columns that these titles name as the pair, or none."""
    for patterns in _PAIR_TITLES:
        found = [
            [at for at, x in enumerate(header) if re.fullmatch(p, _title(x))] for p in patterns
        ]
        if all(found):
            return [each[0] for each in found]
    return []


def _score_rank(cell: str, at: int, is_numeric: bool) -> int:
    """From the title "score" (4), through "mean", "rating" and "rating1", down to "score_sd" (-1)."""
    words = set(_title(cell).split())
    ratings = _RATINGS | {"label"} if is_numeric else _RATINGS
    # "Rating (n=20)" and "Rating (min 0, max 10)" are ratings, but "n_ratings" is not.
    if words & _OTHER_NUMBERS or (words & {"n", "min", "max"} and not re.search(r"\d", cell)):
        return -1
    if not words & ratings or "id" in words or (not is_numeric and (at < 2 or is_sentence(cell))):
        return 0  # as "gold" in the faulty pair "gold,silver,high"
    return 1 if words - ratings else 4 if words == {"score"} else 3 if words & _MEANS else 2


def find_header(lines: list[Line], separator: str) -> tuple[Line, bool]:
    """The header (an empty line if there is none), and whether any of its titles is a known one."""
    record = next((x for x in lines if x.is_record and not x.is_comment), Line(LINES_TRIED, []))
    found = []
    for line in (line for line in lines[:LINES_TRIED] if line.number <= record.number):
        cells = line.cells[1:] if line.cells[0] == "#" and separator == " " else line.cells
        pair, is_wide = _titled_pair(cells), line.texts >= 3 and not cells[0].startswith("# ")
        if pair and len(cells) < len(record.cells) and number(record.cell(min(pair))) is not None:
            cells = ["", *cells]  # R gives its row numbers no title
        has_score = is_wide and any(
            _score_rank(cell, at, number(record.cell(at)) is not None) > 0
            for at, cell in enumerate(cells)
        )
        is_unrated = any(x.endswith(".") or (x and NO_SCORE.fullmatch(x)) for x in cells)
        could_be = pair or has_score or (is_wide and not is_unrated and not line.is_comment)
        # WordSim353 has its raters' numbers for titles, but "cue,target,7" is a pair.
        if (pair and has_score) if line.is_record else could_be:
            found.append((bool(pair), has_score, Line(line.number, cells)))
    has_pair, has_score, header = max(
        found, key=lambda x: x[:2], default=(False, False, Line(0, []))
    )
    return header, has_pair or has_score


def choose_columns(header: Line, rows: list[Line]) -> tuple[list[int], bool]:
    """The columns of the pair and of its score (fewer if it lacks any), and whether others fit too."""
    places = range(max(len(line.cells) for line in [header, *rows]))
    cells = [[x for row in rows if not NO_SCORE.fullmatch(x := row.cell(at))] for at in places]
    words = [set(_title(header.cell(at)).split()) for at in places]
    numeric = [2 * sum(number(x) is not None for x in each) >= max(len(each), 1) for each in cells]
    rank = [_score_rank(header.cell(at), at, numeric[at]) for at in places]
    usable = [at for at in places if rank[at] > 0 or not words[at] & _LABELS]

    def fit(at: int) -> tuple[bool, ...]:
        are_tags = {*map(str.upper, cells[at])} <= _TAGS
        is_titled = any(re.fullmatch(_ITEM, word) for word in words[at])
        return not are_tags, is_titled, 2 * sum(map(is_sentence, cells[at])) > len(cells[at])

    pair, is_open = _titled_pair(header.cells), False
    if not pair:
        texts = [at for at in usable if 2 * len(cells[at]) >= len(rows) and not numeric[at]]
        texts.sort(key=fit, reverse=True)
        pair, is_open = sorted(texts[:2]), len(texts) > 2 and fit(texts[1]) == fit(texts[2])
    others = [at for at in usable if at not in pair and words[at] != {"item"}]
    scores = [at for at in others if rank[at] > 0 or (numeric[at] and at > min(pair, default=0))]
    if scores := sorted(scores, key=lambda at: (rank[at], numeric[at]), reverse=True):
        best = scores[0]  # a vague title, such as "model_score", is not enough to be sure
        rivals = [
            at for at in scores[1:] if rank[at] == rank[best] or (rank[best], rank[at]) == (1, 0)
        ]
        return [*pair, best], is_open or any(numeric[at] for at in rivals)
    # Whole numbers before the pair are mostly row numbers, years or IDs. A short scale repeats.
    numbers = [at for at in reversed(others) if numeric[at]]
    scores = [at for at in numbers if re.search(r"[.,]\d", " ".join(cells[at]))]
    if not scores and len(numbers) == 1 and not any(words[at] for at in {*others} - {*numbers}):
        values = [number(cell) or 0 for cell in cells[numbers[0]]]
        counts_rows = values == sorted(set(values)) or len(set(values)) == len(values) > 11
        scores = [] if counts_rows else numbers
    return [*pair, *scores[:1]], is_open or len(scores) > 1
