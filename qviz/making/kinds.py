"""Finds each noun's kinds, from phrases like "animals such as dogs" (Hearst's patterns)."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

import numpy as np

from qviz.corpus.collapse import collapse
from qviz.corpus.sentence import Token, word_set
from qviz.corpus.store import Corpus
from qviz.english.file import Kinds
from qviz.english.vectors import WordVectors
from qviz.errors import QvizError
from qviz.making.vectors import as_typed
from qviz.support.allowance import Progress

MOST_KINDS = 80  # each kind adds a dimension; with too many, every word would lie inside the noun
LEAST_COSINE = 0.05

_CUES = word_set("such including like other")
_SORTS = word_set(
    "kind type sort form variety species genus breed family class group member style category "
    "example piece subspecies subtype genre"
)


def find_kinds(corpus: Corpus, vectors: WordVectors, progress: Progress | None = None) -> Kinds:
    """Each noun's kinds. "X is a Y" must be found more often than "Y is an X", and be related."""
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
    """Matches the patterns in one sentence. Words are given by their positions in it."""

    def __init__(self, tokens: Sequence[Token]) -> None:
        self.tokens, self.links = tokens, collapse(tokens)
        self.below: dict[tuple[int, str], list[int]] = defaultdict(list)
        for head, dependent, label in self.links:
            self.below[head, label].append(dependent)
        self.first = {link.dependent: link.head for link in self.links if link.label == "conj"}

    def pairs(self, is_opening: bool) -> Iterator[tuple[int, int]]:
        """Yield (kind, noun) pairs. "X is a breed of Y" gives Y as well as *breed*."""
        for kind, noun in self._matches(is_opening):
            for each in (noun, *self._after_kind_of(noun)):
                # Skip "problems such as the loss of a job": a loss in general is not a problem.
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
        """Whether this is a general "X is a Y". Only a document's first sentence is checked."""
        token = self.tokens[noun]
        is_plural = token.form.lower() != token.lemma.lower()
        is_general = (
            is_plural or {"a", "an"} & {*self._forms(noun, "det")} or self._after_kind_of(noun)
        )
        is_bare = not self.below[kind, "nn"] + self.below[kind, "amod"]
        return (
            bool(self._forms(noun, "cop") and is_general and is_bare)
            and not self.below[noun, "neg"]
        )

    def _after_kind_of(self, noun: int) -> list[int]:
        if self.tokens[noun].lemma.lower() not in _SORTS:
            return []
        return [at for at in self.below[noun, "prep"] if self._forms(at, "case") == ["of"]]

    def _forms(self, at: int, label: str) -> list[str]:
        """A word's dependents with this label. Later words of a list share the first one's "as"."""
        found = self.below[at, label]
        if not found and label in ("case", "cop") and at in self.first:
            found = self.below[self.first[at], label]
        return [self.tokens[each].form.lower() for each in found]

    def _is_noun(self, at: int) -> bool:
        return self.tokens[at].pos == "NOUN" and any(map(str.isalpha, self.tokens[at].form))
