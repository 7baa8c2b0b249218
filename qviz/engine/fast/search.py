"""Finds a state's nearest words. Scores are exact, but a large corpus is first shortlisted."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property, partial

import numpy as np

from qviz.corpus.store import Corpus
from qviz.engine.core.density import DensityMatrix, Occurrences
from qviz.engine.core.kets import KetList
from qviz.engine.core.rounding import heaviest, without_noise
from qviz.engine.fast import shortlist
from qviz.engine.fast.contraction import traces
from qviz.engine.fast.kets import features_within
from qviz.engine.settings import defaults_for
from qviz.errors import QvizError
from qviz.support.allowance import Progress, checkpoint
from qviz.support.caching import Cache
from qviz.support.checks import require_choice, require_count, shown

MAX_CANDIDATES = 20_000  # unless `Defaults.searches_every_word`
EXHAUSTIVE_OCCURRENCES = 50_000  # if the candidates occur more often in total, use a shortlist
_SCORED_AT_ONCE = 20_000  # occurrences


class Nearest(list[tuple[str, float]]):
    """Words and their scores, the best first. `caveat` says what an inexact search may miss."""

    def __init__(self, words: Iterable[tuple[str, float]], caveat: str) -> None:
        super().__init__(words)
        self.caveat = caveat


def nearest(
    corpus: Corpus,
    score: Callable[..., tuple[np.ndarray, str]],
    rho: DensityMatrix,
    count: int,
    by: str,
    least: int,
    progress: Progress | None = None,
) -> Nearest:
    """The `count` nearest words that occur at least `least` times, as scored by `score`."""
    require_count("The number of words", count)
    require_count("The minimum frequency", least, least=0)
    require_choice("ranking", by, ("trace", "likeness"))
    if progress is not None and not callable(progress):
        raise QvizError(f"The progress is {shown(progress)}; give a function of two numbers.")
    graph, frequent = corpus.graph, int((corpus.graph.counts >= least).sum())
    if not frequent:
        return Nearest([], "")
    candidates = (
        frequent if defaults_for(corpus).searches_every_word else min(frequent, MAX_CANDIDATES)
    )
    scores, caveat = score(rho, by, candidates, count, progress)
    if candidates < frequent:
        caveat += f" Only the {candidates:,} most frequent words are searched."
    ranked = ((graph.words[word], float(scores[word])) for word in heaviest(scores, count + 1))
    others = [(word, value) for word, value in ranked if value and word != rho.word]
    return Nearest(others[:count], caveat.strip())


class Candidates:
    """The states of several words as one list of kets, not yet divided by their √Z."""

    def __init__(self, phi: KetList, word_of_ket: np.ndarray) -> None:
        self.phi = phi
        self.words, self.owners = np.unique(word_of_ket, return_inverse=True)
        self.left, self.right = features_within(phi, self.owners)
        products = self.left.conj() * self.right
        norms = without_noise(products.sum(axis=1).real, abs(products).sum(axis=1))
        self.z = np.bincount(self.owners, norms)

    @cached_property
    def purities(self) -> np.ndarray:
        """Z² · Tr σ², for each word."""
        return traces(self.left, self.right, 0 * self.owners, self.owners)[0]

    def scores(self, rho: DensityMatrix, by: str) -> np.ndarray:
        overlaps = self.phi.traces(rho.kets, self.owners, np.zeros(len(rho.kets), int))[:, 0]
        norms = np.sqrt(rho.purity * self.purities) if by == "likeness" else self.z
        scores = np.divide(overlaps, norms, out=0 * norms, where=(self.z > 0) & (norms > 0))
        return scores.clip(0, 1)


@dataclass(frozen=True)
class Search:
    """A search for nearest words under the paper's model, with the parts of it that it needs."""

    corpus: Corpus
    phases: tuple[float, ...]
    gather: Callable[..., Occurrences | None]  # several words' occurrences, for the core
    routed: Callable[[Occurrences], Occurrences]
    subtree_kets: Callable[[Occurrences], KetList]
    most_occurrences: float  # of a candidate
    diagonals: Cache
    at_phases: Cache

    def scores(
        self, rho: DensityMatrix, by: str, candidates: int, count: int, progress: Progress | None
    ) -> tuple[np.ndarray, str]:
        """Score the `candidates` commonest words (0 if skipped). Also returns the search's caveat."""
        graph, scores = self.corpus.graph, np.zeros(candidates)
        # A neighbour in another word's sketch occurs, but has no link of its own.
        counts = np.minimum(graph.counts, np.diff(graph.link_starts))[:candidates]
        allowed, caveat = counts <= self.most_occurrences, ""
        if counts.sum() <= EXHAUSTIVE_OCCURRENCES:
            every = partial(self._candidates, np.flatnonzero(allowed))
            batches: Iterable[Candidates | None] = [self.at_phases.get(candidates, every)]
        else:
            guide, guesses = self._guesses(rho, by, candidates, progress)
            words = np.sort(heaviest(guesses * allowed, guide.length(count) + 1))  # and itself
            words = words[allowed[words]]
            caveat = shortlist.caveat(guide.length(count), candidates, guide.holds)
            batch = np.cumsum(counts[words]) // _SCORED_AT_ONCE
            batches = (self._candidates(words[batch == each]) for each in np.unique(batch))
        for found in filter(None, batches):
            scores[found.words] = found.scores(rho, by)
        if not allowed.all():
            caveat += f" Words with over {self.most_occurrences:,} occurrences are left out."
        return scores, caveat

    def _candidates(self, words: np.ndarray) -> Candidates | None:
        checkpoint()
        found = self.gather(words)
        return Candidates(*self._kets(self.routed(found))) if found else None

    def _kets(self, found: Occurrences) -> tuple[KetList, np.ndarray]:
        """φ_D for several words, and the word of each."""
        return found.document_kets(self.subtree_kets(found)), self._owners(found)

    def _owners(self, found: Occurrences) -> np.ndarray:
        return self.corpus.graph.word_of[found.tokens[found.first_subtrees]]

    def _guesses(
        self, rho: DensityMatrix, by: str, candidates: int, progress: Progress | None
    ) -> tuple[shortlist.Guide, np.ndarray]:
        """A rough score for each candidate, and the shortlist method that produced the scores."""

        def runs(length: int) -> Iterator[np.ndarray]:
            for first in range(0, candidates, length):
                checkpoint()
                if progress:
                    progress(first, candidates)
                yield np.arange(first, min(first + length, len(self.corpus.graph.words)))

        size = len(self.corpus.graph.words)
        if defaults_for(self.corpus).searches_every_word:
            found = filter(None, map(self.gather, runs(shortlist.SKETCHES_AT_ONCE)))
            kets = self.at_phases.get(("kets", candidates), lambda: list(map(self._kets, found)))
            return shortlist.TRACES, shortlist.by_trace(rho, kets, by, size)[:candidates]
        words = runs(shortlist.WORDS_AT_ONCE)
        if rho.kets.terms.space.overlap:
            return shortlist.VECTORS, shortlist.by_vector(rho, words)[:candidates]
        blocks = (self.diagonals.get(run[0], partial(self._diagonals, run)) for run in words)
        return shortlist.DIAGONALS, shortlist.by_diagonal(rho, blocks, self.phases, by)[:candidates]

    def _diagonals(self, words: np.ndarray) -> shortlist.Diagonals | None:
        if not (found := self.gather(words, shortlist.LINKS_PER_WORD)):
            return None
        return shortlist.Diagonals.of(found, self._owners(found) - words[0], len(words))
