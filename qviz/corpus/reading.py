"""The ways in: typed text, a file's bytes, and paths."""

import bz2
import gzip
import io
import itertools
import lzma
import os
import re
import zlib
from collections.abc import Callable, Iterator
from pathlib import Path

import charset_normalizer

from qviz.corpus import archive
from qviz.corpus.conllu import read_conllu
from qviz.corpus.parser import check_lengths, parse_sentences
from qviz.corpus.segment import split_documents
from qviz.corpus.sentence import Sentence
from qviz.corpus.store import Corpus, Document
from qviz.errors import QvizError

# Told the sentences done and their total. It may raise, to cancel.
Progress = Callable[[int, int], None]

_DECOMPRESS: dict[str, Callable[[bytes], bytes]] = {
    ".gz": gzip.decompress,
    ".bz2": bz2.decompress,
    ".xz": lzma.decompress,
}
_CONLLU_SUFFIXES = (".conllu", ".conll")
_CONLLU_LINE = re.compile(r"^1(\t[^\t\n]*){9}", re.MULTILINE)
_BATCH = 64


def parse(text: str, *, line_documents: bool = False) -> Corpus:
    """Parse typed text. A blank line starts a document, or every line with `line_documents`."""
    return Corpus.of(_parsed_documents(text, line_documents, None))


def read(path: str | os.PathLike[str]) -> Corpus:
    """Read text or CoNLL-U, plain or compressed, from a file or all such files below a folder."""
    path = Path(path).expanduser()
    if archive.is_archive(path):
        return archive.load(path)
    notes: list[str] = []
    files = corpus_files(path)
    corpus = Corpus.of(
        document for file in files for document in _documents(read_text(file), file.name, notes)
    )
    corpus.notes = tuple(notes)
    return corpus


def read_contents(
    text: str, name: str, *, line_documents: bool = False, progress: Progress | None = None
) -> Corpus:
    """Read what a file called `name` holds."""
    notes: list[str] = []
    corpus = Corpus.of(_documents(text, name, notes, line_documents, progress))
    corpus.notes = tuple(notes)
    return corpus


def decode(data: bytes, name: str) -> str:
    match = charset_normalizer.from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"]).best()
    if match is None or "\0" in (text := str(match)):
        raise QvizError(f"{name} is not a text file; save it as plain text (UTF-8) or CoNLL-U.")
    if not text.strip():
        raise QvizError(f"{name} is empty; choose a file that has some text.")
    return text


def read_text(file: Path) -> str:
    try:
        data = _DECOMPRESS.get(file.suffix.lower(), bytes)(file.read_bytes())
    except (OSError, EOFError, ValueError, lzma.LZMAError, zlib.error) as error:
        cause = getattr(error, "strerror", None) or "it is damaged or cut short"
        raise QvizError(f"Cannot read {file} ({cause}); check the name and the file.") from None
    return decode(data, file.name)


def is_conllu(text: str, name: str) -> bool:
    return _suffix(name) in _CONLLU_SUFFIXES or bool(_CONLLU_LINE.search(text[:10_000]))


def corpus_files(path: Path) -> list[Path]:
    """The file itself, or a folder's corpus files. A text gives way to its own parse."""
    if not path.is_dir():
        return [path]
    files = [
        file
        for file in sorted(path.rglob("*"))
        if file.is_file()
        and _suffix(file.name) in (".txt", *_CONLLU_SUFFIXES)
        and not any(part.startswith(".") for part in file.relative_to(path).parts)
        and not (file.suffix == ".txt" and file.with_suffix(".conllu").exists())
    ]
    if not files:
        raise QvizError(f"The folder {path} has no .txt or .conllu files; choose one that has.")
    return files


def _suffix(name: str) -> str:
    path = Path(name.lower())
    return Path(path.stem).suffix if path.suffix in _DECOMPRESS else path.suffix


def _documents(
    text: str,
    name: str,
    notes: list[str],
    line_documents: bool = False,
    progress: Progress | None = None,
) -> Iterator[Document]:
    if is_conllu(text, name):
        return read_conllu(io.StringIO(text, newline=None), name, notes)
    return _parsed_documents(text, line_documents, progress)


def _parsed_documents(
    text: str, line_documents: bool, progress: Progress | None
) -> Iterator[Document]:
    documents = split_documents(text, line_documents=line_documents)
    sentences = parse_in_batches([text for document in documents for text in document], progress)
    for document in documents:
        yield Document(list(itertools.islice(sentences, len(document))))


def parse_in_batches(texts: list[str], progress: Progress | None) -> Iterator[Sentence]:
    check_lengths(texts)
    for start in range(0, len(texts), _BATCH):
        if progress:
            progress(start, len(texts))
        yield from parse_sentences(texts[start : start + _BATCH])
