"""What an English spaCy model knows about single words, read from its tables and its tagger."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    from spacy.language import Language

_FRAMES = ("_", "the thing _ .", "the things _ .", "a _ thing", "the _ are")


class Leaning(NamedTuple):
    """The tagger's log-odds for a word, away from its sentence."""

    verb: float  # a finite verb, against a noun or an adjective
    adjective: float  # against a noun
    plural: float  # against a singular


class Lexicon:
    def __init__(self, nlp: Language) -> None:
        self._nlp = nlp
        lemmatizer: Any = nlp.get_pipe("lemmatizer")
        index, self._irregular, self._rules = (
            lemmatizer.lookups.get_table(f"lemma_{name}") for name in ("index", "exc", "rules")
        )
        self._known = {pos: frozenset(index[pos]) for pos in ("noun", "verb", "adj", "adv")}

    def lists(self, word: str, pos: str) -> bool:
        return word in self._known[pos]

    def stem(self, word: str, pos: str) -> str | None:
        """The noun or verb that a lower-case word is an inflected form of, if any."""
        if word in self._irregular[pos]:
            return self._irregular[pos][word][0]
        if word.endswith("ss"):
            return None
        stems = (word[: -len(old)] + new for old, new in self._rules[pos] if word.endswith(old))
        return next((stem for stem in stems if len(stem) > 1 and self.lists(stem, pos)), None)

    def can_be(self, word: str, pos: str) -> bool:
        return self.lists(word, pos) or self.stem(word, pos) is not None

    def is_plural(self, word: str) -> bool:
        return self.stem(word, "noun") is not None

    def leanings(self, words: Sequence[str]) -> list[Leaning]:
        """Put each word into a few neutral frames, and see how the tagger takes it."""
        from spacy.tokens import Doc

        frames = [frame.split() for frame in _FRAMES]
        docs = [
            Doc(self._nlp.vocab, [word if slot == "_" else slot for slot in frame])
            for word in words
            for frame in frames
        ]
        encoder: Any = self._nlp.get_pipe("tok2vec")
        tagger: Any = self._nlp.get_pipe("tagger")
        scores = iter(tagger.model.predict(list(encoder.pipe(docs))))
        leanings = []
        for word in words:
            alone, after_one, after_many, before_noun, before_are = (
                dict(zip(tagger.labels, next(scores)[frame.index("_")].tolist(), strict=True))
                for frame in frames
            )
            verb = sum(
                _odds(tags, "VB VBP VBZ VBD", "NN NNS JJ")
                for tags in (alone, after_one if word.endswith("s") else after_many)
            )
            adjective = _odds(before_noun, "JJ JJR JJS VBN", "NN NNS NNP")
            leanings.append(Leaning(verb / 2, adjective, _odds(before_are, "NNS", "NN")))
        return leanings


@cache
def lexicon_of(nlp: Language) -> Lexicon | None:
    """None unless the pipeline is English and built like spaCy's own small to large models."""
    if nlp.lang != "en" or not {"tok2vec", "tagger", "lemmatizer"} <= set(nlp.pipe_names):
        return None
    try:
        return Lexicon(nlp)
    except (AttributeError, KeyError):  # a lemmatiser without tables
        return None


def _odds(scores: dict[str, float], these: str, those: str) -> float:
    return max(scores[tag] for tag in these.split()) - max(scores[tag] for tag in those.split())
