"""The kinds file: each noun's kinds, as NumPy arrays in one .npz, laid out in docs/meanings.md."""

from functools import cache, partial
from itertools import islice
from pathlib import Path

import numpy as np

from qviz.english import file
from qviz.support.writing import writing

FORMAT = 1
# Stored links rest on these numbers, so a released file never changes: a new one joins it.
ENGLISH_KINDS = Path(__file__).with_name("kinds-1.npz")

Kinds = dict[str, dict[str, int]]  # for each noun, how often each of its kinds was found

is_kinds_file = partial(file.has_array, "kinds_format")


@cache
def english_kinds() -> Kinds:
    return read_kinds(ENGLISH_KINDS)


def write_kinds(kinds: Kinds, path: Path) -> None:
    words = list(dict.fromkeys([*kinds, *(kind for each in kinds.values() for kind in each)]))
    numbers = {word: number for number, word in enumerate(words)}
    pairs = [(numbers[kind], count) for each in kinds.values() for kind, count in each.items()]
    with writing(path, is_kinds_file) as opened:
        np.savez_compressed(
            opened,
            allow_pickle=False,
            kinds_format=FORMAT,
            words=file.packed_strings(words),
            lengths=np.array([len(each) for each in kinds.values()], np.uint32),
            kinds=np.array([kind for kind, _ in pairs], np.uint32),
            counts=np.array([count for _, count in pairs], np.uint32),
        )


def read_kinds(path: file.FilePath) -> Kinds:
    with file.opened(path, "kinds", FORMAT) as arrays:
        words, lengths = file.unpacked_strings(arrays["words"]), arrays["lengths"].tolist()
        kinds = [words[number] for number in arrays["kinds"].tolist()]
        if sum(lengths) != len(kinds):
            raise ValueError("arrays that do not belong together")
        pairs = iter(list(zip(kinds, arrays["counts"].tolist(), strict=True)))
        return {words[at]: dict(islice(pairs, length)) for at, length in enumerate(lengths)}
