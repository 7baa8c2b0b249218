"""A delimited text file as lines of cells, whichever separator it was saved with."""

import csv
import math
import re
import unicodedata
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from qviz.errors import QvizError

_SEPARATORS = "\t;,| "
_LINES_TRIED = 200
_NUMBER = re.compile(r"[+-]?(\d+[.,]?\d*|[.,]\d+)(e[+-]?\d+)?", re.IGNORECASE)
# Comments, Excel's hint, and the HTML around the Nelson norms.
_NOT_DATA = re.compile(r'"?(#|sep=.\W*$|(</?\w+>\s*)+$)')
_QUOTED_CELL = re.compile(r'(?:^|(?<=[\t;,| ]))"(?:[^"]|"")*+"(?=[\t;,| ]|$)')
_OPEN_QUOTE = re.compile(r'(?:^|[\t;,| ])"(?:[^"]|"")*+$')
_LINES_IN_A_CELL = 20


class Line(NamedTuple):
    number: int  # counted from 1
    cells: list[str]


def number(cell: str) -> float | None:
    """The cell's value, written with a decimal point or comma; None if it is no number.

    >>> number("7,35"), number(".386"), number("nan")
    (7.35, 0.386, None)
    """
    cell = unicodedata.normalize("NFKC", cell).replace("−", "-")
    value = float(cell.replace(",", ".")) if _NUMBER.fullmatch(cell) else math.inf
    return value if math.isfinite(value) else None


def is_record(cells: list[str]) -> bool:
    """Whether these could be two words and a score."""
    numbers = sum(number(cell) is not None for cell in cells)
    return numbers >= 1 and sum(map(bool, cells)) - numbers >= 2


def read_table(text: str, name: str) -> tuple[list[Line], str]:
    """The lines that hold anything, and the separator that makes most of them records."""
    lines = [
        (index, line)
        for index, line in _rows(text, name)
        if line.strip(_SEPARATORS + '"\x1a\xa0') and not _NOT_DATA.match(line.lstrip())
    ]

    def cells(index: int, line: str, separator: str) -> list[str]:
        line = " ".join(line.split()) if separator == " " else line
        try:
            found = next(csv.reader([line], delimiter=separator, skipinitialspace=True))
        except csv.Error:
            raise QvizError(f"Line {index} of {name} is not a row of a table; remove it.") from None
        return [cell.strip() for cell in found]

    separator = max(
        _SEPARATORS,
        key=lambda each: sum(is_record(cells(*line, each)) for line in lines[:_LINES_TRIED]),
    )
    return [Line(index, cells(index, line, separator)) for index, line in lines], separator


def _rows(text: str, name: str) -> Iterator[tuple[int, str]]:
    """Numbered lines. A line break inside a quoted cell is a space."""
    lines = enumerate(re.split(r"\r*\n|\r", text.replace("\ufeff", "")), 1)
    for index, line in lines:
        if '"' in line and line[0] != "#" and _OPEN_QUOTE.search(_QUOTED_CELL.sub("", line)):
            for _, rest in islice(lines, _LINES_IN_A_CELL):
                line += f" {rest}"
                if '"' not in _QUOTED_CELL.sub("", line):
                    break
            else:
                raise QvizError(
                    f"Line {index} of {name} opens a quotation mark that is not closed; remove it."
                )
        yield index, line
