"""The answer sheets among what was handed in: a file, a folder or a zip, with any within it."""

import io
import os
import zipfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO

from qviz.errors import QvizError
from qviz.lessons.marks_file import is_marks
from qviz.lessons.sheet import MAX_MEGABYTES, Sheet, read_sheet

Found = Iterator[tuple[str, Sheet | QvizError]]

_MAX_ZIP_DEPTH = 3
_MAX_INNER_ZIP_BYTES = 100 * 2**20


def sheets_in(path: Path) -> Found:
    """Each file's name, with its sheet or the reason why it is none."""
    if path.is_dir():
        yield from _in_folder(path, "", set())
    elif path.exists():
        yield from _in_file(_as_text(path.name), partial(_opened, path), 0)


def _opened(path: Path) -> IO[bytes]:
    return path.open("rb")


def _as_text(name: str) -> str:
    return os.fsencode(name).decode(errors="replace")


def _is_hidden(name: str) -> bool:
    return any(part.startswith((".", "__MACOSX")) for part in PurePosixPath(name).parts)


def _in_folder(folder: Path, prefix: str, seen: set[Path]) -> Found:
    """`seen` has the folders that were entered, since links can lead in a circle."""
    seen.add(folder.resolve())
    try:
        paths = sorted(folder.iterdir())
    except OSError as error:
        yield prefix, QvizError(f"Cannot open the folder {prefix or folder} ({error.strerror}).")
        return
    for path in paths:
        name = prefix + _as_text(path.name)
        if path.is_dir():
            if path.resolve() not in seen and not _is_hidden(name):
                yield from _in_folder(path, f"{name}/", seen)
        elif path.is_file() or not path.exists():  # a broken link is reported
            yield from _in_file(name, partial(_opened, path), 0)


def _in_file(name: str, opened: Callable[[], IO[bytes]], depth: int) -> Found:
    try:
        with opened() as file:
            if name.lower().endswith(".zip") and depth < _MAX_ZIP_DEPTH and not _is_hidden(name):
                packed = io.BytesIO(file.read(_MAX_INNER_ZIP_BYTES)) if depth else file
                with zipfile.ZipFile(packed) as archive:
                    for member in sorted(archive.infolist(), key=lambda each: each.filename):
                        if not member.is_dir():
                            inner = f"{name}/{member.filename}"
                            yield from _in_file(inner, partial(archive.open, member), depth + 1)
                return
            data = file.read(MAX_MEGABYTES * 2**20 + 1)
    except Exception as error:  # damaged bytes can make zipfile raise nearly anything
        cause = getattr(error, "strerror", None) or "it is damaged, or locked with a password"
        yield name, QvizError(f"Cannot read {name} ({cause}); ask for it again.")
        return
    try:
        yield name, read_sheet(data, name)
    except QvizError as error:
        if not _is_the_lecturers(name, data):
            yield name, error


def _is_the_lecturers(name: str, data: bytes) -> bool:
    """Hidden files, marks, and lessons beside the sheets. `> marks.csv` starts as an empty file."""
    is_ours = name.lower().endswith(".toml") or (name.lower().endswith(".csv") and not data)
    return _is_hidden(name) or is_marks(data) or (is_ours and "/" not in name)
