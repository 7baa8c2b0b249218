"""Finds the word of a corpus that a user means, allowing for inflections and typing errors."""

import itertools
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import OSA

from qviz.corpus.collapse import stop_class
from qviz.corpus.dictionary import has_plural, listed_lemma
from qviz.corpus.graph import Graph
from qviz.corpus.segment import split_documents
from qviz.corpus.sentence import Token
from qviz.errors import QvizError
from qviz.support.checks import either, require_kind

MISSING = -1
_WORDS_GUESSED = 50_000
_SOUNDS = str.maketrans("kyzj", "cisg")
_ENDINGS = (("s", ""), ("es", ""), ("ies", "y"))


def stems(spelling: str) -> list[str]:
    """The singulars that a spelling may be the plural of."""
    return [spelling.removesuffix(old) + new for old, new in _ENDINGS if spelling.endswith(old)]


def close_words(typed: str, words: Sequence[str], language: str) -> list[str]:
    """The words that a misspelling may have meant, the best first. Ties keep their order.

    One typing error is allowed: a letter added, dropped, changed or swapped. A long non-word may
    have two. If nothing is that close, words that start alike are offered.
    """
    if not (typed := typed[:40]):
        return []
    is_word = listed_lemma(typed, language) is not None
    most = 2 if len(typed) > 5 and not is_word else 1
    for spelling in (typed, *stems(typed)):
        found = process.extract(spelling, words, scorer=OSA.distance, score_cutoff=most, limit=None)
        slips = {
            word: (
                OSA.distance(_sound(word), _sound(spelling)),
                sorted(word) != sorted(spelling),
                word[0] != typed[0],
            )
            for word, _, _ in found
            if word[0] == typed[0] or not is_word
        }
        if slips:
            return [word for word in slips if slips[word] == min(slips.values())]
    start = typed[: max(6, len(typed) - 3)]
    return [word for word in words if word.startswith(start)] if len(typed) > 3 else []


def one_word_advice(typed: str) -> str | None:
    """What to tell a user who typed several words where one is wanted; None for a single word."""
    words = re.findall(r"[^\s,;/]+", typed)
    return "type just one word." if len(words) > 1 else None


def _sound(word: str) -> str:
    """Simplify a spelling so that words that sound alike match: "ph" becomes "f", and so on."""
    return re.sub(r"(.)\1", r"\1", word.replace("ph", "f").translate(_SOUNDS))


@dataclass(frozen=True, eq=False)
class Lookup:
    """Finds a corpus's words from their spellings."""

    graph: Graph
    strings: list[str]  # what the columns index
    form: np.ndarray
    lemma: np.ndarray
    pos: np.ndarray

    def numbers(self, spellings: Iterable[str]) -> dict[str, int]:
        """Map each lower-case spelling to the number of its likeliest word, or to MISSING."""
        ids = self.graph.word_ids
        found = {spelling: ids.get(spelling, MISSING) for spelling in spellings}
        for spelling, tokens in self._tokens([s for s in found if found[s] == MISSING]).items():
            words = self.graph.word_of[tokens]
            if (words >= 0).any():
                found[spelling] = int(np.bincount(words[words >= 0]).argmax())
            elif not len(tokens):
                found[spelling] = next((ids[s] for s in stems(spelling) if s in ids), MISSING)
        # In sketches "teeth" may be a mere neighbour, while *tooth* has subtrees.
        linked = np.append(np.diff(self.graph.link_starts) > 0, False)
        bare = [s for s, number in found.items() if number != MISSING and not linked[number]]
        for spelling, tokens in self._tokens(bare).items():
            words = self.graph.word_of[tokens]
            if linked[words].any():
                found[spelling] = int(np.bincount(words[linked[words]]).argmax())
        return found

    def pair_numbers(self, pairs: Sequence[tuple[str, ...]]) -> np.ndarray:
        found = self.numbers(itertools.chain(*pairs))
        return np.array([[found[word] for word in pair] for pair in pairs], np.int64)

    def word(self, typed: str, language_of: Callable[[], str]) -> str:
        """The corpus's word for a typed one. `language_of` can be slow, so it is called last."""
        require_kind(typed, str, "a word of the text, such as “jaguar”")
        if typed in self.graph.word_ids:
            return typed
        wanted = " ".join(itertools.chain(*split_documents(typed))).lower()
        if wanted != (quoted := wanted.strip('"')):  # it means only itself
            if quoted not in self.graph.word_ids:
                raise QvizError(f"“{quoted[:40]}” is not in the text; try it without quotes.")
            return quoted
        if not wanted:
            raise QvizError("No word was given; name a word of the text.")
        if (number := self.numbers([wanted])[wanted]) != MISSING:
            return self.graph.words[number]
        if len(tokens := self._tokens([wanted])[wanted]):
            kind = stop_class(Token(wanted, wanted, self.strings[self.pos[tokens[0]]], 0, ""))
            raise QvizError(
                f"“{wanted}” is a stop word here (every {kind} is), so it has no state; "
                "choose a noun, verb or adjective."
            )
        language = language_of()
        if not (language == "en" and has_plural(wanted)):  # "span" is no form of *spin*
            for spelling in (wanted, wanted.capitalize()):
                lemma = (listed_lemma(spelling, language) or "").lower()
                if lemma in self.graph.word_ids:
                    return lemma
        close = close_words(wanted, self.graph.words[:_WORDS_GUESSED], language)[:3]
        advice = (
            one_word_advice(wanted) or f"try {either(self.graph.words[:3]) or 'adding a sentence'}."
        )
        advice = f"did you mean {either(close)}?" if close else advice
        raise QvizError(f"“{wanted[:40]}” is not in the text; {advice}")

    def _tokens(self, spellings: list[str]) -> dict[str, np.ndarray]:
        """The tokens that have each spelling as their form or lemma, in one pass for them all."""
        if not spellings:
            return {}
        place = {spelling: at for at, spelling in enumerate(spellings)}
        spelling_of = np.full(len(self.strings), -1)
        for index in np.flatnonzero(np.isin(self._hashes, list(map(hash, spellings)))).tolist():
            spelling_of[index] = place.get(self.strings[index].lower(), -1)
        is_wanted = spelling_of >= 0
        tokens = np.flatnonzero(
            is_wanted[self.form] | is_wanted[self.lemma] if is_wanted.any() else []
        )
        by_form, by_lemma = spelling_of[self.form[tokens]], spelling_of[self.lemma[tokens]]
        which = np.append(by_form, np.where(by_lemma == by_form, -1, by_lemma))
        order = np.argsort(which, kind="stable")
        starts = np.searchsorted(which[order], np.arange(len(spellings)))
        return dict(zip(spellings, np.split(np.tile(tokens, 2)[order], starts)[1:], strict=True))

    @cached_property
    def _hashes(self) -> np.ndarray:
        return np.fromiter(map(hash, map(str.lower, self.strings)), np.int64)
