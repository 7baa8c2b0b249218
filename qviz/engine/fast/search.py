"""Many words at once: the nearest ones, and how far the phases move each pair."""

import itertools
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property, partial

import numpy as np
from scipy.sparse import csr_array

from qviz.corpus.graph import Graph
from qviz.engine.core.density import DensityMatrix, Occurrences
from qviz.engine.core.kets import KetList, alphas, between, members
from qviz.engine.core.rounding import CANCELLED, ROUNDING, heaviest, without_noise
from qviz.engine.core.space import Space
from qviz.engine.fast import shortlist
from qviz.engine.fast.contraction import traces
from qviz.engine.fast.kets import features_within
from qviz.engine.printing.rows import count_up, multiplied_out
from qviz.engine.settings.phases import probe_phases
from qviz.support.allowance import Progress, checkpoint
from qviz.support.caching import Cache

MAX_CANDIDATES = 20_000
EXHAUSTIVE_OCCURRENCES = 50_000  # candidates with more in all are narrowed to a shortlist
_SHORTLIST = 20  # words, and two more for each that is asked for
_MAX_SHORTLIST = 500


class Candidates:
    """The states of several words as one list of kets, not yet divided by their √Z."""

    def __init__(self, phi: KetList, word_of_ket: np.ndarray) -> None:
        self.phi = phi
        self.words, self.owners = np.unique(word_of_ket, return_inverse=True)
        self.left, self.right = features_within(phi, self.owners)
        products = self.left.conj() * self.right
        self.z = np.bincount(self.owners, products.sum(axis=1).real)
        scale = np.bincount(self.owners, abs(products).sum(axis=1))
        self.exists = self.z > ROUNDING * scale + CANCELLED

    @cached_property
    def purities(self) -> np.ndarray:
        """Each times its Z²."""
        return traces(self.left, self.right, 0 * self.owners, self.owners)[0]

    def scores(self, rho: DensityMatrix, by: str) -> np.ndarray:
        overlaps = rho.kets.traces(self.phi, np.zeros(len(rho.kets), int), self.owners)[0]
        norms = np.sqrt(rho.purity * self.purities) if by == "likeness" else self.z
        scores = np.divide(overlaps, norms, out=0 * norms, where=self.exists & (norms > 0))
        return scores.clip(0, 1)


@dataclass(frozen=True)
class Search:
    graph: Graph
    space: Space
    phases: tuple[float, ...]
    gather: Callable[[np.ndarray], Occurrences | None]  # from the links of several words
    subtree_kets: Callable[[Occurrences], KetList]
    most_occurrences: float  # of a candidate
    diagonals: Cache
    candidates: Cache  # at these phases

    def scores(
        self, rho: DensityMatrix, by: str, candidates: int, count: int, progress: Progress | None
    ) -> np.ndarray:
        """Of the first so many words; in a large corpus, 0 for all but a shortlist."""
        scores, counts = np.zeros(candidates), self.graph.counts[:candidates]
        allowed = counts <= self.most_occurrences
        if counts.sum() <= EXHAUSTIVE_OCCURRENCES:
            every = partial(self._candidates, np.flatnonzero(allowed))
            if found := self.candidates.get(candidates, every):
                scores[found.words] = found.scores(rho, by)
            return scores
        firsts = range(0, candidates, shortlist.WORDS_PER_BLOCK)
        listed, done = min(_SHORTLIST + 2 * count, _MAX_SHORTLIST) + 1, itertools.count()

        def report() -> None:
            checkpoint()
            if progress:
                progress(next(done), len(firsts) + listed)

        rough = []
        for guesses in self._guesses(rho, by, firsts):
            report()
            rough.append(guesses)
        for word in heaviest(np.concatenate(rough)[:candidates] * allowed, listed):
            report()
            if allowed[word] and (found := self._candidates(np.array([word]))):
                scores[found.words] = found.scores(rho, by)
        return scores

    def _candidates(self, words: np.ndarray) -> Candidates | None:
        """Those of the words that have subtrees."""
        if not (found := self._occurrences(words)):
            return None
        psi = self.subtree_kets(found)
        return Candidates(psi.with_amplitudes(found.sums @ psi.amplitudes), self._owners(found))

    def _guesses(self, rho: DensityMatrix, by: str, firsts: range) -> Iterator[np.ndarray]:
        if self.space.overlap:
            return shortlist.by_vector(self.space, rho.word, firsts)
        blocks = (self.diagonals.get(first, partial(self._diagonals, first)) for first in firsts)
        return shortlist.by_diagonal(multiplied_out(rho.kets), blocks, self.phases, by)

    def _diagonals(self, first: int) -> shortlist.Diagonals | None:
        words = np.arange(first, min(first + shortlist.WORDS_PER_BLOCK, len(self.graph.words)))
        found = self._occurrences(words, shortlist.LINKS_PER_WORD)
        if found is None:
            return None
        return shortlist.Diagonals.of(found, self._owners(found) - first, len(words))

    def probed(self, words: np.ndarray) -> dict[tuple[int, int], np.ndarray]:
        """The similarity of every two of these words that have one, at each of the probes."""
        if not (found := self._occurrences(words)):
            return {}
        words, owners = np.unique(self._owners(found), return_inverse=True)
        overlaps, counts = (
            found.bare.terms.overlaps(found.bare.terms),
            found.sums @ found.bare.amplitudes,
        )
        probes = alphas(found.filled, probe_phases(len(self.phases)))
        tables = [all_similarities(counts * alpha, overlaps, owners) for alpha in probes]
        table = without_noise(np.array(tables)).reshape(len(tables), -1).T
        return dict(zip(itertools.product(words.tolist(), words.tolist()), table, strict=True))

    def _occurrences(self, words: np.ndarray, most_links: int | None = None) -> Occurrences | None:
        starts = self.graph.link_starts[words]
        counts = (self.graph.link_starts[words + 1] - starts).clip(0, most_links)
        return self.gather(np.repeat(starts, counts) + count_up(counts))

    def _owners(self, found: Occurrences) -> np.ndarray:
        """The word of each ket."""
        return self.graph.word_of[found.tokens[found.first_subtrees]]


def all_similarities(amplitudes: csr_array, overlaps: np.ndarray, owners: np.ndarray) -> np.ndarray:
    """Tr(ρσ) for every two words, from their kets φ_D over terms with these overlaps, and the word
    of each ket. NaN where one has cancelled out.
    """
    kets, member = csr_array(amplitudes), members(owners)
    gram = between(kets, overlaps, kets)
    z = member @ gram.diagonal().real
    z = np.where(z > ROUNDING, z, np.nan)
    return between(member, abs(gram) ** 2, member) / np.outer(z, z)
