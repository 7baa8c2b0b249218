"""How common a word is in a language, from the lists of the `wordfreq` package."""

from collections.abc import Iterable, Sequence
from functools import cache

import numpy as np


def zipf(word: str, language: str = "en") -> float:
    """log10 of its occurrences in a billion words: 7 for "the", 4 for "lens", 0 if unlisted."""
    hashes, values = _table(language, "best")
    wanted = hash(word.casefold())
    place = hashes[:-1].searchsorted(wanted)
    return float(values[place]) if hashes[place] == wanted else 0.0


def zipfs(words: Sequence[str], languages: Iterable[str], in_full: str) -> np.ndarray:
    """A row for each language. In all but one, words below 3 count as unlisted, so that far less
    has to be loaded.
    """
    wanted, rows = np.array([hash(word.casefold()) for word in words], np.int64), []
    for language in languages:
        hashes, values = _table(language, "best" if language == in_full else "small")
        places = hashes[:-1].searchsorted(wanted)
        rows.append(np.where(hashes[places] == wanted, values[places], 0))
    return np.array(rows)


@cache
def _table(language: str, size: str) -> tuple[np.ndarray, np.ndarray]:
    """Sorted hashes take a tenth of the memory of wordfreq's own dictionaries."""
    import wordfreq

    file = wordfreq.available_languages(size).get(language)
    bands = wordfreq.read_cBpack(file) if file else [[""]]  # each a centibel rarer than the last
    hashes = np.fromiter((hash(word) for band in bands for word in band), np.int64)
    values = np.repeat(9 - np.arange(len(bands), dtype=np.float32) / 100, list(map(len, bands)))
    order = np.argsort(hashes)
    return hashes[order], values[order]
