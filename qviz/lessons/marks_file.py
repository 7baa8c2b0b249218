"""The file of marks. It has a checksum, by which qviz knows one that a lecturer has written in."""

import hashlib
from collections.abc import Sequence
from typing import BinaryIO

from qviz.support.spreadsheet import spreadsheet

_START = "\ufefffile,name,challenges solved,".encode()
_SEAL = b",qviz checksum "


def sealed(headings: Sequence[str], rows: Sequence[Sequence[str | int]]) -> bytes:
    """The table as CSV, with one more column, which is empty: its heading is the checksum."""
    head = spreadsheet(headings, [])
    body = spreadsheet(headings, [[*row, ""] for row in rows]).removeprefix(head)
    return _with_seal(head.removesuffix(b"\r\n"), body)


def is_marks(start: bytes) -> bool:
    return start.startswith(_START)


def is_unedited(file: BinaryIO) -> bool:
    found = file.read()
    head, _, rest = found.partition(_SEAL)
    return found == _with_seal(head, rest.partition(b"\r\n")[2])


def _with_seal(head: bytes, body: bytes) -> bytes:
    return head + _SEAL + hashlib.sha256(head + body).hexdigest()[:8].encode() + b"\r\n" + body
