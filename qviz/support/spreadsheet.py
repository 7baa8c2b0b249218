"""Writes CSV files whose text a spreadsheet will not turn into formulas, numbers or dates."""

import csv
import io
import re
import unicodedata
from collections.abc import Sequence

_CONSTANT = re.compile(r"true|false|#[\w/]+[!?]|#n/a")
# The letters that a spreadsheet accepts in a number, a time or a date.
_WITHIN_A_NUMBER = re.compile(
    r"[etz]|[ap]m?|jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?"
    r"|(sept?|nov|dec)(ember)?|oct(ober)?"
)


def _is_misread(text: str) -> bool:
    text = unicodedata.normalize("NFKC", text).strip().lower()
    if text.startswith(("=", "+", "-", "@")) or _CONSTANT.fullmatch(text):
        return True
    is_numeric = all(map(_WITHIN_A_NUMBER.fullmatch, re.findall(r"[^\W\d_]+", text)))
    return is_numeric and any(map(str.isdigit, text))


def spreadsheet(headings: Sequence[str], rows: Sequence[Sequence[str | float]]) -> bytes:
    """A table as CSV. Text that a spreadsheet would misread gets an apostrophe in front."""

    def cell(value: str | float) -> str | float:
        if isinstance(value, str):
            return f"'{value}" if _is_misread(value) else value
        return int(value) if isinstance(value, int) else float(value)

    file = io.StringIO()
    csv.writer(file).writerows(map(cell, row) for row in (headings, *rows))
    return file.getvalue().encode("utf-8-sig")  # without the mark, Excel misreads accents
