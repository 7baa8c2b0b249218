"""The weight of each neighbour in the latent model. The weights do not depend on the phases.

φ_D = OWN_WEIGHT · e^{iθ_word} |w⟩ + Σ_k e^{iθ_k} Σ_v weight(k, v) |v⟩ / length_D
"""

from typing import NamedTuple

import numpy as np
from scipy.sparse import block_diag, csr_array

from qviz.corpus.store import Corpus
from qviz.engine.core.clusters import Cluster
from qviz.engine.core.density import Occurrences
from qviz.engine.core.kets import members
from qviz.engine.core.rounding import SINGLE_ROUNDING, SLIGHT
from qviz.engine.core.space import EMPTY
from qviz.engine.core.subtrees import Neighbours, neighbours, starts_run
from qviz.engine.dense import VectorKets, VectorRows, VectorSpace
from qviz.engine.latent.cooccurrence import SMOOTHING
from qviz.engine.latent.vectors import word_vectors

# These clusters come after the relations': nearby words, and the word's own vector.
ADDED_CLUSTERS = (Cluster("window", ()), Cluster("word", ()))
REACH = 8  # tokens to each side, within the sentence
OWN_WEIGHT = 1.5  # against 1 for all the neighbours in a document together

_OFFSETS = np.concatenate([np.arange(-REACH, 0), np.arange(1, REACH + 1)]).astype(np.int32)


class Weighed(NamedTuple):
    """One entry for each of a word's neighbours that has a weight."""

    occurrence: np.ndarray  # which of the word's tokens it belongs to
    slot: np.ndarray
    word: np.ndarray
    weight: np.ndarray  # not yet divided by length_D


class Weights:
    """Computes the weighted neighbours of a corpus's words, and their kets."""

    def __init__(
        self,
        corpus: Corpus,
        clusters: tuple[Cluster, ...],
        slot_of: np.ndarray,
        size: int,
        decoherence: float = 0,
    ) -> None:
        self.corpus, self.graph = corpus, corpus.graph
        self.slot_of, self.decoherence = slot_of, decoherence
        self.space = VectorSpace(self.graph.words, clusters, word_vectors(corpus))
        self.size = min(size, len(self.space.vectors))  # so many words count as neighbours
        chances = self.graph.counts[: len(self.space.vectors)] ** SMOOTHING
        self.chances = chances / chances.sum()

    def neighbours(self, word: int) -> Neighbours:
        """The linked neighbours, then those in the window."""
        corpus, graph, tokens = self.corpus, self.graph, self.graph.tokens_of(word)
        sentences, near = corpus.sentence_of(tokens)[:, None], tokens[:, None] + _OFFSETS
        starts = corpus.sentence_starts
        inside = (near >= starts[sentences]) & (near < starts[sentences + 1])
        others = graph.word_of[near[inside]]
        window = np.full(len(others), len(self.space.clusters) - 2)
        linked = neighbours(graph, graph.links_of(word), self.slot_of, self.size)
        both = zip(linked, (np.repeat(tokens, inside.sum(axis=1)), window, others), strict=True)
        token, slot, other = map(np.concatenate, both)
        kept = (other >= 0) & (other < self.size) & (other != word)
        return Neighbours(token[kept], slot[kept], other[kept])

    def weighed(self, word: int) -> Weighed:
        """A neighbour weighs PPMI / √count, both taken over its cluster in the whole corpus."""
        token, slot, other = self.neighbours(word)
        keys = slot * len(self.chances) + other
        _, which, counts = np.unique(keys, return_inverse=True, return_counts=True)
        count = counts[which]
        weight = np.log(count / np.bincount(slot)[slot] / self.chances[other]) / np.sqrt(count)
        kept = weight > SLIGHT
        occurrence = np.searchsorted(self.graph.tokens_of(word), token[kept])
        return Weighed(occurrence, slot[kept], other[kept], weight[kept])

    def groupings(self, word: int) -> list[tuple[float, np.ndarray]]:
        """Ways to group the word's tokens, each with its weight: 1 − γ by document, γ one by one."""
        starts = starts_run(self.corpus.document_of(self.graph.tokens_of(word)))
        both = (
            (1 - self.decoherence, np.cumsum(starts) - 1),
            (self.decoherence, np.arange(len(starts))),
        )
        return [(share, documents) for share, documents in both if share]

    def sums(
        self, found: Weighed, lines: np.ndarray, count: int, factors: np.ndarray | float = 1.0
    ) -> np.ndarray:
        """Sum factor · weight · |v⟩ into `count` rows. `lines` gives each neighbour's row."""
        entries = ((found.weight * factors).astype(np.float32), (lines, found.word))
        return csr_array(entries, (count, len(self.chances))) @ self.space.vectors

    def quick_kets(self, word: int, phases: tuple[float, ...]) -> np.ndarray:
        """φ_D / √Z in single precision, for searches over many words. Empty if there is no ρ."""
        found, parts = self.weighed(word), []
        # An overall phase has no effect, so make the window's phase 0.
        turns = np.exp(1j * (np.array(phases) - phases[-2]))
        for share, documents in self.groupings(word):
            place = (found, documents[found.occurrence], documents[-1] + 1)
            kets = self.sums(*place)
            scales = inverse_lengths(kets)[:, None]
            if (turns[:-1] != 1).any():
                kets = self.sums(*place, turns.real[found.slot])
                if abs(turns[:-1].imag).max() > SLIGHT:
                    kets = kets + 1j * self.sums(*place, turns.imag[found.slot])
            kets *= scales * share**0.5
            if word < len(self.chances) and len(found.word):
                own = share**0.5 * OWN_WEIGHT * np.real_if_close(turns[-1]).item()
                kets = kets + own * self.space.vectors[word]
            parts.append(kets)
        kets = np.vstack(parts) if len(parts) > 1 else parts[0]
        z = float(np.vdot(kets, kets).real)
        return kets / z**0.5 if z > SINGLE_ROUNDING**2 else kets[:0]

    def occurrences(self, word: int) -> Occurrences | None:
        """The word's subtrees. They are repeated for each grouping, as each has its own length_D."""
        found, tokens = self.weighed(word), self.graph.tokens_of(word)
        if not len(found.word):
            return None
        width, size = len(self.space.clusters), len(self.chances)
        occurrence, keys = found.occurrence, found.slot * size + found.word
        if has_vector := word < size:
            occurrence = np.append(occurrence, np.arange(len(tokens)))
            keys = np.append(keys, np.full(len(tokens), (width - 1) * size + word))
        keys, row = np.unique(keys, return_inverse=True)
        rows = np.full((len(keys), width), EMPTY, np.int32)
        rows[np.arange(len(keys)), keys // size] = keys % size
        present, subtree = np.unique(occurrence, return_inverse=True)

        weights, subtrees, sums = [], [], []
        for copy, (share, documents) in enumerate(self.groupings(word)):
            lines = documents[found.occurrence]
            weights.append(
                found.weight * inverse_lengths(self.sums(found, lines, documents[-1] + 1))[lines]
            )
            if has_vector:  # a document's subtrees share it
                weights.append(OWN_WEIGHT / np.bincount(documents)[documents])
            subtrees.append(subtree + copy * len(present))
            sums.append(share**0.5 * members(np.unique(documents[present], return_inverse=True)[1]))
        entries = (np.concatenate(weights), (np.concatenate(subtrees), np.tile(row, len(sums))))
        bare = VectorKets(VectorRows(self.space, rows), csr_array(entries))
        tokens, all_sums = np.tile(tokens[present], len(sums)), block_diag(sums, "csr")
        documents = self.corpus.document_of(tokens)
        return Occurrences(tokens, documents, bare, rows >= 0, all_sums, self.decoherence)


def inverse_lengths(sums: np.ndarray) -> np.ndarray:
    """1 / length_D, so that a long document counts no more than a short one."""
    lengths = np.sqrt(np.einsum("ij,ij->i", sums, sums))
    return 1 / np.where(lengths > SINGLE_ROUNDING, lengths, np.inf)
