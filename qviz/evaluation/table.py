"""A delimited text file as lines of cells, whichever separator it was saved with."""

import math
import re
import unicodedata
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

_SEPARATORS = "\t;,| "
_LINES_TRIED = 200
_NUMBER = re.compile(r"[+-]?(\d+[.,]?\d*|[.,]\d+)(e[+-]?\d+)?", re.IGNORECASE)
# Excel's hint, and the HTML around the Nelson norms.
_NOT_DATA = re.compile(r'\s*"?(sep=.\W*|(</?\w+>\s*)+)$')


class Line(NamedTuple):
    number: int  # counted from 1
    cells: list[str]

    @property
    def is_comment(self) -> bool:
        return self.cells[0].startswith(("#", '"#'))


def number(cell: str) -> float | None:
    """The cell's value, written with a decimal point or comma; None if it is no number.

    >>> number("7,35"), number(".386"), number("nan")
    (7.35, 0.386, None)
    """
    cell = unicodedata.normalize("NFKC", cell).replace("−", "-")
    value = float(cell.replace(",", ".")) if _NUMBER.fullmatch(cell) else math.inf
    return value if math.isfinite(value) else None


def is_record(cells: list[str]) -> bool:
    """Whether these could be a pair and its score."""
    numbers = sum(number(cell) is not None for cell in cells)
    return numbers >= 1 and sum(map(bool, cells)) - numbers >= 2


def read_table(text: str) -> tuple[list[Line], str]:
    """The lines that hold anything, and the first separator that makes records of most."""
    text = re.sub(r"\r*\n|\r", "\n", text.replace("\ufeff", ""))

    def records(separator: str) -> int:
        lines = (line for line in _lines(text, separator) if not line.is_comment)
        return sum(is_record(line.cells) for line in islice(lines, _LINES_TRIED))

    counts = {separator: records(separator) for separator in _SEPARATORS}
    separator = next(each for each in counts if 2 * counts[each] >= max(counts.values()))
    return list(_lines(text, separator)), separator


def _lines(text: str, separator: str) -> Iterator[Line]:
    """Quotation marks count only around a whole cell. The STS sets leave others unmatched, which
    the csv module would follow into the next cells and lines.
    """
    stop = " \t" if separator == " " else separator
    gap = "[ \t]+" if separator == " " else re.escape(separator)
    on_one_line = '(?:[^"\t\n]|"")*+'
    on_several = f'(?:[^"{"" if separator == "," else stop}]|"")*+'
    cell = f' *(?:"({on_one_line}|{on_several})" *?(?=[{stop}\n]|$)|([^{stop}\n]*))'
    cells, number = re.compile(gap + cell), 1
    for match in re.finditer(f"(?:#.*|{cell}(?:{gap}{cell})*+)(?:\n|$)", text):
        row = match[0].rstrip("\n").lstrip(stop if separator == " " else "")
        if row.strip(_SEPARATORS + '"\x1a\xa0') and not _NOT_DATA.match(row):
            if '"' in row:
                found = [
                    quoted.replace('""', '"') or bare
                    for quoted, bare in cells.findall(separator + row)
                ]
            else:
                found = row.split(separator.strip(" ") or None)
            yield Line(number, [" ".join(each.split()) for each in found])
        number += match[0].count("\n")
