"""A unit vector for each word, by which words overlap at λ > 0."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cache

import numpy as np

from qviz.english import file

# Sixteen levels this many standard deviations apart lose the least of a normal variable: 1%.
_LEVEL_STEP = 0.335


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
    def of(cls, vectors: Mapping[str, np.ndarray]) -> "WordVectors":
        """Any vectors. With no frequencies to go by, all their words count as rare."""
        if isinstance(vectors, WordVectors):
            return vectors
        coordinates = np.array(list(vectors.values()) or np.empty((0, 1)), float)
        return cls(list(vectors), coordinates, np.zeros(len(vectors)))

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

    def meanings(self, numbers: np.ndarray) -> np.ndarray:
        """Unit rows without the shared coordinate, so that unrelated words overlap by about 0."""
        rows = self._coordinates[numbers] * np.asarray(self._scales, float)
        return unit(rows, out=rows)

    def rows(self, numbers: np.ndarray) -> np.ndarray:
        """Many words' vectors at once."""
        meanings = self.meanings(numbers)
        if not self._shared:
            return meanings
        return unit(np.hstack([meanings, np.full((len(meanings), 1), self._shared)]))


def topic_scales(dimensions: int) -> np.ndarray:
    """The first principal axes hold broad topics, and count for more."""
    return (1 + np.arange(dimensions) / 200) ** -0.5


def unit(vectors: np.ndarray, out: np.ndarray | None = None) -> np.ndarray:
    """Each row at length 1; a row of zeros stays."""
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
    """Four bits each, for an even number of coordinates of about equal spread."""
    steps = unit(coordinates) * np.sqrt(coordinates.shape[1]) / _LEVEL_STEP
    high, low = np.hsplit(np.clip(np.floor(steps) + 8, 0, 15).astype(np.uint8), 2)
    return high << 4 | low
