"""Reads and writes sketch files and kinds files.

Both are NumPy .npz archives, described in docs/formats.md.
"""

import json
import os
import zipfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import cache
from itertools import islice
from pathlib import Path
from typing import BinaryIO

import numpy as np

from qviz.support.writing import reading, require_format, writing

FORMAT, KINDS_FORMAT = 1, 1
SUFFIX = ".npz"

# Stored links depend on a released data file, so never change one. Add a new version beside it.
ENGLISH_VERSION = 1
ENGLISH = Path(__file__).with_name(f"english-{ENGLISH_VERSION}.npz")

FilePath = str | os.PathLike[str]

ENGLISH_KINDS = Path(__file__).with_name("kinds-1.npz")

Kinds = dict[str, dict[str, int]]  # for each noun, how often each of its kinds was found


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
    """The arrays of a file that `qviz <command>` wrote, if its format is not too new."""
    with reading(path, command, command) as file, np.load(file, allow_pickle=False) as arrays:
        require_format(path, command, int(arrays[f"{command}_format"]), newest)
        yield arrays


def is_kinds_file(file: BinaryIO) -> bool:
    return has_array("kinds_format", file)


@cache
def english_kinds() -> Kinds:
    return read_kinds(ENGLISH_KINDS)


def write_kinds(kinds: Kinds, path: Path) -> None:
    words = list(dict.fromkeys([*kinds, *(kind for each in kinds.values() for kind in each)]))
    numbers = {word: number for number, word in enumerate(words)}
    pairs = [(numbers[kind], count) for each in kinds.values() for kind, count in each.items()]
    with writing(path, is_kinds_file) as file:
        np.savez_compressed(
            file,
            allow_pickle=False,
            kinds_format=KINDS_FORMAT,
            words=packed_strings(words),
            lengths=np.array([len(each) for each in kinds.values()], np.uint32),
            kinds=np.array([kind for kind, _ in pairs], np.uint32),
            counts=np.array([count for _, count in pairs], np.uint32),
        )


def read_kinds(path: FilePath) -> Kinds:
    with opened(path, "kinds", KINDS_FORMAT) as arrays:
        words, lengths = unpacked_strings(arrays["words"]), arrays["lengths"].tolist()
        kinds = [words[number] for number in arrays["kinds"].tolist()]
        if sum(lengths) != len(kinds):
            raise ValueError("arrays that do not belong together")
        pairs = iter(list(zip(kinds, arrays["counts"].tolist(), strict=True)))
        return {words[at]: dict(islice(pairs, length)) for at, length in enumerate(lengths)}
