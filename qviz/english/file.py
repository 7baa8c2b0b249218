"""The sketch file: NumPy arrays in one .npz, laid out in docs/english.md."""

import json
import os
import zipfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

import numpy as np

from qviz.errors import QvizError
from qviz.support.writing import writing

FORMAT = 1
SUFFIX = ".npz"

# Stored links rest on these numbers, so a released file never changes: a new one joins it.
ENGLISH_VERSION = 1
ENGLISH = Path(__file__).with_name(f"english-{ENGLISH_VERSION}.npz")

FilePath = str | os.PathLike[str]


def packed_strings(strings: list[str]) -> np.ndarray:
    return np.frombuffer(json.dumps(strings, separators=(",", ":")).encode(), np.uint8)


def unpacked_strings(packed: np.ndarray) -> list[str]:
    return json.loads(packed.tobytes())


def has_array(name: str, file: BinaryIO) -> bool:
    """Whether a file is an .npz with this array in it."""
    try:
        return f"{name}.npy" in zipfile.ZipFile(file).namelist()
    except (zipfile.BadZipFile, ValueError, NotImplementedError):
        return False


def is_sketch_file(file: BinaryIO) -> bool:
    return has_array("sketch_format", file)


def write(arrays: Mapping[str, np.ndarray], path: Path) -> None:
    with writing(path, is_sketch_file) as file:
        np.savez_compressed(file, allow_pickle=False, sketch_format=FORMAT, **arrays)


@contextmanager
def opened(
    path: FilePath, command: str = "sketch", newest: int = FORMAT
) -> Iterator[Mapping[str, np.ndarray]]:
    """The arrays of a file that this command wrote. Whatever fails inside is the file's fault."""
    try:
        file = Path(path).expanduser().open("rb")
    except OSError as error:
        raise QvizError(
            f"Cannot read {path} ({error.strerror}); check the name and the file."
        ) from None
    try:
        with file, np.load(file, allow_pickle=False) as arrays:
            if (version := int(arrays[f"{command}_format"])) > newest:
                raise QvizError(
                    f"{path} is a {command} file of format {version}, and this qviz reads "
                    f"format {newest}; upgrade qviz, or make the file again."
                )
            yield arrays
    except QvizError:
        raise
    except Exception:  # damaged bytes can make zipfile, json and NumPy raise nearly anything
        raise QvizError(
            f"{path} is cut short, damaged or not a {command} file; "
            f"copy it again, or make it anew with `qviz {command}`."
        ) from None
