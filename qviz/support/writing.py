"""The one way to write a file: over nothing but qviz's own work, and whole or not at all."""

import os
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from qviz.errors import QvizError

# Whether an open file is of the kind being written, as qviz left it.
IsOurs = Callable[[BinaryIO], bool]


def require_writable(path: Path, is_ours: IsOurs) -> None:
    """Refuse what `writing` would refuse. Call it before long work."""
    with _explained(path):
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
    """A file that takes the place of `path` when the block ends without an error."""
    require_writable(path, is_ours)
    target = path.resolve()  # a symbolic link stays one
    partial = target.with_name(f".qviz-{os.urandom(6).hex()}.partial")
    with _explained(path):
        try:
            with partial.open("xb") as file:
                yield file
                file.flush()
                os.fsync(file.fileno())
            if target.exists():
                shutil.copymode(target, partial)  # private marks stay private
            partial.replace(target)
        finally:
            partial.unlink(missing_ok=True)


def _is_replaceable(path: Path, is_ours: IsOurs) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return not path.stat().st_size or is_ours(file)


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise QvizError(
            f"Cannot write {path} ({error.strerror}); choose another name or folder."
        ) from None
