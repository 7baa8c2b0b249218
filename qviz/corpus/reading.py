"""The ways in: typed text, a file's bytes, and paths."""

import io
import itertools
import os
from collections.abc import Iterable, Iterator
from pathlib import Path

from qviz.corpus.building.joining import join
from qviz.corpus.formats import archive
from qviz.corpus.formats.conllu import Part, read_part
from qviz.corpus.formats.files import corpus_files, decode, is_conllu, is_json_lines, read_text
from qviz.corpus.formats.pieces import Outline, Piece, pieces_of, sentences_of, set_documents
from qviz.corpus.parser import check_lengths, parse_sentences
from qviz.corpus.segment import split_documents
from qviz.corpus.sentence import Sentence
from qviz.corpus.store import Corpus, Document
from qviz.errors import QvizError
from qviz.progress import Progress

__all__ = [
    "decode",
    "from_conllu",
    "parse",
    "parse_in_batches",
    "read",
    "read_contents",
]

_BATCH = 64


def parse(text: str, *, line_documents: bool = False) -> Corpus:
    """Parse typed text. A blank line starts a document, or every line with `line_documents`."""
    documents = split_documents(text, line_documents=line_documents)
    sentences = parse_in_batches([text for document in documents for text in document], None)
    return Corpus.of(Document(list(itertools.islice(sentences, len(d)))) for d in documents)


def read(path: str | os.PathLike[str]) -> Corpus:
    """Open a file that `qviz build` wrote. Or read text, JSON Lines or CoNLL-U, plain or
    compressed, from a file or all such files below a folder.
    """
    path = Path(path).expanduser()
    if archive.is_archive(path):
        return archive.load(path)
    files = corpus_files(path)
    return _corpus(part for file in files for part in _parts(read_text(file), file.name))


def from_conllu(text: str) -> Corpus:
    """Read CoNLL-U from a string."""
    return read_contents(text, "text.conllu")


def read_contents(
    text: str, name: str, *, line_documents: bool = False, progress: Progress | None = None
) -> Corpus:
    """Read what a file called `name` holds."""
    return _corpus(_parts(text, name, line_documents, progress))


def parse_in_batches(texts: list[str], progress: Progress | None) -> Iterator[Sentence]:
    check_lengths(texts)
    for start in range(0, len(texts), _BATCH):
        if progress:
            progress(start, len(texts))
        yield from parse_sentences(texts[start : start + _BATCH])
    if progress:
        progress(len(texts), len(texts))


def _parts(
    text: str, name: str, line_documents: bool = False, progress: Progress | None = None
) -> Iterator[tuple[Piece, Part]]:
    # Unlike StringIO, this does not take four bytes for every character.
    stream = io.TextIOWrapper(io.BytesIO(text.encode(errors="replace")), "utf-8")
    pieces: Iterable[Piece] = pieces_of(stream, name)
    if is_conllu(text, name):
        parts = [(piece, read_part(piece.text, name, piece.line)) for piece in pieces]
    else:
        if not is_json_lines(text, name):
            pieces = [Piece(text, "line" if line_documents else "paragraph", name, 1, True)]
        split = [(piece, *sentences_of(piece)) for piece in pieces]
        parsed = parse_in_batches([text for _, texts, _ in split for text in texts], progress)
        parts = [
            (piece, Part.of(list(itertools.islice(parsed, len(texts))), marks))
            for piece, texts, marks in split
        ]
    if not any(part.corpus for _, part in parts):
        raise QvizError(f"{name} holds no sentences; choose a file that has some.")
    return iter(parts)


def _corpus(parts: Iterable[tuple[Piece, Part]]) -> Corpus:
    outlines = []

    def corpora() -> Iterator[Corpus]:
        for piece, part in parts:
            outlines.append(Outline(piece.name, piece.opens, part.sentence_count, part.marks))
            if part.corpus:
                yield part.corpus

    corpus = join(corpora())
    set_documents(corpus, outlines)
    return corpus
