"""Cuts a large file into pieces that can be read separately, and finds its documents."""

import io
import itertools
import json
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import IO, NamedTuple

import numpy as np

from qviz.corpus.formats.conllu import Mark, divide, own_columns, with_usual_columns
from qviz.corpus.formats.files import is_conllu, is_json_lines, require_prose
from qviz.corpus.languages import code_of
from qviz.corpus.segment import split_documents
from qviz.corpus.store import Corpus
from qviz.errors import QvizError

CONLLU_CHARACTERS = 1_000_000
TEXT_CHARACTERS = 50_000  # about a second of parsing
MAX_RECORD_CHARACTERS = 100_000_000

_BLANK_LINE = r"\n[^\S\n]*\n"
# Where to cut, best first. A piece starts with the match, so it shows if a document starts too.
_CONLLU_CUTS = (_BLANK_LINE + r"(?=#|1[-\s])", _BLANK_LINE, r"\n(?=1\s)", r"\n")
_SENTENCE_CUTS = (r"(?<=[a-z]{4}[.!?])\s(?=[A-Z])", r"(?<=[.!?])\s", r"\n", r"\s")
_NOTES_SHOWN = 5


class Piece(NamedTuple):
    """A stretch of a file that can be read without the rest."""

    text: str
    unit: str  # what makes a document: "conllu" marks, a "paragraph", a "line" or a "record"
    name: str  # of its file
    line: int
    opens: bool  # whether it is the start of its file or record
    title: str = ""


class Outline(NamedTuple):
    """A summary of a piece that has been read, with all that `set_documents` needs."""

    name: str
    opens: bool
    sentence_count: int
    marks: list[Mark]


def pieces_of(stream: IO[str], name: str, *, line_documents: bool = False) -> Iterator[Piece]:
    """Cut a stream of CoNLL-U, JSON Lines or plain text into pieces."""
    start = stream.read(10_000)
    stream.seek(0)
    if is_conllu(start, name):
        columns = own_columns(start, name)
        for piece in _cut(stream, "conllu", name):
            if columns:
                text = with_usual_columns(piece.text, columns, name, piece.line)
                piece = piece._replace(text=text)
            yield piece
    elif is_json_lines(start, name):
        for line, text, title in _records(stream, name):
            for piece in _cut(io.StringIO(text, newline=None), "record", name):
                yield piece._replace(line=line, title=title)
    else:
        require_prose(start, name)
        yield from _cut(stream, "line" if line_documents else "paragraph", name)


def _cut(stream: IO[str], unit: str, name: str) -> Iterator[Piece]:
    size = CONLLU_CHARACTERS if unit == "conllu" else TEXT_CHARACTERS
    between = r"\n" if unit == "line" else _BLANK_LINE
    cuts = _CONLLU_CUTS if unit == "conllu" else (between, *_SENTENCE_CUTS)
    text, line, opens = "", 1, True
    while text := text + stream.read(2 * size - len(text)):
        end = len(text)
        if end == 2 * size:
            found = (re.compile(cut).search(text, size) for cut in cuts)
            end = next((match.start() for match in found if match), end)
            end = len(text[:end].rstrip()) or end  # a blank line is never cut in two
        piece, text = text[:end], text[end:]
        if not piece.isspace():
            yield Piece(piece, unit, name, line, opens)
            opens = False
        line += piece.count("\n")


def _records(stream: IO[str], name: str) -> Iterator[tuple[int, str, str]]:
    """The line number, text and title of each record of JSON Lines."""
    for number, line in enumerate(iter(lambda: stream.readline(MAX_RECORD_CHARACTERS), ""), 1):
        place = f"{name}, line {number}"
        if len(line) == MAX_RECORD_CHARACTERS:
            raise QvizError(f"{place}: This line has over {len(line):,} characters; divide it.")
        # Files that were joined end to end keep their byte order marks.
        if not (line := line.lstrip("\ufeff").strip()):
            continue
        try:
            record = json.loads(line, strict=False)
        except (ValueError, RecursionError):
            record = None
        if not isinstance(record, dict):
            raise QvizError(
                f"{place}: This is not a whole JSON object; "
                'put one on each line, such as {"text": "Dogs bark."}.'
            )
        record = {key.strip().lower(): value for key, value in record.items()} | record
        if "text" not in record or not isinstance(record["text"], str | None):
            raise QvizError(
                f"{place}: This record has no “text” field that holds a string; "
                "put the document's words in one."
            )
        title = str(record.get("title") or record.get("id") or "")
        # JSON can spell half a character, which could then never be shown.
        title = title.encode(errors="replace").decode()
        yield number, record["text"] or "", " ".join(title.split())


def sentences_of(piece: Piece, language: str) -> tuple[list[str], list[Mark]]:
    """The sentences of a piece of raw text, and where its documents start."""
    documents = split_documents(piece.text, line_documents=piece.unit == "line", language=language)
    starts = [0, *itertools.accumulate(map(len, documents[:-1]))]
    if piece.unit == "record":
        starts = [0] * piece.opens
    elif not (piece.opens or re.match(r"\n" if piece.unit == "line" else _BLANK_LINE, piece.text)):
        starts = starts[1:]
    texts = [text for document in documents for text in document]
    marks = [Mark(start, "newdoc", piece.title) for start in starts]
    return texts, [Mark(0, "language", language), *marks]


def set_documents(corpus: Corpus, outlines: Iterable[Outline]) -> None:
    """Divide the sentences of all the pieces, end to end, into documents.

    If all the files state one language, or were parsed in it, the corpus takes it.
    """
    files: list[list[Outline]] = []
    for outline in outlines:
        if outline.opens:
            files.append([])
        files[-1].append(outline)
    titles: dict[int, str] = {}
    notes: list[str] = []
    languages: set[str | None] = set()
    first = 0
    for file in files:
        marks, count = [], 0
        for outline in file:
            marks += [Mark(count + sentence, key, value) for sentence, key, value in outline.marks]
            count += outline.sentence_count
        if count:
            found = divide(marks, count, file[0].name, notes)
            titles |= {first + start: title for start, title in found.items()}
            languages |= {value for _, key, value in marks if key == "language"} or {None}
        first += count
    corpus.document_starts, corpus.titles = np.array([*titles, first]), list(titles.values())
    if len(notes) > _NOTES_SHOWN + 1:
        notes[_NOTES_SHOWN:] = [f"{len(notes) - _NOTES_SHOWN:,} more files were divided so."]
    corpus.notes = tuple(notes)
    if len(languages) == 1:
        with suppress(QvizError):  # not stated, or not in a way that we know
            corpus.language = code_of(languages.pop())
