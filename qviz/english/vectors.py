"""Word vectors, which give the overlaps of words at λ > 0 and the states of sentences."""

import zipfile
from collections.abc import Iterable, Iterator, Mapping
from functools import cache, cached_property
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import numpy as np

from qviz.english import file
from qviz.errors import QvizError
from qviz.support.checks import require_kind

# Coordinates are stored as one of 16 levels. This spacing, in standard deviations, loses the least
# (1%) of a normally distributed value.
_LEVEL_STEP = 0.335
_ROWS_AT_ONCE = 512


class WordVectors(Mapping[str, np.ndarray]):
    """Unit vectors by word, the most frequent word first."""

    def __init__(
        self,
        words: list[str],
        coordinates: np.ndarray,
        frequencies: np.ndarray,
        scales: np.ndarray | float = 1.0,
        shared: float = 0.0,
    ) -> None:
        self.words = words
        self.frequencies = frequencies  # each word's share of all tokens
        self._coordinates, self._scales, self._shared = coordinates, scales, shared
        self._numbers = {word: number for number, word in enumerate(words)}

    @classmethod
    def of(cls, given: Any) -> "WordVectors":
        """Convert a user's vectors: a mapping from words to arrays, or gensim's KeyedVectors.

        Words are lower-cased. If two spellings collide, the lower-case one is kept, or else the
        first. Rows of zeros are dropped. Frequencies are unknown, so all words count as rare.
        """
        if isinstance(given, WordVectors):
            return given
        keys, table = _table(given)
        rows: dict[str, int] = {}
        for row in np.flatnonzero(table.any(axis=1)).tolist():
            word = keys[row].lower()
            if word == keys[row] or word not in rows:
                rows[word] = row
        coordinates = table if len(rows) == len(table) else table[list(rows.values())]
        return cls(list(rows), coordinates, np.zeros(len(rows)))

    @property
    def dimensions(self) -> int:
        """The number of coordinates, not counting the extra one that all words share."""
        return self._coordinates.shape[1]

    def __getitem__(self, word: str) -> np.ndarray:
        return self.rows(np.array([self._numbers[word]]))[0]

    def __contains__(self, word: object) -> bool:
        return word in self._numbers

    def __iter__(self) -> Iterator[str]:
        return iter(self.words)

    def __len__(self) -> int:
        return len(self.words)

    def __repr__(self) -> str:
        return f"<WordVectors: {len(self):,} words>"

    # Mapping would compare every vector, and could not be a cache's key.
    __eq__, __hash__ = object.__eq__, object.__hash__

    def numbers(self, words: Iterable[str]) -> np.ndarray:
        """Each word's row, or −1 if it has no vector."""
        return np.array([self._numbers.get(word, -1) for word in words], int)

    def frequency(self, word: str) -> float:
        return float(self.frequencies[self._numbers[word]])

    def meanings(self, numbers: np.ndarray) -> np.ndarray:
        """These rows' unit vectors, without the shared coordinate: unrelated words overlap by ~0."""
        rows = self._coordinates[numbers] * np.asarray(self._scales, float)
        return unit(rows, out=rows)

    def of_words(self, words: Iterable[str]) -> np.ndarray:
        """These words' `meanings`, with zeros for a word that has no vector. Shape (words, d)."""
        numbers = self.numbers(words)
        return self.meanings(numbers) * (numbers >= 0)[:, None]

    def expectations(self, kets: np.ndarray) -> np.ndarray:
        """Σ_k |⟨v|kets[k]⟩|² for every word v, which is ⟨v|ρ|v⟩ if ρ is the kets' mixture."""
        parts = np.vstack([kets.real, kets.imag]) if kets.imag.any() else kets.real
        scaled = (parts * self._scales).T
        sums = [((block @ scaled) ** 2).sum(axis=1) for block in self._blocks()]
        return np.concatenate(sums) / self._squared_lengths

    @cached_property
    def _squared_lengths(self) -> np.ndarray:
        squares = np.ones(self.dimensions) * self._scales**2
        return np.concatenate([block**2 @ squares for block in self._blocks()])

    def _blocks(self) -> Iterator[np.ndarray]:
        """The coordinates, a few rows at a time, since all of them as floats could take gigabytes."""
        for start in range(0, len(self), _ROWS_AT_ONCE):
            yield self._coordinates[start : start + _ROWS_AT_ONCE].astype(float)

    def rows(self, numbers: np.ndarray) -> np.ndarray:
        """These rows' unit vectors, with the shared coordinate. Slots use these at λ > 0."""
        meanings = self.meanings(numbers)
        if not self._shared:
            return meanings
        return unit(np.hstack([meanings, np.full((len(meanings), 1), self._shared)]))


def _table(given: Any) -> tuple[list[str], np.ndarray]:
    """The words, and a row of real numbers for each."""
    if hasattr(given, "index_to_key"):
        # For each duplicate word in a file, gensim leaves an empty place at the end.
        keys = [key for key in given.index_to_key if key is not None]
        rows = given.vectors[: len(keys)]
    else:
        require_kind(given, Mapping, "the vectors as a mapping from words to arrays")
        keys, rows = list(given), list(given.values())
    for key in keys:
        require_kind(key, str, "each vector under its word")
    try:
        table = np.asarray(rows)
    except ValueError:  # rows of different lengths
        table = np.empty(0)
    is_table = table.ndim == 2 and table.dtype.kind in "iuf"
    if not (is_table and np.isfinite(table).all() and table.any()):
        raise QvizError("Give one or more vectors, each as the same number of real numbers.")
    return keys, table


def topic_scales(dimensions: int) -> np.ndarray:
    """A weight for each principal axis. The first axes hold broad topics, and weigh more."""
    return (1 + np.arange(dimensions) / 200) ** -0.5


def unit(vectors: np.ndarray, out: np.ndarray | None = None) -> np.ndarray:
    """Scale each row to length 1. A row of zeros stays zero."""
    lengths = np.sqrt(np.einsum("...i,...i", vectors, vectors))[..., None]
    return np.divide(vectors, np.where(lengths > 0, lengths, 1), out=out)


@cache
def english_vectors() -> WordVectors:
    return read_vectors(file.ENGLISH)


def read_vectors(path: file.FilePath) -> WordVectors:
    """The vectors of a file that `qviz sketch` wrote."""
    with file.opened(path) as arrays:
        return unpacked_vectors(arrays)


def unpacked_vectors(arrays: Mapping[str, np.ndarray]) -> WordVectors:
    words, packed = file.unpacked_strings(arrays["words"]), arrays["coordinates"]
    frequencies, scales = arrays["counts"] / arrays["tokens"], arrays["scales"]
    levels = np.hstack([packed >> 4, packed & 15]).view(np.int8)
    levels *= 2
    levels -= 15
    if levels.shape != (len(words), len(scales)) or len(frequencies) != len(words):
        raise ValueError("arrays that do not belong together")
    return WordVectors(words, levels, frequencies, scales, float(arrays["shared"]))


def packed_coordinates(coordinates: np.ndarray) -> np.ndarray:
    """Pack rows into four bits a coordinate. Needs an even number of columns of like variance."""
    steps = unit(coordinates) * np.sqrt(coordinates.shape[1]) / _LEVEL_STEP
    high, low = np.hsplit(np.clip(np.floor(steps) + 8, 0, 15).astype(np.uint8), 2)
    return high << 4 | low


def open_vectors(name: str) -> WordVectors:
    """Read word vectors from a sketch file, or from a GloVe, fastText or word2vec file."""
    path = Path(name).expanduser().absolute()  # gensim would download a name that looks like a URL
    if path.suffix.lower() == file.SUFFIX or not path.is_file() or zipfile.is_zipfile(path):
        return read_vectors(name)
    if not find_spec("gensim"):
        raise QvizError(
            f"{name} is not a sketch file. To read GloVe or word2vec vectors, run pip install gensim."
        )
    from gensim import models, utils

    try:
        with utils.open(str(path), "rb") as lines:
            first = lines.readline().decode("utf-8-sig").split()
            has_header = len(first) == 2 and all(map(str.isdecimal, first))
            # Told how many rows there are, gensim stops before any blank lines at the end.
            rows = None if has_header else 1 + sum(not line.isspace() for line in lines)
        if not first:
            raise ValueError("its first line is empty")
        vectors = models.KeyedVectors.load_word2vec_format(
            str(path),
            binary=".bin" in path.suffixes,
            encoding="utf-8-sig",
            no_header=not has_header,
            limit=rows,
        )
        return WordVectors.of(vectors)
    except Exception as error:  # gensim has no error of its own for a faulty file
        raise QvizError(
            f"Cannot read {name} as word vectors ({str(error)[:100]}). Give a file from "
            "`qviz sketch`, or UTF-8 text where each line is a word and its numbers, with spaces "
            "between them."
        ) from None
