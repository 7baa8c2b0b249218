"""The public functions that make a corpus: `parse`, `read` and `from_conllu`."""

import io
import itertools
import os
from collections.abc import Callable, Iterable, Iterator

from qviz.corpus.building.joining import join
from qviz.corpus.formats import archive
from qviz.corpus.formats.conllu import Part, read_part
from qviz.corpus.formats.files import (
    as_path,
    corpus_files,
    is_conllu,
    is_json_lines,
    read_text,
    require_prose,
)
from qviz.corpus.formats.pieces import Outline, Piece, pieces_of, sentences_of, set_documents
from qviz.corpus.languages import code_of, require_english
from qviz.corpus.parser import check_lengths, parse_sentences
from qviz.corpus.segment import checked_text, split_documents
from qviz.corpus.sentence import Sentence
from qviz.corpus.store import Corpus, Document
from qviz.errors import QvizError
from qviz.support.allowance import Progress
from qviz.support.checks import keywords_checked

_BATCH = 64

Check = Callable[[list[str]], None]  # sees the sentences before they are parsed, and may raise


@keywords_checked
def parse(text: str, *, line_documents: bool = False, language: str | None = None) -> Corpus:
    """Parse typed text. A blank line starts a document, or every line with `line_documents`.

    With no `language`, the text is taken for English, and refused if it plainly is not.
    """
    if os.path.splitext(checked_text(text))[1] and os.path.isfile(text):
        raise QvizError(f"“{text}” is the name of a file; open it with qviz.read.")
    code = "en" if language is None else code_of(language)
    documents = split_documents(text, line_documents=line_documents, language=code)
    texts = [text for document in documents for text in document]
    if language is None:
        require_english(texts)
    sentences = parse_in_batches(texts, None, code)
    return Corpus.of((Document(list(itertools.islice(sentences, len(d)))) for d in documents), code)


@keywords_checked
def read(path: str | os.PathLike[str], *, language: str | None = None) -> Corpus:
    """Read a corpus from a file or a folder.

    It takes a file from `qviz build`, or text, JSON Lines or CoNLL-U, which may be compressed.
    """
    path, language = as_path(path), None if language is None else code_of(language)
    if archive.is_archive(path):
        corpus = archive.load(path)
        if language:
            corpus.language = language
        return corpus
    parts = (_parts(read_text(file), file.name, language) for file in corpus_files(path))
    return _corpus(itertools.chain.from_iterable(parts), language)


@keywords_checked
def from_conllu(text: str, *, language: str | None = None) -> Corpus:
    """Read CoNLL-U from a string. With no `language` here or in the text, it is guessed."""
    language = None if language is None else code_of(language)
    return read_contents(checked_text(text), "text.conllu", language=language)


def read_contents(
    text: str,
    name: str,
    *,
    line_documents: bool = False,
    language: str | None = None,
    progress: Progress | None = None,
    check: Check | None = None,
) -> Corpus:
    """Read a corpus from a file's decoded contents. `name` helps to tell the format."""
    return _corpus(_parts(text, name, language, line_documents, progress, check), language)


def parse_in_batches(
    texts: list[str], progress: Progress | None, language: str = "en"
) -> Iterator[Sentence]:
    check_lengths(texts)
    for start in range(0, len(texts), _BATCH):
        if progress:
            progress(start, len(texts))
        yield from parse_sentences(texts[start : start + _BATCH], language=language)
    if progress:
        progress(len(texts), len(texts))


def _parts(
    text: str,
    name: str,
    language: str | None,
    line_documents: bool = False,
    progress: Progress | None = None,
    check: Check | None = None,
) -> list[tuple[Piece, Part]]:
    # Unlike StringIO, this does not take four bytes for every character.
    stream = io.TextIOWrapper(io.BytesIO(text.encode(errors="replace")), "utf-8")
    pieces: Iterable[Piece] = pieces_of(stream, name)
    if is_conllu(text, name):
        parts = [(piece, read_part(piece.text, name, piece.line)) for piece in pieces]
    else:
        if not is_json_lines(text, name):
            require_prose(text, name)
            pieces = [Piece(text, "line" if line_documents else "paragraph", name, 1, True)]
        split = [(piece, *sentences_of(piece, language or "en")) for piece in pieces]
        everything = [text for _, texts, _ in split for text in texts]
        if check:
            check(everything)
        elif language is None:
            require_english(everything, name)
        parsed = parse_in_batches(everything, progress, language or "en")
        parts = [
            (piece, Part.of(list(itertools.islice(parsed, len(texts))), marks))
            for piece, texts, marks in split
        ]
    if not any(part.corpus for _, part in parts):
        raise QvizError(f"{name} holds no sentences; choose a file that has some.")
    return parts


def _corpus(parts: Iterable[tuple[Piece, Part]], language: str | None) -> Corpus:
    outlines = []

    def corpora() -> Iterator[Corpus]:
        for piece, part in parts:
            outlines.append(Outline(piece.name, piece.opens, part.sentence_count, part.marks))
            if part.corpus:
                yield part.corpus

    corpus = join(corpora())
    set_documents(corpus, outlines)
    if language:
        corpus.language = language
    return corpus
