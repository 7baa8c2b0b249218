"""How common a word is in a language, from the lists of the `wordfreq` package."""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import Any

import numpy as np

_WRITTEN_AS = {"sh": "sr"}  # only as Serbian is Serbo-Croatian's Cyrillic transliterated


def zipf(word: str, language: str = "en") -> float:
    """log10 of its occurrences in a billion words: 7 for "the", 4 for "lens", 0 if unlisted."""
    hashes, values = _table(language, "best")
    wanted = _key(word, language)
    place = hashes[:-1].searchsorted(wanted)
    return float(values[place]) if hashes[place] == wanted else 0.0


def zipfs(words: Sequence[str], languages: Iterable[str], in_full: str) -> np.ndarray:
    """Zipf values, shaped (languages, words).

    Except in the language `in_full`, a value below 3 is given as 0, so that far less is loaded.
    """
    rows = []
    keys: dict[tuple[object, ...], np.ndarray] = {}  # most languages normalise alike
    for language in languages:
        if (rules := _spelling_rules(language)) not in keys:
            keys[rules] = np.array([_key(word, language) for word in words], np.int64)
        wanted = keys[rules]
        hashes, values = _table(language, "best" if language == in_full else "small")
        places = hashes[:-1].searchsorted(wanted)
        rows.append(np.where(hashes[places] == wanted, values[places], 0))
    return np.array(rows)


def _key(word: str, language: str) -> int:
    """The hash of a word as its list spells it: Serbian in Latin letters, Arabic without vowels."""
    if word.isascii() and language != "tr":  # whose I is no capital i
        return hash(word.lower())
    from wordfreq.preprocess import preprocess_text

    code: Any = _WRITTEN_AS.get(language, language)  # wordfreq takes a code, whatever its type says
    return hash(preprocess_text(word, code))


@cache
def _spelling_rules(language: str) -> tuple[object, ...]:
    from wordfreq.language_info import get_language_info

    info = get_language_info(_WRITTEN_AS.get(language, language))
    rules = ("normal_form", "transliteration", "remove_marks", "dotless_i", "diacritics_under")
    return tuple(info[rule] for rule in rules)


@cache
def _table(language: str, size: str) -> tuple[np.ndarray, np.ndarray]:
    """A list's sorted hashes and their Zipf values, in a tenth of the memory of wordfreq's dict."""
    import wordfreq

    file = wordfreq.available_languages(size).get(language)
    bands = wordfreq.read_cBpack(file) if file else [[""]]  # each a centibel rarer than the last
    hashes = np.fromiter((hash(word) for band in bands for word in band), np.int64)
    values = np.repeat(9 - np.arange(len(bands), dtype=np.float32) / 100, list(map(len, bands)))
    order = np.argsort(hashes)
    return hashes[order], values[order]
