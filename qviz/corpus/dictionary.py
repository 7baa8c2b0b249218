"""A language's words and their lemmas, from the dictionaries of the `simplemma` package."""

from collections.abc import Mapping
from functools import cache, lru_cache

from qviz.corpus.frequencies import zipf

_PLURAL_IN_USE = 2.4  # Zipf value: "spokes" has more, and "wons" less


@lru_cache(maxsize=50_000)
def listed_lemma(form: str, language: str = "en") -> str | None:
    """The dictionary's lemma for exactly this spelling. It has one, whatever the part of speech."""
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
