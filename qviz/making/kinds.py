"""From an English corpus to each noun's kinds, by Hearst's patterns (docs/meanings.md)."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

import numpy as np

from qviz.corpus.collapse import collapse
from qviz.corpus.sentence import Token, word_set
from qviz.corpus.store import Corpus
from qviz.english.kinds import Kinds
from qviz.english.vectors import WordVectors
from qviz.errors import QvizError
from qviz.making.spelling import as_typed
from qviz.support.allowance import Progress

MOST_KINDS = 80  # each adds a dimension to the noun's support, and a full one would hold anything
LEAST_COSINE = 0.05

_CUES = word_set("such including like other")
_SORTS = word_set(
    "kind type sort form variety species genus breed family class group member style category "
    "example piece subspecies subtype genre"
)


def find_kinds(corpus: Corpus, vectors: WordVectors, progress: Progress | None = None) -> Kinds:
    """Each noun's kinds: the pairs of related words that are found more often than their reverse."""
    counts = pattern_counts(corpus, progress)
    ranked = defaultdict(list)
    for (kind, noun), count in counts.items():
        cosine = float(np.dot(*vectors.of_words([kind, noun])))
        if count > counts[noun, kind] and cosine > LEAST_COSINE:
            ranked[noun].append((-round(cosine * count**0.5, 9), kind))
    if not ranked:
        raise QvizError(
            "This corpus names no kinds, as “animals such as dogs” does; use more text."
        )
    return {
        noun: {kind: counts[kind, noun] for _, kind in sorted(ranked[noun])[:MOST_KINDS]}
        for noun in sorted(ranked)
    }


def pattern_counts(corpus: Corpus, progress: Progress | None = None) -> Counter[tuple[str, str]]:
    """How often the corpus says that the first noun is a kind of the second."""
    if corpus.language != "en":
        raise QvizError("Kinds are found by English patterns; give an English corpus.")
    graph = as_typed(corpus).graph
    is_cue = np.array([string.lower() in _CUES for string in corpus.strings])[corpus.form]
    openings = set(corpus.document_starts[:-1].tolist())
    numbers = sorted({*corpus.sentence_of(np.flatnonzero(is_cue)).tolist(), *openings})
    counts: Counter[tuple[str, str]] = Counter()
    for done, number in enumerate(numbers, 1):
        words = graph.word_of[corpus.sentence_starts[number] :]
        for kind, noun in _Patterns(corpus.sentence(number).tokens).pairs(number in openings):
            counts[graph.words[words[kind]], graph.words[words[noun]]] += 1
        if progress and (done % 1000 == 0 or done == len(numbers)):
            progress(done, len(numbers))
    return counts


class _Patterns:
    """One sentence. Words are their positions in it."""

    def __init__(self, tokens: Sequence[Token]) -> None:
        self.tokens, self.links = tokens, collapse(tokens)
        self.below: dict[tuple[int, str], list[int]] = defaultdict(list)
        for head, dependent, label in self.links:
            self.below[head, label].append(dependent)
        self.first = {link.dependent: link.head for link in self.links if link.label == "conj"}

    def pairs(self, is_opening: bool) -> Iterator[tuple[int, int]]:
        """A kind, and the noun that it is a kind of. In "kinds of Y", Y counts too."""
        for kind, noun in self._matches(is_opening):
            for each in (noun, *self._sorted_by(noun)):
                # "The loss of a job" is a kind of something that "loss" alone is not.
                if self._is_noun(kind) and self._is_noun(each) and not self.below[kind, "prep"]:
                    yield kind, each

    def _matches(self, is_opening: bool) -> Iterator[tuple[int, int]]:
        for head, dependent, label in self.links:
            if label == "prep" and self._gives_examples(head, dependent):
                yield dependent, head
            elif label == "conj" and "other" in self._forms(dependent, "amod"):
                earlier = [at for at in self.below[head, "conj"] if at < dependent]
                yield from ((at, dependent) for at in (head, *earlier))
            elif label == "appos" and is_opening and self._defines(head, dependent):
                yield head, dependent

    def _gives_examples(self, noun: int, kind: int) -> bool:
        """Whether this is "Y such as X", "Y including X" or "Y like X"."""
        marks = self._forms(kind, "case")
        if "as" in marks:
            first = self.first.get(kind, kind)
            return "such" in self._forms(first, "amod") + self._forms(noun, "amod") + marks
        return marks in (["including"], ["like"])

    def _defines(self, kind: int, noun: int) -> bool:
        """Whether this is "X is a Y". Past a document's first sentence, that is mostly of one X."""
        token = self.tokens[noun]
        is_plural = token.form.lower() != token.lemma.lower()
        is_general = is_plural or {"a", "an"} & {*self._forms(noun, "det")} or self._sorted_by(noun)
        is_bare = not self.below[kind, "nn"] + self.below[kind, "amod"]
        return (
            bool(self._forms(noun, "cop") and is_general and is_bare)
            and not self.below[noun, "neg"]
        )

    def _sorted_by(self, noun: int) -> list[int]:
        if self.tokens[noun].lemma.lower() not in _SORTS:
            return []
        return [at for at in self.below[noun, "prep"] if self._forms(at, "case") == ["of"]]

    def _forms(self, at: int, label: str) -> list[str]:
        """The forms of a word's dependents with this label. A list shares its first word's marks."""
        found = self.below[at, label]
        if not found and label in ("case", "cop") and at in self.first:
            found = self.below[self.first[at], label]
        return [self.tokens[each].form.lower() for each in found]

    def _is_noun(self, at: int) -> bool:
        return self.tokens[at].pos == "NOUN" and any(map(str.isalpha, self.tokens[at].form))
