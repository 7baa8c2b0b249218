"""A delimited text file as lines of cells, whichever separator it was saved with."""

import csv
import math
import re
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

LINES_TRIED = 500
_MOST_LINES_IN_A_ROW = 20
_NUMBER = re.compile(r"([+-]?(?:\d+(?:[.,]\d*)?|[.,]\d+)(?:e[+-]?\d+)?) ?%?", re.IGNORECASE)
_GAP_IN_A_TITLE = re.compile(r"(?<=\bword) (?=[12] \D)| (?=\(mean\))", re.IGNORECASE)
# An empty cell, Excel's hint, the HTML around the Nelson norms, or a unit in brackets.
_NOT_DATA = re.compile(r"\x1a?|sep=.?|(</?\w+> ?)+|\(\S*\)|\[\S*\]")


class Line(NamedTuple):
    number: int  # counted from 1
    cells: list[str]

    def cell(self, at: int) -> str:
        return self.cells[at] if at < len(self.cells) else ""

    @property
    def is_comment(self) -> bool:
        """It starts with #, and is not a pair of sentences that starts with a hashtag."""
        if not re.match(r"#\w", self.cells[0]):
            return self.cells[0].startswith("#")
        sentences = sum(map(is_sentence, self.cells))
        return sentences + self.is_record < 2

    @property
    def texts(self) -> int:
        return sum(bool(cell) and number(cell) is None for cell in self.cells)

    @property
    def is_record(self) -> bool:
        """Whether it could hold a pair and its score."""
        return 2 <= self.texts < sum(map(bool, self.cells))


def is_sentence(text: str) -> bool:
    """Three words or more, or two and a full stop: not "ice cream", but "Dogs bark."."""
    return text.count(" ") + text.endswith((".", "?", "!")) >= 2 or text.endswith("。")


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
    separator = max("\t;|, ", key=lambda each: _fit(_rows(lines, each), each))
    return list(_rows(lines, separator)), separator


def _fit(rows: Iterator[Line], separator: str) -> tuple[bool, bool]:
    """Whether it gives rated pairs, and whether it divides most lines. Many lines may have no
    score. A space divides any sentence, so it must make a rated pair of most lines.
    """
    tried = list(islice((line for line in rows if not line.is_comment), LINES_TRIED))
    records = sum(line.is_record for line in tried)
    divides = 2 * sum(line.texts >= 2 for line in tried) >= len(tried)
    if separator == " ":
        return 2 * records >= len(tried), False
    return (divides and records > 0) or 5 * records > len(tried), divides


def _rows(lines: list[str], separator: str) -> Iterator[Line]:
    at = 0
    while at < len(lines):
        cells, length = _first_row(lines[at : at + _MOST_LINES_IN_A_ROW], separator)
        cells = [" ".join(cell.split()) for cell in cells]
        if not all(map(_NOT_DATA.fullmatch, cells)):
            yield Line(at + 1, cells)
        at += length


def _first_row(lines: list[str], separator: str) -> tuple[list[str], int]:
    """Its cells, and the number of lines that it takes. The STS sets leave quotation marks
    unmatched, so a mark that would swallow a tab or a whole rated line is taken as text.
    """
    if separator == " ":
        lines = [_GAP_IN_A_TITLE.sub("", " ".join(lines[0].split()))]
    plain = lines[0].split(separator)
    ended = (line.rstrip(" ") + "\n" for line in lines)
    reader = csv.reader(ended, delimiter=separator, skipinitialspace=True, strict=True)
    with suppress(csv.Error):
        cells = next(reader)
        if "\t" not in "".join(cells) and (reader.line_num == 1 or not Line(0, plain).is_record):
            return cells, reader.line_num
    return [re.sub(r'^ *"([^"]*)" *$', r"\1", cell) for cell in plain], 1
