"""Finds a path's corpus files, recognises their formats, and decodes them."""

import bz2
import gzip
import io
import lzma
import os
import re
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

import charset_normalizer

from qviz.errors import QvizError

SAMPLE_BYTES = 1 << 20  # a stream's encoding is judged from this much of its start

_DECOMPRESS: dict[str, Callable[..., Any]] = {".gz": gzip.open, ".bz2": bz2.open, ".xz": lzma.open}
_CONLLU_SUFFIXES = (".conllu", ".conll", ".conllup")
_JSON_SUFFIXES = (".jsonl", ".ndjson")
_CONLLU_LINE = re.compile(r"^1(\t[^\t\n]*){9}|^#\s*global\.columns\s*=", re.MULTILINE)
_JSON_START = re.compile(r'\s*(\[\s*)?\{\s*"')
_MARKUP = re.compile(
    r"\A\s*<(!|\?xml|(html|head|meta|body|div|p|h[1-6])\b)|</(html|body|div|p|h[1-6]|li|td)>", re.I
)
_NUMBER = re.compile(r"\W*+\d(?:[\d\W]|e[-+]?\d)*+", re.I)
_LOOKED_AT = 10_000  # characters, to tell what kind of file a text is

# Formats that are not plain text, each with its suffixes and its first bytes.
_NOT_PLAIN = {
    "a PDF": ((".pdf",), (b"%pdf-",)),
    "an RTF document": ((".rtf",), (b"{\\rtf",)),
    "a web page": ((), (b"<!doctype html",)),
    "an Office document or a zip archive": (
        (".docx", ".doc", ".odt", ".xlsx"),
        (b"pk\x03\x04", b"\xd0\xcf\x11\xe0"),
    ),
}


def as_path(name: object) -> Path:
    """Convert a user's file name to a Path, or raise an error that says what is wrong with it."""
    if not isinstance(name, str | bytes | os.PathLike):
        raise QvizError(f"Give the name of one file or folder, not a {type(name).__name__}.")
    text = os.fsdecode(name)
    path, cause = Path(os.path.expanduser(text)), "it is empty"
    try:
        if text:
            path.stat()
            return path
    except (OSError, ValueError) as error:
        if isinstance(error, FileNotFoundError) and "\n" not in text:
            return path  # it may be about to be written
        cause = getattr(error, "strerror", None) or str(error)
    shown = repr(text if len(text) < 200 else text[:40] + "…")
    advice = "text itself goes to qviz.parse" if len(text.split()) > 3 else "check the name"
    raise QvizError(f"Cannot use {shown} as a file's name ({cause}); {advice}.")


def corpus_files(path: Path) -> list[Path]:
    """The file itself, or the corpus files in a folder. a.conllu is preferred to a.txt."""
    if not path.is_dir():
        return [path]
    files = [
        file
        for file in sorted(path.rglob("*"))
        if file.is_file()
        and _suffix(file.name) in (".txt", *_CONLLU_SUFFIXES, *_JSON_SUFFIXES)
        and not any(part.startswith(".") for part in file.relative_to(path).parts)
        and not (file.suffix == ".txt" and file.with_suffix(".conllu").exists())
    ]
    if not files:
        raise QvizError(
            f"The folder {path} has no .txt, .jsonl or .conllu files; choose one that has."
        )
    return files


def is_conllu(text: str, name: str) -> bool:
    return _suffix(name) in _CONLLU_SUFFIXES or bool(_CONLLU_LINE.search(text[:_LOOKED_AT]))


def is_json_lines(text: str, name: str) -> bool:
    return _suffix(name) in (*_JSON_SUFFIXES, ".json") or bool(_JSON_START.match(text))


def require_prose(text: str, name: str) -> None:
    """Refuse a web page or a table, whose tags or numbers would be taken for words."""
    start, suffix = text[:_LOOKED_AT], _suffix(name)
    if suffix in (".html", ".htm", ".xhtml") or _MARKUP.search(start):
        kind = (
            "XML" if start.lstrip().startswith("<?xml") and "<html" not in start else "a web page"
        )
        raise QvizError(f"{name} is {kind}; paste its text, or save it as plain text (UTF-8).")
    lines = [line for line in map(str.strip, start.splitlines()) if any(map(str.isalnum, line))]
    rows = sum(_is_row(line, suffix in (".csv", ".tsv")) for line in lines)
    if rows and 2 * rows >= len(lines):
        raise QvizError(
            f"{name} is a table, not a text; choose a file of sentences, "
            "or save its column of sentences as plain text."
        )


def _is_row(line: str, is_named_so: bool) -> bool:
    cells = re.split(r"[;\t]|,(?! |\d{3} )", line)
    if is_named_so and len(cells) > 1 and not re.search(r"\w; \w", line):
        return True
    cells = [cell.strip() for cell in re.split(r"[,;\t]", line)]
    is_terse = all(len(cell.split()) <= 3 for cell in cells) and line[-1] not in ".!?"
    return bool(_NUMBER.fullmatch(line) or (is_terse and any(map(_NUMBER.fullmatch, cells))))


def decode(data: bytes, name: str) -> str:
    if not (text := str(_recognised(data, name))) or text.isspace():
        raise QvizError(f"{name} is empty; choose a file that has some text.")
    return text


def read_text(file: Path) -> str:
    with _opened(file) as (stream, _):
        return decode(stream.read(), file.name)


@contextmanager
def streamed(file: Path) -> Iterator[tuple[IO[str], Callable[[], int]]]:
    """A file as a stream of text, and a function that gives the number of bytes read so far."""
    with _opened(file) as (stream, raw):
        sample = stream.read(SAMPLE_BYTES)
        if len(sample) == SAMPLE_BYTES:  # so that it does not end inside a character
            sample = sample[: len(sample.rstrip(bytes(range(128, 256)))) // 2 * 2]
        stream.seek(0)
        match = _recognised(sample, file.name)
        encoding = "utf-8-sig" if match.encoding == "utf_8" else match.encoding
        try:
            yield io.TextIOWrapper(stream, encoding), raw.tell
        except UnicodeError:
            raise QvizError(
                f"{file} does not keep to the encoding that it starts in; save it all as UTF-8."
            ) from None


def _recognised(data: bytes, name: str) -> charset_normalizer.CharsetMatch:
    for kind, (suffixes, starts) in _NOT_PLAIN.items():
        if _suffix(name) in suffixes or data[:20].lower().startswith(starts):
            raise QvizError(f"{name} is {kind}; paste its text, or save it as plain text (UTF-8).")
    # At the default threshold, a short text with many quotation marks counts as garbled.
    encodings = ["utf_8", "utf_16", "cp1252"]
    matches = charset_normalizer.from_bytes(data, cp_isolation=encodings, threshold=100)
    # Bytes are hardly ever valid UTF-8 by accident, however the other readings rank.
    match = next((m for m in matches if "utf_8" in m.could_be_from_charset), matches.best())
    if match is None or "\0" in str(match):
        raise QvizError(f"{name} is not a text file; save it as plain text (UTF-8) or CoNLL-U.")
    return match


@contextmanager
def _opened(file: Path) -> Iterator[tuple[IO[bytes], IO[bytes]]]:
    """A file's bytes, decompressed and as they are."""
    try:
        with file.open("rb") as raw:
            decompress = _DECOMPRESS.get(file.suffix.lower())
            yield decompress(raw) if decompress else raw, raw
    except (OSError, EOFError, ValueError, lzma.LZMAError, zlib.error) as error:
        cause = getattr(error, "strerror", None) or "it is damaged or cut short"
        raise QvizError(f"Cannot read {file} ({cause}); check the name and the file.") from None


def _suffix(name: str) -> str:
    path = Path(name.lower())
    return Path(path.stem).suffix if path.suffix in _DECOMPRESS else path.suffix
