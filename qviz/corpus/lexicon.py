"""What an English spaCy model knows about single words, read from its tables and its tagger."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    from spacy.language import Language


def word_set(text: str) -> frozenset[str]:
    return frozenset(text.split())


# The function words are the only words we list ourselves.
SINGULARS = word_set("a an this each every another one")
DETERMINERS = SINGULARS | word_set("the these those my your his her its our their some no all many")
SUBJECTS = word_set("i you we they he she it")
OBJECTS = word_set("me you us them him her it")
LINKS = word_set(
    "of in on at to for from with by into onto over under near through about across around behind "
    "between without against after before during that which who when if because"
)
CONJUNCTIONS = word_set("and or but")
AUXILIARIES = word_set(
    "am is are was were has have had do does did can could will would shall should may might must"
)
CLOSED = DETERMINERS | SUBJECTS | OBJECTS | LINKS | CONJUNCTIONS | AUXILIARIES | {"not"}


class Leaning(NamedTuple):
    """The tagger's log-odds for a word, away from its sentence."""

    verb: float  # against a noun; about 0 for the average word that can be either
    adjective: float  # against a noun
    plural: float  # against a singular; about -7 for an ordinary singular


class Lexicon:
    def __init__(self, nlp: Language) -> None:
        self._nlp = nlp
        lemmatizer: Any = nlp.get_pipe("lemmatizer")
        index, self._irregular, self._rules = (
            lemmatizer.lookups.get_table(f"lemma_{name}") for name in ("index", "exc", "rules")
        )
        self._known = {pos: frozenset(index[pos]) for pos in ("noun", "verb", "adj", "adv")}
        # spaCy searches these as lists of up to 57,000 words, which takes a sixth of its time.
        for pos, words in self._known.items():
            index[pos] = words

    def lists(self, word: str, pos: str) -> bool:
        return word in self._known[pos]

    def irregular(self, word: str, pos: str) -> str | None:
        return self._irregular[pos].get(word, [None])[0]

    def stem(self, word: str, pos: str) -> str | None:
        """The noun or verb that a lower-case word is an inflected form of, if any."""
        if word in self._irregular[pos]:
            stem = self.irregular(word, pos)
            return stem if stem != word else None
        if word.endswith("ss"):
            return None
        stems = (word[: -len(old)] + new for old, new in self._rules[pos] if word.endswith(old))
        return next((stem for stem in stems if len(stem) > 1 and self.lists(stem, pos)), None)

    def can_be(self, word: str, pos: str) -> bool:
        return self.lists(word, pos) or self.stem(word, pos) is not None

    def is_plural(self, word: str) -> bool:
        if word in CLOSED:
            return word in ("i", "you", "we", "they", "these", "those")
        if self.stem(word, "noun"):
            return True
        return word[-1] == "s" and word[-2:] not in ("ss", "us") and not self.lists(word, "noun")

    def leanings(self, words: Sequence[str]) -> list[Leaning]:
        """Put each word into a few neutral frames, and see how the tagger takes it."""
        from spacy.tokens import Doc

        probed = [word for word in dict.fromkeys(words) if word not in CLOSED]
        frames = []
        for word in probed:
            stem = self.stem(word, "verb") or word
            frames += [["that", stem, "."], ["and", stem, "."], ["and", word, "."]]
            frames += [["a", word, "thing"], ["the", word, "are"]]
        encoder: Any = self._nlp.get_pipe("tok2vec")
        tagger: Any = self._nlp.get_pipe("tagger")
        docs = list(encoder.pipe(Doc(self._nlp.vocab, frame) for frame in frames))
        scores = [dict(zip(tagger.labels, s[1], strict=True)) for s in tagger.model.predict(docs)]
        found = {
            probed[i // 5]: Leaning(
                sum(_odds(s, "VB VBP VBZ VBD", "NN NNS JJ") for s in scores[i : i + 3]) / 3 + 3.7,
                _odds(scores[i + 3], "JJ JJR JJS VBN", "NN NNS NNP"),
                _odds(scores[i + 4], "NNS", "NN"),
            )
            for i in range(0, len(scores), 5)
        }
        return [found.get(word, Leaning(0, 0, -7)) for word in words]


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
    return float(max(scores[t] for t in these.split()) - max(scores[t] for t in those.split()))
