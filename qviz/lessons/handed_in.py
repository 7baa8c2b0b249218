"""The files of `qviz mark`: the answer sheets that it finds, and the marks that it writes."""

import hashlib
import io
import os
import re
import zipfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO

from qviz.errors import QvizError
from qviz.lessons.sheet import MAX_MEGABYTES, Sheet, read_sheet
from qviz.support.spreadsheet import spreadsheet

Found = Iterator[tuple[str, Sheet | QvizError]]

_MAX_ZIP_DEPTH = 3
_MAX_INNER_ZIP_BYTES = 100 * 2**20
_UTF_8_FLAG = 0x800
_MARKS_START = "\ufefffile,name,challenges solved,".encode()
_SEAL = b",qviz checksum "

# Files that the system leaves behind. Other names with a leading dot may be a student's.
_CLUTTER = re.compile(
    r"(^|/)(__MACOSX|\._.*|\.git|\.venv|\.ipynb_checkpoints|\.Trash.*|Thumbs\.db|desktop\.ini)(/|$)"
)
# What a course platform adds. The part before it is shared by the same student's other files.
_PLATFORMS_OWN = re.compile(
    r"assignsubmission_(onlinetext|comments).*|onlinetext\.html$"  # Moodle
    r"|(?<=_attempt_\d{4}(?:-\d\d){5})\.txt$"  # Blackboard
    r"|index\.html$"  # Brightspace
)


def sheets_in(path: Path) -> Found:
    """Each file's name, with its sheet or the reason why it is none.

    A platform's own file is listed only for a student who would otherwise not be listed at all.
    """
    if path.is_dir():
        found = [*_in_folder(path, "", set())]
    else:
        found = [*_in_file(_as_text(path.name), partial(_opened, path), 0)]
    uploads = [name for name, _ in found if not _PLATFORMS_OWN.search(name)]
    for name, sheet in found:
        own = isinstance(sheet, QvizError) and _PLATFORMS_OWN.search(name)
        if not (own and any(upload.startswith(name[: own.start()]) for upload in uploads)):
            yield name, sheet


def _opened(path: Path) -> IO[bytes]:
    return path.open("rb")


def _as_text(name: str) -> str:
    return os.fsencode(name).decode(errors="replace")


def _or_empty(name: str, found: Found) -> Found:
    """A folder or zip with nothing in it is listed itself, so that no student goes unnoticed."""
    yield from [*found] or [(name, QvizError(f"{name} has no answer sheet in it; ask for one."))]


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
        if _CLUTTER.search(name):
            continue
        if path.is_dir():
            if path.resolve() not in seen:
                yield from _or_empty(name, _in_folder(path, f"{name}/", seen))
        elif path.is_file() or not path.exists():  # a broken link is reported
            yield from _in_file(name, partial(_opened, path), 0)


def _in_zip(name: str, archive: zipfile.ZipFile, depth: int) -> Found:
    members = [(f"{name}/{_name_of(each)}", each) for each in archive.infolist()]
    members = [(inner, each) for inner, each in members if not _CLUTTER.search(inner)]
    found = list[tuple[str, Sheet | QvizError]]()
    # In reverse order, a folder comes just after what it holds.
    for inner, member in sorted(members, key=lambda pair: pair[0], reverse=True):
        if not member.is_dir():
            found[:0] = _in_file(inner, partial(archive.open, member), depth + 1)
        elif not (found and found[0][0].startswith(inner)):
            found[:0] = _or_empty(inner, iter(()))
    yield from found


def _name_of(member: zipfile.ZipInfo) -> str:
    """Many programs write names in UTF-8 without saying so, and zipfile then assumes cp437."""
    if not member.flag_bits & _UTF_8_FLAG:
        with suppress(UnicodeError):
            return member.filename.encode("cp437").decode()
    return member.filename


def _in_file(name: str, opened: Callable[[], IO[bytes]], depth: int) -> Found:
    try:
        with opened() as file:
            if name.lower().endswith(".zip") and depth < _MAX_ZIP_DEPTH:
                packed = io.BytesIO(file.read(_MAX_INNER_ZIP_BYTES)) if depth else file
                with zipfile.ZipFile(packed) as archive:
                    yield from _or_empty(name, _in_zip(name, archive, depth))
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
    """True for hidden files, marks and lessons. The shell creates `> marks.csv` as an empty file."""
    is_ours = name.lower().endswith(".toml") or (name.lower().endswith(".csv") and not data)
    path = PurePosixPath(name)
    is_hidden = path.name.startswith(".") and path.suffix.lower() != ".json"
    return is_hidden or data.startswith(_MARKS_START) or (is_ours and "/" not in name)


def sealed(headings: Sequence[str], rows: Sequence[Sequence[str | int]]) -> bytes:
    """The marks as CSV. A checksum in the last heading shows later whether they were edited."""
    head = spreadsheet(headings, [])
    body = spreadsheet(headings, [[*row, ""] for row in rows]).removeprefix(head)
    return _with_seal(head.removesuffix(b"\r\n"), body)


def is_unedited(file: IO[bytes]) -> bool:
    found = file.read()
    head, _, rest = found.partition(_SEAL)
    return found == _with_seal(head, rest.partition(b"\r\n")[2])


def _with_seal(head: bytes, body: bytes) -> bytes:
    return head + _SEAL + hashlib.sha256(head + body).hexdigest()[:8].encode() + b"\r\n" + body
