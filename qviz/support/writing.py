"""Writes qviz's own files, atomically and never over anyone else's, and reads them back."""

import os
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from qviz.errors import QvizError

# Tells whether an existing file is one that qviz wrote, and so may be replaced.
IsOurs = Callable[[BinaryIO], bool]


def require_writable(path: Path, is_ours: IsOurs) -> None:
    """Raise if `writing` would fail on this path. Call it before starting long work."""
    with explaining_write_errors(path):
        if path.is_dir():
            raise QvizError(f"{path} is a folder; name a file in it.")
        if not path.resolve().parent.is_dir():
            raise QvizError(f"There is no folder for {path}; make it, or write elsewhere.")
        if path.exists() and not _is_replaceable(path, is_ours):
            raise QvizError(
                f"{path} was edited, or qviz did not write it; move it, or give another name."
            )
        if not os.access(path if path.exists() else path.resolve().parent, os.W_OK):
            raise QvizError(f"{path} is protected from writing; give another name.")


@contextmanager
def writing(path: Path, is_ours: IsOurs) -> Iterator[BinaryIO]:
    """Open a temporary file, which replaces `path` if the block ends without an error."""
    require_writable(path, is_ours)
    target = path.resolve()  # write through a symbolic link, and keep the link
    partial = target.with_name(f".qviz-{os.urandom(6).hex()}.partial")
    with explaining_write_errors(path):
        try:
            with partial.open("xb") as file:
                yield file
                file.flush()
                os.fsync(file.fileno())
            if target.exists():
                shutil.copymode(target, partial)  # a private file stays private
            partial.replace(target)
        finally:
            partial.unlink(missing_ok=True)


def _is_replaceable(path: Path, is_ours: IsOurs) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return not path.stat().st_size or is_ours(file)


@contextmanager
def explaining_write_errors(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise QvizError(
            f"Cannot write {path} ({error.strerror}); choose another name or folder."
        ) from None


@contextmanager
def reading(path: str | os.PathLike[str], kind: str, command: str) -> Iterator[BinaryIO]:
    """Open a file that `qviz <command>` wrote. Any error in the block is reported as damage."""
    try:
        file = Path(path).expanduser().open("rb")
    except OSError as error:
        raise QvizError(
            f"Cannot read {path} ({error.strerror}); check the name and the file."
        ) from None
    try:
        with file:
            yield file
    except QvizError:
        raise
    except Exception:  # damaged bytes can make zipfile, json and NumPy raise nearly anything
        raise QvizError(
            f"{path} is cut short, damaged or not a {kind} file; "
            f"copy it again, or make it anew with `qviz {command}`."
        ) from None


def require_format(path: object, kind: str, version: int, newest: int) -> None:
    if version > newest:
        raise QvizError(
            f"{path} is a {kind} file of format {version}, and this qviz reads "
            f"format {newest}; upgrade qviz, or make the file again."
        )
