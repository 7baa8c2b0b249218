"""What every model answers, and the paper's model: a corpus, its clusters and their phases."""

import cmath
import copy
import itertools
import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import partial
from numbers import Number
from typing import Any, ClassVar, NamedTuple, Protocol, Self

import numpy as np
from scipy.sparse import diags_array, eye_array

from qviz.corpus.relations import RELATIONS
from qviz.corpus.sentence import Sentence
from qviz.corpus.store import Corpus
from qviz.engine import composition
from qviz.engine.core.clusters import NO_SLOT, Cluster, relation_slots
from qviz.engine.core.density import (
    CancelledError,
    Comparison,
    Occurrences,
    Usages,
    breakdown,
    document_sums,
    trace,
)
from qviz.engine.core.kets import KetList, Kets, Products, alphas
from qviz.engine.core.measures import roots
from qviz.engine.core.rounding import CANCELLED, SLIGHT, heaviest
from qviz.engine.core.space import Space
from qviz.engine.core.subtrees import Neighbours, neighbours, starts_run, subtrees
from qviz.engine.fast.channels import Channels
from qviz.engine.fast.kets import BlockKets, SparseKets
from qviz.engine.fast.polynomial import Polynomial
from qviz.engine.fast.search import MAX_CANDIDATES, Search
from qviz.engine.printing.axes import Axis, Ends, axes, heaviest_neighbours
from qviz.engine.printing.notation import angle
from qviz.engine.printing.rows import Ket
from qviz.engine.senses import by_sense
from qviz.engine.senses.finding import Sense, find_senses, require_sense_count
from qviz.engine.settings.phases import TypedPhases, parse_phases, probe_phases
from qviz.engine.settings.presets import ClusterSpec, default_phases, make_clusters
from qviz.engine.state import Density, require_state
from qviz.engine.subtree import Subtree, places
from qviz.english.sketches import has_sketches, is_all_sketches, own_tokens
from qviz.english.vectors import WordVectors, english_vectors
from qviz.errors import QvizError
from qviz.support.allowance import Progress, checkpoint, largest_side, require_side
from qviz.support.caching import Cache
from qviz.support.checks import (
    require_between,
    require_choice,
    require_count,
    require_flag,
    require_kind,
    require_limit,
    shown,
)

VOCABULARY_SIZE = 2_000  # unless the corpus has sketches, which need all their words
CORE_WORDS = 600  # a text with more content words takes the fast route
MAX_OVERLAPPING = 2_000  # subtrees of one word, where λ is above 0
_RARE = 40  # occurrences; words with so few are quickly paired all round
_SUBTREES_PAIRED = 400


class NoNeighboursError(QvizError):
    """None of a word's subtrees has a filled slot."""


class Sensitivity(NamedTuple):
    words: tuple[str, str]
    low: float  # of the similarity, over the phases that were tried
    high: float


class Comparable(Protocol):
    def similarity(self, other: Any) -> float: ...
    @property
    def nbytes(self) -> int: ...


class WordModel(ABC):
    """A model never changes once made. Each kind supplies the abstract methods, and no more."""

    name: ClassVar[str]
    label: ClassVar[str]  # in a list of models
    title: ClassVar[str]
    has_slots: ClassVar[bool]  # whether its kets are tensor products
    added_clusters: ClassVar[tuple[Cluster, ...]] = ()  # after those of the relations
    is_adjustable: ClassVar[bool]  # or made for the default clusters and vocabulary
    is_quick_to_search: ClassVar[bool]  # even in a large corpus
    _words_kept: ClassVar[int]
    _words_paired: ClassVar[int]

    space: Any
    phases: tuple[float, ...]
    overlap: float = 0.0  # λ, whether chosen or implied

    def __init__(self, corpus: Corpus, options: Mapping[str, Any]) -> None:
        if not isinstance(corpus, Corpus):
            raise QvizError("A model needs a corpus; make one with qviz.parse or qviz.read.")
        if options["vocabulary_size"] is not None:
            require_count("The size of the vocabulary", options["vocabulary_size"])
        require_count("The minimum count of a relation", options["min_relation_count"], least=0)
        require_between("Decoherence", options["decoherence"], 0, 1)
        require_flag(options["separate_subtrees"])
        self.corpus, self.options = corpus, options  # as given: None is not chosen
        self.decoherence = 1.0 if options["separate_subtrees"] else float(options["decoherence"])
        self.clusters = make_clusters(options["clusters"]) + self.added_clusters
        self.slot_of = relation_slots(corpus.graph, self.clusters, options["min_relation_count"])
        # These depend on no phase, so copies at other phases share them.
        self._words, self._polynomials = Cache(2 * self._words_kept), Cache(64)
        self._senses, self._vectors_kept = Cache(64), Cache(1)

    def _turn_to(self, phases: TypedPhases | None) -> None:
        count = len(self.clusters)
        self.phases = (
            default_phases(self.clusters) if phases is None else parse_phases(phases, count)
        )
        self._chosen_phases = None if phases is None else self.phases
        self._states, self._candidates = Cache(self._words_kept), Cache(1)

    def with_phases(self, phases: TypedPhases) -> Self:
        """The same model at other phases. It shares all that was computed from the corpus."""
        turned = copy.copy(self)
        turned._turn_to(parse_phases(phases, len(self.clusters)))
        return turned

    def with_options(self, **changes: Any) -> Self:
        """A model of the same corpus, with some of the options of its constructor changed.

        What was never chosen stays implied. Phases return to the default if their number changes.
        """
        options = {"phases": self._chosen_phases, **self.options}
        for name in changes:
            require_choice("option", name, options)
        if "decoherence" in changes:
            options["separate_subtrees"] = False
        clusters = make_clusters(changes.get("clusters", options["clusters"]))
        if len(clusters + self.added_clusters) != len(self.phases):
            options["phases"] = None
        return type(self)(self.corpus, **options | changes)

    def forget_words(self) -> None:
        """Free the memory that grows with a word's frequency."""
        self._words.clear()
        self._states.clear()
        self._candidates.clear()

    @property
    @abstractmethod
    def vocabulary(self) -> tuple[str, ...]: ...

    @abstractmethod
    def subtrees_at(self, tokens: np.ndarray) -> list[Subtree]: ...

    @abstractmethod
    def _neighbours(self, word: int) -> Neighbours: ...

    @abstractmethod
    def _find_occurrences(self, word: int) -> Occurrences:
        """Raises NoNeighboursError where there are none."""

    @abstractmethod
    def _scores(
        self, rho: Density, by: str, candidates: int, count: int, progress: Progress | None
    ) -> np.ndarray:
        """Of the first so many words. Those that are not among the best `count` may get 0."""

    def subtrees(self, word: str) -> list[Subtree]:
        """Every occurrence of the word, in the order of the text."""
        return self.subtrees_at(own_tokens(self.corpus, self._number(word)))

    def _number(self, word: str) -> int:
        return self.corpus.graph.word_ids[self.corpus.find_word(word)]

    def occurrences(self, word: str) -> Occurrences:
        """All that the phases do not change about a word."""
        number = self._number(word)
        return self._words.get(number, lambda: self._find_occurrences(number))

    def subtree_kets(self, word: str) -> KetList:
        """|ψ⟩ for each of the word's `occurrences`."""
        return self.occurrences(word).subtree_kets(self.phases)

    def _bare_ket(self, word: str, token: int) -> Ket:
        """The ket of the subtree at this token, with α left out."""
        with suppress(NoNeighboursError):
            found = self.occurrences(word)
            if token in found.tokens:
                return Ket.among(found.bare, int(np.argmax(found.tokens == token)))
        return Ket.zero(self.space)

    def density(self, word: str) -> Density:
        word = self.corpus.find_word(word)
        return self._states.get(word, lambda: self._density(word))

    def _density(self, word: str) -> Density:
        """Equation 15, summed over the documents and divided by the trace."""
        checkpoint()
        found, psi = self.occurrences(word), self.subtree_kets(word)
        phi = psi.with_amplitudes(found.sums @ psi.amplitudes)
        z, firsts = self._z(word, phi), found.first_subtrees
        if not z:
            raise self._cancelled(word)
        documents = found.documents[firsts]
        usage_of = firsts if self.decoherence == 1 else documents
        return Density(word, phi.with_amplitudes(phi.amplitudes / z**0.5), z, documents, usage_of)

    def _z(self, word: str, phi: KetList) -> float:
        return float(self.channels(word).norm(self.phases))

    def _cancelled(self, word: str) -> CancelledError:
        patterns = self.channels(word).patterns
        if alphas(patterns, self.phases).any():
            cause = "its subtrees have opposite amplitudes, and V is too small to tell them apart"
        else:
            arrows = " and ".join(
                f"{self.clusters[slot].name} ({angle(self.phases[slot])})"
                for slot in np.flatnonzero(patterns[0])
            )
            cause = f"α = 0 for each of its subtrees, as the arrows of {arrows} add up to nothing"
        return CancelledError(f"“{word}” has cancelled out: {cause}; turn one of the phases.")

    def similarity(self, first: str, second: str) -> float:
        """Tr(ρ_w ρ_v), equation 16."""
        polynomial, words = self.polynomial(first, second), (first, second)
        for word, norm in zip(words, polynomial.norms, strict=True):
            if not norm(self.phases):
                raise self._cancelled(self.corpus.find_word(word))
        return float(polynomial(self.phases))

    def channels(self, word: str) -> Channels:
        """The word, with its phases factored out."""
        found = self.occurrences(word)
        return self._words.get(("channels", self._number(word)), lambda: self._channels(found))

    def _channels(self, found: Occurrences) -> Channels:
        return Channels(found)

    def polynomial(self, first: str, second: str) -> Polynomial:
        """The similarity of two words as a function of the phases."""
        checkpoint()
        return self._polynomials.get(
            (self._number(first), self._number(second)),
            lambda: self.channels(first).polynomial(self.channels(second)),
        )

    def comparable(self, word: str) -> Comparable:
        """The word's state in the form that is quickest to compare, for scoring many pairs."""
        return self.density(word)

    def usages(self, word: str, by: str = "document", limit: int | None = None) -> Usages:
        """By "document", by "eigen", or by "sense", in the order of `senses_of`."""
        require_choice("kind of usage", by, ("document", "eigen", "sense"))
        rho = self.density(word)
        if by != "sense":
            return rho.usages(by, limit)
        require_limit(limit)
        return rho.grouped(self.sense_of_kets(word), limit)

    def sense_of_kets(self, word: str) -> np.ndarray:
        """For each of ρ's kets, its place in `senses_of(word)`."""
        found = self.occurrences(word)
        return by_sense.sense_of(found.documents[found.first_subtrees], self.senses_of(word))

    def senses_of(self, word: str, count: int | None = None) -> list[Sense]:
        """The word's documents in labelled groups, whatever the phases. `count` is their number."""
        require_sense_count(count)
        return self._senses.get(
            (self._number(word), count),
            lambda: find_senses(
                self.corpus, self.occurrences(word).tokens, self._sense_vectors(), count
            ),
        )

    def sense_groups(self, word: str, count: int | None = None) -> list[list[int]]:
        """The numbers of each sense's documents."""
        return [list(sense.documents) for sense in self.senses_of(word, count)]

    def _sense_vectors(self) -> WordVectors:
        given = self.options.get("vectors")
        if given is not None and given is not english_vectors():
            return self._vectors_kept.get("given", lambda: _word_vectors(self.corpus, given))
        return self._vectors_kept.get("usual", lambda: by_sense.sense_vectors(self.corpus))

    def axes(self, word: str, count: int = 5, words: int = 8) -> list[Axis]:
        """The leading eigen-usages, each with the neighbours that describe it."""
        require_count("The number of usages", count)
        require_count("The number of words", words)
        rho = self.density(word)
        usages = rho.eigen_usages(count)
        return axes(rho, usages, self._ends(rho, usages, words))

    def _ends(self, rho: Density, usages: Usages, words: int) -> list[Ends]:
        return [(end, ()) for end in heaviest_neighbours(usages, words)]

    def compare(
        self, first: str, second: str, by: str = "document", limit: int | None = None
    ) -> Comparison:
        """The similarity, broken down by "document", "eigen" or "sense"."""
        require_limit(limit)
        total, rho, sigma = (
            self.similarity(first, second),
            self.density(first),
            self.density(second),
        )
        ours, theirs = (self.usages(word, by, limit) for word in (first, second))
        advice = "give a limit, to see the heaviest usages and a remainder"
        require_side(math.isqrt(len(ours) * len(theirs)), "This grid", advice)
        return breakdown(rho, sigma, ours, theirs, total)

    def matrices(self, *words: str | Density) -> tuple[np.ndarray, ...]:
        """The words, or any states of this model, as arrays in one orthonormal basis."""
        states = [word if isinstance(word, Density) else self.density(word) for word in words]
        if not states:
            raise QvizError("No word was given; name one or more words of the text.")
        for state in states:
            self._require_own(state)
        return self._matrices(states)

    def _matrices(self, states: list[Density]) -> tuple[np.ndarray, ...]:
        return tuple(root @ root.conj().T for root in roots(states))

    def _require_own(self, rho: Density) -> None:
        require_state(rho)
        if not self.space.matches(rho.kets.terms.space):
            raise QvizError("This state belongs to another model; take it from this one.")

    def count_cosine(self, first: str, second: str) -> float:
        """The classical contrast: the cosine of how often each neighbour fills each slot."""
        for word in (first, second):
            self.occurrences(word)  # which says why, if it has no neighbours
        ours, theirs = (self.neighbour_counts(word).ravel() for word in (first, second))
        return float(ours @ theirs / np.linalg.norm(ours) / np.linalg.norm(theirs))

    def neighbour_counts(self, word: str) -> np.ndarray:
        """How often each word of V fills each of this word's slots. Shape (|V|, K)."""
        found = self._neighbours(self._number(word))
        counts = np.zeros((len(self.vocabulary), len(self.clusters)), int)
        np.add.at(counts, (found.word, found.slot), 1)
        return counts

    @property
    def default_min_frequency(self) -> int:
        """Rare words are nearly pure states, which score high by chance. 1 for toy text."""
        if is_all_sketches(self.corpus):
            return 1
        return max(1, math.isqrt(len(self.corpus.form)) // 25)

    def nearest(
        self,
        word: str,
        count: int = 10,
        *,
        by: str = "likeness",
        min_frequency: int | None = None,
        progress: Progress | None = None,
    ) -> list[tuple[str, float]]:
        """The most similar words, by "trace" or by "likeness": Tr(ρσ) / √(Tr ρ² · Tr σ²).

        Scores are exact. In a large corpus they are taken for a shortlist.
        """
        least = self.default_min_frequency if min_frequency is None else min_frequency
        require_count("The minimum frequency", least, least=0)
        require_choice("ranking", by, ("trace", "likeness"))
        if progress is not None and not callable(progress):
            raise QvizError(f"The progress is {shown(progress)}; give a function of two numbers.")
        return self._nearest(self.density(word), by, least, count, progress)

    def nearest_to(self, rho: Density, count: int = 10) -> list[tuple[str, float]]:
        """The words nearest to a state, such as a measured word, by likeness."""
        self._require_own(rho)
        return self._nearest(rho, "likeness", self.default_min_frequency, count, None)

    def _nearest(
        self, rho: Density, by: str, least: int, count: int, progress: Progress | None
    ) -> list[tuple[str, float]]:
        require_count("The number of words", count)
        graph = self.corpus.graph
        most = len(graph.words) if is_all_sketches(self.corpus) else MAX_CANDIDATES
        candidates = min(int((graph.counts >= least).sum()), most)
        scores = self._scores(rho, by, candidates, count, progress) if candidates else np.zeros(0)
        ranked = ((graph.words[word], float(scores[word])) for word in heaviest(scores, count + 1))
        return [(word, score) for word, score in ranked if score and word != rho.word][:count]

    def in_context(
        self, sentence: Sentence | str, breadth: int = composition.BREADTH
    ) -> list[composition.InContext]:
        """The state of each content word of a new sentence, given its neighbours there.

        Beyond the paper's model of plain text, the whole sentence also reweighs its senses.
        """
        if isinstance(sentence, str):
            sentence = self.corpus.parse_sentence(sentence)
        words = composition.in_context(self, sentence, breadth)
        if self.has_slots and not (self.overlap or has_sketches(self.corpus)):
            return words
        return by_sense.reweighed(words, sentence, self.senses_of, self._sense_vectors())

    def compose(
        self, phrase: Sentence | str, breadth: int = composition.BREADTH
    ) -> composition.Phrase:
        """The state of a phrase: its head, measured by its dependents from the leaves up."""
        return composition.compose(self, phrase, breadth)

    def sensitive_pairs(
        self, count: int = 5, among: Iterable[tuple[str, str]] | None = None
    ) -> list[Sensitivity]:
        """The pairs whose similarity the phases move most; by default, among `pairable_words`."""
        require_count("The number of pairs", count)
        require_kind(() if among is None else among, Iterable, "a list of pairs of words")
        pairs = list(itertools.combinations(self.pairable_words(), 2) if among is None else among)
        if not all(isinstance(pair, tuple | list) and len(pair) == 2 for pair in pairs):
            raise QvizError("Give each pair as two words, such as ('jaguar', 'elephant').")
        found = [
            Sensitivity(words, float(values.min()), float(values.max()))
            for words, values in self._probed(pairs).items()
            if values.any()
        ]
        found.sort(
            key=lambda each: (round((each.low - each.high) / SLIGHT), round(-each.high / SLIGHT))
        )
        return found[:count]

    def pairable_words(self) -> list[str]:
        """The most frequent of the words that are rare enough to be paired all round at once."""
        graph = self.corpus.graph
        words = np.flatnonzero((graph.counts <= _RARE) & (np.diff(graph.link_starts) > 0))
        words = words[: self._words_paired]
        return [graph.words[w] for w in words[np.cumsum(graph.counts[words]) <= _SUBTREES_PAIRED]]

    def _probed(self, pairs: list[tuple[str, str]]) -> dict[tuple[str, str], np.ndarray]:
        """The similarity of each pair that has one, at each of the probes."""
        probes, found = probe_phases(len(self.clusters)), {}
        for first, second in pairs:
            with suppress(NoNeighboursError):
                found[first, second] = self.polynomial(first, second)(probes)
        return found


class Model(WordModel):
    """Blacoe, Kashefi & Lapata's model of a corpus.

    An option left at None follows from the corpus, and only this constructor decides how:
    λ is 1 with sketches or with `vectors`, else 0; V has 2,000 words, or all words of sketches.
    """

    name, label, title = "paper", "The paper's", "The paper's model"
    has_slots, is_adjustable, is_quick_to_search = True, True, False
    _words_kept, _words_paired = 16, 40
    space: Space

    def __init__(
        self,
        corpus: Corpus,
        phases: TypedPhases | None = None,
        *,
        clusters: ClusterSpec = "paper",
        vocabulary_size: int | None = None,
        min_relation_count: int = 1,
        separate_subtrees: bool = False,
        decoherence: float = 0.0,
        overlap: float | None = None,
        vectors: Mapping[str, np.ndarray] | None = None,
        alpha: Callable[[Subtree], complex] | None = None,
    ) -> None:
        options: dict[str, Any] = {
            "clusters": clusters,
            "vocabulary_size": vocabulary_size,
            "min_relation_count": min_relation_count,
            "separate_subtrees": separate_subtrees,
            "decoherence": decoherence,
            "overlap": overlap,
            "vectors": vectors,
            "alpha": alpha,
        }
        super().__init__(corpus, options)
        if vocabulary_size is None:
            vocabulary_size = len(corpus.graph.words) if has_sketches(corpus) else VOCABULARY_SIZE
        if overlap is None:
            overlap = float(has_sketches(corpus) or vectors is not None)
        require_between("The overlap λ", overlap, 0, 1)
        self.overlap = float(overlap)
        if vectors is not None:
            vectors = options["vectors"] = _word_vectors(corpus, vectors)
        if alpha is not None and not callable(alpha):
            raise QvizError(f"The rule for α is {shown(alpha)}; give a function of a subtree.")
        words, self._own_alpha = corpus.graph.words, alpha
        self.space = Space(words, min(vocabulary_size, len(words)), self.clusters)
        if overlap:
            known = _word_vectors(corpus, vectors)
            # Any word with a vector can then be observed; the last stands for all others.
            self.space = replace(
                self.space, words=[*words, *known, ""], overlap=overlap, vectors=known
            )
        self._is_small = len(corpus.graph.occurrences) <= CORE_WORDS
        self._diagonals = Cache(MAX_CANDIDATES)
        self._turn_to(phases)

    @property
    def vocabulary(self) -> tuple[str, ...]:
        return self.space.vocabulary

    def similarity(self, first: str, second: str) -> float:
        """Tr(ρ_w ρ_v), equation 16."""
        if self._is_small or self._own_alpha:
            return trace(self.density(first), self.density(second))
        return super().similarity(first, second)

    def _neighbours(self, word: int) -> Neighbours:
        graph = self.corpus.graph
        return neighbours(graph, graph.links_of(word), self.slot_of, self.space.size)

    def _find_occurrences(self, word: int) -> Occurrences:
        found = self._neighbours(word)
        if not len(found.token):
            raise self._no_neighbours(word)
        if self.space.overlap and (count := starts_run(found.token).sum()) > self._most_overlapping:
            raise QvizError(
                f"“{self.space.words[word]}” has {count:,} subtrees, and words overlap for at most "
                f"{self._most_overlapping:,}; set λ to 0, or choose a rarer word."
            )
        return self._occurrences_from(found)

    @property
    def _most_overlapping(self) -> int:
        return min(MAX_OVERLAPPING, largest_side())

    def _occurrences_from(self, found: Neighbours) -> Occurrences:
        """Of one word or of several. This is the one place that chooses the core or a fast route."""
        tokens, filled, slots = subtrees(self.corpus.graph, found, self.space)
        products = Products(self.space, slots)
        bare: Kets
        if self._is_small or self.space.overlap:
            kind = Kets if self._is_small else BlockKets
            bare = kind(products, eye_array(len(tokens), format="csr"))
        else:
            bare, firsts = SparseKets.merged(products)
            filled = filled[firsts]
        documents = self.corpus.document_of(tokens)
        starts = starts_run(documents) | starts_run(self.corpus.graph.word_of[tokens])
        return Occurrences(tokens, documents, bare, filled, document_sums(starts, self.decoherence))

    def _no_neighbours(self, word: int) -> NoNeighboursError:
        graph = self.corpus.graph
        relations = graph.relation[graph.links_of(word)]
        if not len(own_tokens(self.corpus, word)):
            cause = "it is only a neighbour in another word's sketch; add its own, or a sentence"
        elif not len(relations):
            cause = "it stands alone or among stop words; add a sentence that says more about it"
        elif (self.slot_of[relations] != NO_SLOT).any():
            cause = "they are all outside the vocabulary V; raise |V|"
        else:
            names = ", ".join(RELATIONS[each] for each in np.unique(relations))
            cause = (
                f"its relations ({names}) are in no cluster or below the minimum count; "
                "add one to a cluster, or lower the minimum"
            )
        return NoNeighboursError(
            f"“{graph.words[word]}” has no neighbours to make a ket from: {cause}."
        )

    def subtree_kets(self, word: str) -> KetList:
        return self._subtree_kets(self.occurrences(word))

    def _subtree_kets(self, found: Occurrences) -> KetList:
        if not self._own_alpha:
            return found.subtree_kets(self.phases)
        own = diags_array([subtree.alpha for subtree in self.subtrees_at(found.tokens)])
        return found.bare.with_amplitudes(own @ found.bare.amplitudes)

    def _z(self, word: str, phi: KetList) -> float:
        if not (self._is_small or self._own_alpha):
            return super()._z(word, phi)
        z, found = float(phi.squared_norms.sum()), self.occurrences(word)
        if z >= 1:
            return z
        aligned = found.subtree_kets((0.0,) * len(self.clusters)).combine(found.sums)
        return z if z > CANCELLED * aligned.squared_norms.sum() else 0.0

    def _cancelled(self, word: str) -> CancelledError:
        if self._own_alpha:
            return CancelledError(
                f"“{word}” has cancelled out under your rule for α; change the rule."
            )
        return super()._cancelled(word)

    def _channels(self, found: Occurrences) -> Channels:
        self._require_paper_alpha()
        return Channels(found)

    def _require_paper_alpha(self) -> None:
        if self._own_alpha:
            raise QvizError(
                "With your own rule for α the similarity is no polynomial in the phases; use "
                "with_phases and similarity."
            )

    def subtrees_at(self, tokens: np.ndarray) -> list[Subtree]:
        slots: dict[int, list[list[str]]] = {
            t: [[] for _ in self.clusters] for t in tokens.tolist()
        }
        for word in np.unique(self.corpus.graph.word_of[tokens]):
            found = self._neighbours(word)
            wanted = np.isin(found.token, tokens)
            for token, slot, v in zip(*(column[wanted].tolist() for column in found), strict=True):
                slots[token][slot].append(self.space.words[v])
        return [
            self._subtree(token, place, tuple(map(tuple, slots[token])))
            for token, place in zip(tokens.tolist(), places(self.corpus, tokens), strict=True)
        ]

    def _subtree(
        self, token: int, place: tuple[str, int, int, int], words: tuple[tuple[str, ...], ...]
    ) -> Subtree:
        alpha = alphas(np.array([list(map(bool, words))]), self.phases).item()
        subtree = Subtree(*place, words, alpha, partial(self._bare_ket, place[0], token))
        if not (self._own_alpha and subtree.filled):
            return subtree
        alpha = self._own_alpha(subtree)
        if not isinstance(alpha, Number) or not cmath.isfinite(alpha):
            raise QvizError(f"Your rule for α gave {shown(alpha)}; let it return a complex number.")
        return replace(subtree, alpha=complex(alpha))

    def _scores(
        self, rho: Density, by: str, candidates: int, count: int, progress: Progress | None
    ) -> np.ndarray:
        return self._search.scores(rho, by, candidates, count, progress)

    def _probed(self, pairs: list[tuple[str, str]]) -> dict[tuple[str, str], np.ndarray]:
        self._require_paper_alpha()
        numbers = {word: self._number(word) for word in {*itertools.chain(*pairs)}}
        if self.corpus.graph.counts[list(numbers.values())].sum() > _SUBTREES_PAIRED:
            return super()._probed(pairs)
        table = self._search.probed(np.unique(np.array(list(numbers.values()), int)))
        known = ((pair, (numbers[pair[0]], numbers[pair[1]])) for pair in pairs)
        return {(first, second): table[key] for (first, second), key in known if key in table}

    @property
    def _search(self) -> Search:
        def gather(links: np.ndarray) -> Occurrences | None:
            found = neighbours(self.corpus.graph, links, self.slot_of, self.space.size)
            return self._occurrences_from(found) if len(found.token) else None

        most = self._most_overlapping if self.space.overlap else math.inf
        graph, caches = self.corpus.graph, (self._diagonals, self._candidates)
        return Search(graph, self.space, self.phases, gather, self._subtree_kets, most, *caches)


def _word_vectors(corpus: Corpus, given: Mapping[str, np.ndarray] | None) -> WordVectors:
    if given is None and corpus.language != "en":
        raise QvizError(
            "The word vectors that come with qviz are English; set λ to 0, or give your own."
        )
    if given is None or isinstance(given, WordVectors):
        return given or english_vectors()
    require_kind(given, Mapping, "the vectors as a mapping from words to arrays")
    arrays = [np.asarray(vector, object) for vector in given.values()]
    is_table = len({array.shape for array in arrays}) == 1 and arrays[0].ndim == 1
    table = np.array([array.tolist() for array in arrays]) if is_table else np.array([""])
    if table.dtype.kind not in "iuf" or not np.isfinite(table).all():
        raise QvizError("Give one or more vectors, each as the same number of real numbers.")
    return WordVectors.of(given)
