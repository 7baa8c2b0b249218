"""Facts about single words: lemmas from `simplemma`, and frequencies from `wordfreq`."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache, lru_cache
from itertools import chain
from typing import Any

import numpy as np

_PLURAL_IN_USE = 2.4  # Zipf value: "spokes" has more, and "wons" less

_WRITTEN_AS = {"sh": "sr"}  # wordfreq transliterates Cyrillic only under the code for Serbian


@lru_cache(maxsize=50_000)
def listed_lemma(form: str, language: str = "en") -> str | None:
    """The dictionary's lemma for this exact spelling. It ignores the part of speech."""
    return _dictionary(language).get(form)


def has_plural(word: str) -> bool:
    """Whether an English spelling has a plural in common use, as "saw" has and "won" has not."""
    plural = word + "s"
    return zipf(plural) >= _PLURAL_IN_USE and listed_lemma(plural) == word


@cache
def _dictionary(language: str) -> Mapping[str, str]:
    # As a Python dict, German alone would take over 100 MB.
    from simplemma.strategies.dictionaries import LOW_MEMORY_DICTIONARY_FACTORY

    try:
        return LOW_MEMORY_DICTIONARY_FACTORY.get_dictionary(language)
    except ValueError:  # it has none for this language
        return {}


def zipf(word: str, language: str = "en") -> float:
    """How common a word is, as log10 of its uses per billion words: "the" 7, unlisted 0."""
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
    if word.isascii() and language != "tr":  # in Turkish, the lower case of I is ı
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
    hashes = np.fromiter(map(hash, chain.from_iterable(bands)), np.int64)
    values = np.repeat(9 - np.arange(len(bands), dtype=np.float32) / 100, list(map(len, bands)))
    order = np.argsort(hashes)
    return hashes[order], values[order]
