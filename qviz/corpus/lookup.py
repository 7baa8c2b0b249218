"""From words as someone typed them to the words of a corpus that they mean."""

import difflib
import itertools
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from qviz.corpus.collapse import stop_class
from qviz.corpus.graph import Graph
from qviz.corpus.segment import split_documents
from qviz.corpus.sentence import Token
from qviz.errors import QvizError
from qviz.support.checks import either, require_kind

MISSING = -1
_ENDINGS = (("s", ""), ("es", ""), ("ies", "y"))


def stems(spelling: str) -> list[str]:
    """What it may be the plural of."""
    return [spelling.removesuffix(old) + new for old, new in _ENDINGS if spelling.endswith(old)]


@dataclass(frozen=True, eq=False)
class Lookup:
    graph: Graph
    strings: list[str]  # what the columns index
    form: np.ndarray
    lemma: np.ndarray
    pos: np.ndarray

    def numbers(self, spellings: Iterable[str]) -> dict[str, int]:
        """The number of the word that each lower-case spelling most often is, or else MISSING."""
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

    def word(self, typed: str) -> str:
        require_kind(typed, str, "a word of the text, such as “jaguar”")
        if typed in self.graph.word_ids:
            return typed
        wanted = " ".join(itertools.chain(*split_documents(typed))).lower()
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
        close = self._close_words(wanted)
        offers = either(close or self.graph.words[:3])
        advice = f"did you mean {offers}?" if close else f"try {offers or 'adding a sentence'}."
        raise QvizError(f"“{wanted[:40]}” is not in the text; {advice}")

    def _tokens(self, spellings: list[str]) -> dict[str, np.ndarray]:
        """The tokens that have each spelling as their form or lemma, in one pass for them all."""
        if not spellings:
            return {}
        place, spelling_of = (
            {s: at for at, s in enumerate(spellings)},
            np.full(len(self.strings), -1),
        )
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

    @cached_property
    def _offered_words(self) -> np.ndarray:
        return np.array(self.graph.words[:50_000], "U40")

    def _close_words(self, wanted: str) -> list[str]:
        """Those with too few letters in common are ruled out first, as difflib is slow."""
        words, wanted = self._offered_words, wanted[:40]
        shared = sum(np.minimum(np.strings.count(words, c), n) for c, n in Counter(wanted).items())
        bound = 2 * shared / (np.strings.str_len(words) + len(wanted))
        likely = np.argsort(-bound, kind="stable")[:1_000].tolist()
        return difflib.get_close_matches(wanted, [self.graph.words[i] for i in likely], n=3)
