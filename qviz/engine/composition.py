"""Words in a sentence, and the state of a phrase. The paper only sketches this; the rule is ours.

A neighbour d measures a word softly: each word v of V passes with the probability s(d, v), the
normalised overlap of their states. So d acts through its meaning, wherever it has been seen.
"""

from __future__ import annotations

import itertools
import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from numbers import Integral
from typing import TYPE_CHECKING

import numpy as np
from scipy.sparse import block_diag, csr_array

from qviz.corpus.collapse import collapse, word_of
from qviz.corpus.reading import parse
from qviz.corpus.relations import MEANINGS, directed
from qviz.corpus.sentence import Sentence, Token
from qviz.engine.density import Density
from qviz.engine.kets import Kets
from qviz.engine.measurement import measure_softly
from qviz.engine.slots import require_slots, rewritten
from qviz.engine.space import EMPTY, distinct_rows
from qviz.errors import QvizError

if TYPE_CHECKING:
    from qviz.engine.model import Model

BREADTH = 12  # how many words, besides d itself, may pass; with 0 the measurement is sharp
MAX_WORDS = 30
_MAX_OWN_TERMS = 1_000_000
THE_PHRASE = -1  # in place of a document's number, for the usage that the phrase itself adds

# From a word and its state, if it has one, to other words and how like it they are, in (0, 1].
Likeness = Callable[[str, Density | None], Iterable[tuple[str, float]]]


@dataclass(frozen=True, eq=False)
class Step:
    """The soft measurement of one cluster by the neighbours that stand in it."""

    slot: int
    neighbours: tuple[str, ...]
    passes: Mapping[str, float]  # s(d, v)
    probability: float  # if 0, the step was skipped, and the explanation says why
    explanation: str = ""


@dataclass(frozen=True, eq=False)
class InContext:
    word: str
    position: int  # in the sentence, from 0
    before: Density | None  # in the corpus; if None, the explanation says why
    state: Density | None
    steps: tuple[Step, ...] = ()
    explanation: str = ""
    kept: float = 1.0  # the product of the shares of the trace that the steps kept


@dataclass(frozen=True, eq=False)
class Phrase:
    words: tuple[InContext, ...]  # dependents before their heads
    ignored: tuple[str, ...]  # content words that no relation in a cluster joins to the head

    @property
    def head(self) -> InContext:
        return self.words[-1]

    @property
    def state(self) -> Density:
        if self.head.state is None:
            raise QvizError(self.head.explanation)
        return self.head.state

    def overlap(self, other: Phrase) -> float:
        return overlap(self.state, other.state)


def overlap(rho: Density, sigma: Density) -> float:
    """Tr(ρσ) / √(Tr ρ² · Tr σ²), which is 1 only for equal states."""
    return min(rho.similarity(sigma) / math.sqrt(rho.purity * sigma.purity), 1.0)


def in_context(
    model: Model, sentence: Sentence | str, breadth: int = BREADTH, likeness: Likeness | None = None
) -> list[InContext]:
    """Each content word, measured by its neighbours in the sentence, heads and dependents alike."""
    reader = _Reader(model, sentence, breadth, likeness)
    alone = {at: reader.alone(at) for at in reader.words}
    passes = {at: reader.passes(word) for at, word in alone.items()}
    return [
        reader.measured(word, word.before, reader.dependents[at] + reader.heads[at], passes)
        for at, word in alone.items()
    ]


def compose(
    model: Model,
    phrase: Sentence | str,
    breadth: int = BREADTH,
    likeness: Likeness | None = None,
    count_phrase: bool = True,
) -> Phrase:
    """Work up the tree: each head is measured by its dependents, once theirs have measured them.

    A measurement can only pick among the usages that a head has. So with `count_phrase`, the
    phrase first joins them as one more, and can say something that the corpus never did.
    """
    reader = _Reader(model, phrase, breadth, likeness)
    order = reader.bottom_up()
    done: list[InContext] = []
    passes: dict[int, dict[str, float]] = {}
    for at in order:
        word = reader.alone(at)
        links = [(slot, other) for slot, other in reader.dependents[at] if other in passes]
        start = reader.with_own_usage(word, links) if count_phrase else word.before
        done.append(reader.measured(word, start, links, passes))
        if at != order[-1]:
            passes[at] = reader.passes(done[-1])
    return Phrase(tuple(done), tuple(w for at, w in reader.words.items() if at not in order))


Links = list[tuple[int, int]]  # a slot, and the position of the neighbour in it


class _Reader:
    """One sentence, read against a model."""

    breadth: int
    likeness: Likeness
    tokens: tuple[Token, ...]
    words: dict[int, str]  # the content words, by position
    numbers: dict[str, int]  # the words of V

    def __init__(
        self, model: Model, sentence: Sentence | str, breadth: int, likeness: Likeness | None
    ) -> None:
        self.model, self.space = model, model.lexicon.space
        require_slots(self.space)
        if not isinstance(breadth, Integral) or breadth < 0:
            raise QvizError(f"The breadth is {breadth!r}; give a whole number, at least 0.")
        self.breadth, self.likeness = breadth, likeness or self._nearest
        self.numbers = {word: number for number, word in enumerate(self.space.vocabulary)}
        self.tokens = tokens = _one_sentence(sentence).tokens
        self.words = {at: word for at, token in enumerate(tokens) if (word := word_of(token))}
        if not 0 < len(self.words) <= MAX_WORDS:
            raise QvizError(
                f"This has {len(self.words)} content words (nouns, verbs, adjectives and the "
                f"like); give between 1 and {MAX_WORDS}."
            )
        self.dependents: dict[int, Links] = defaultdict(list)
        self.heads: dict[int, Links] = defaultdict(list)
        self.below: dict[int, list[int]] = defaultdict(list)  # in a cluster or not
        for head, dependent, label in collapse(tokens):
            if label in MEANINGS and head in self.words and dependent in self.words:
                self.below[head].append(dependent)
                self._link(self.dependents[head], label, False, dependent)
                self._link(self.heads[dependent], label, True, head)

    def _link(self, links: Links, label: str, to_head: bool, other: int) -> None:
        # By cluster alone: a new sentence may have a relation that the corpus never does.
        relation = directed(label, to_head, self.tokens[other].pos)
        clusters = enumerate(self.space.clusters)
        links += [(slot, other) for slot, cluster in clusters if relation in cluster.relations]

    def bottom_up(self) -> list[int]:
        """The head of the phrase last, after all that it reaches through the clusters."""

        def walk(at: int, below: Mapping[int, list[int]], seen: set[int]) -> list[int]:
            seen.add(at)  # a relative clause leads back to its noun
            lower = [walk(other, below, seen) for other in below[at] if other not in seen]
            return [*itertools.chain(*lower), at]

        def depth(at: int) -> int:
            return 1 + depth(self.tokens[at].head - 1) if self.tokens[at].head else 0

        head = max(self.words, key=lambda at: (len(walk(at, self.below, set())), -depth(at)))
        linked = {at: [other for _, other in self.dependents[at]] for at in self.words}
        return walk(head, linked, set())

    def alone(self, at: int) -> InContext:
        word = self.words[at]
        try:
            if word not in self.model.corpus.graph.word_ids:
                raise QvizError(f"“{word}” is not in the text; add a sentence that uses it.")
            rho = self.model.density(word)
        except QvizError as error:
            return InContext(word, at, None, None, explanation=str(error))
        return InContext(word, at, rho, rho)

    def _nearest(self, word: str, rho: Density | None) -> Iterable[tuple[str, float]]:
        known = word in self.model.corpus.graph.word_ids
        return self.model.nearest_to(rho, self.breadth) if rho is not None and known else []

    def passes(self, neighbour: InContext) -> dict[str, float]:
        """s(d, v) for d itself and the words of V that are most like it."""
        word = neighbour.word
        alike = self.likeness(word, neighbour.state) if self.breadth else []
        others = [(v, min(s, 1.0)) for v, s in alike if v in self.numbers and v != word and s > 0]
        best = sorted(others, key=lambda item: -round(item[1], 10))[: self.breadth]
        return dict([(word, 1.0)] * (word in self.numbers) + best)

    def with_own_usage(self, word: InContext, links: Links) -> Density | None:
        """(nρ + σ) / (n + 1), for a word with n usages. σ is the word as this phrase uses it."""
        slots: dict[int, set[int]] = defaultdict(set)
        for slot, other in links:
            if self.words[other] in self.numbers:
                slots[slot].add(self.numbers[self.words[other]])
        rho = word.before
        if not slots:
            return rho
        blank = Kets.of_rows(self.space, np.full((1, len(self.space.clusters)), EMPTY))
        own = _written_into(blank if rho is None else rho.kets, slots) or _written_into(
            blank, slots
        )
        assert own is not None  # a single row cannot cancel
        documents = np.full(len(own), THE_PHRASE)
        if rho is None:
            return Density(word.word, own, documents, 1.0)
        n = int(np.count_nonzero(rho.kets.squared_norms))
        both = csr_array(block_diag([rho.kets.amplitudes * n**0.5, own.amplitudes]))
        rows, which = distinct_rows(np.concatenate([rho.kets.rows, own.rows]))
        merge = csr_array((np.ones(len(which)), (np.arange(len(which)), which)))
        kets = Kets(self.space, rows, both @ merge)
        return Density.normalised(word.word, kets, np.append(rho.documents, documents), n + 1)

    def measured(
        self,
        word: InContext,
        state: Density | None,
        links: Links,
        passes: Mapping[int, Mapping[str, float]],
    ) -> InContext:
        if state is None:
            return word
        steps, kept = [], 1.0
        for slot in sorted({slot for slot, _ in links}):
            others = sorted({other for each, other in links if each == slot})
            # Neighbours in one slot add up in a ket, so being like any one of them is enough.
            either: dict[str, float] = {}
            for v, s in itertools.chain(*(passes[other].items() for other in others)):
                either[v] = max(s, either.get(v, 0.0))
            result = measure_softly(state, slot, either)
            names = tuple(self.words[other] for other in others)
            why = result.explanation
            if not either:
                why = f"“{names[0]}” is not in the vocabulary V, and no word there is like it."
            steps.append(Step(slot, names, either, result.probability, why))
            state, kept = result.state or state, kept * result.kept
        return InContext(
            word.word, word.position, word.before, state, tuple(steps), word.explanation, kept
        )


def _written_into(kets: Kets, slots: Mapping[int, set[int]]) -> Kets | None:
    """The kets with these slots overwritten, scaled to a trace of 1; None if they cancel."""
    for slot, words in slots.items():
        if kets.amplitudes.nnz * len(words) > _MAX_OWN_TERMS:
            raise QvizError(
                f"This phrase multiplies out to over {_MAX_OWN_TERMS:,} terms; shorten it."
            )
        sources = np.repeat(np.arange(len(kets.rows)), len(words))
        filling = np.tile(sorted(words), len(kets.rows))
        kets = rewritten(kets, slot, sources, filling, np.ones(len(sources)))
    trace = kets.squared_norms.sum() if kets.amplitudes.nnz else 0.0
    return Kets(kets.space, kets.rows, kets.amplitudes / trace**0.5) if trace > 1e-12 else None


def _one_sentence(sentence: Sentence | str) -> Sentence:
    if isinstance(sentence, Sentence):
        return sentence
    corpus = parse(sentence)
    if corpus.sentence_count != 1:
        raise QvizError(f"Give one sentence or phrase; this text has {corpus.sentence_count}.")
    return corpus.sentence(0)
