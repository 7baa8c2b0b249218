"""Section 3.1: each occurrence of a word is a subtree, with its neighbours sorted into slots."""

from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from qviz.corpus.graph import Graph
from qviz.engine.core.clusters import NO_SLOT
from qviz.engine.core.space import Space


class Neighbours(NamedTuple):
    """One entry for each neighbour that fills a slot, in the order of the text."""

    token: np.ndarray  # the token whose subtree it is in
    slot: np.ndarray
    word: np.ndarray


class Slots(NamedTuple):
    """The same slot of many subtrees. Number s holds Σ_j weights[s, j] |symbols[j]⟩."""

    symbols: np.ndarray
    weights: csr_array

    @classmethod
    def of(cls, symbols: np.ndarray, weights: np.ndarray, sizes: np.ndarray) -> "Slots":
        """Slot s holds the next sizes[s] of the `symbols`, each with its weight."""
        distinct, columns = np.unique(symbols, return_inverse=True)
        cells = (weights, columns, np.append(0, np.cumsum(sizes)))
        return cls(distinct, csr_array(cells, shape=(len(sizes), len(distinct))))

    def take(self, indices: np.ndarray) -> "Slots":
        taken = self.weights[indices]
        return Slots.of(self.symbols[taken.indices], taken.data, np.diff(taken.indptr))


class Subtrees(NamedTuple):
    """The subtrees that have a filled slot. The others have α = 0 at every phase."""

    tokens: np.ndarray
    filled: np.ndarray  # (subtrees, K) booleans
    slots: tuple[Slots, ...]


def neighbours(
    graph: Graph, links: slice | np.ndarray, slot_of: np.ndarray, size: int
) -> Neighbours:
    """The neighbours along these links that have a slot and are among the `size` words of V."""
    token, target = graph.source[links], graph.target[links]
    slot, word = slot_of[graph.relation[links]], graph.word_of[target]
    kept = np.flatnonzero((slot != NO_SLOT) & (word < size))
    # "The jaguar that runs" reaches one verb by two relations; it is still one neighbour.
    arc = np.cumsum(starts_run(token) | starts_run(target))
    kept = kept[np.unique((arc * len(slot_of) + slot)[kept], return_index=True)[1]]
    return Neighbours(token[kept], slot[kept], word[kept])


def subtrees(graph: Graph, found: Neighbours, space: Space) -> Subtrees:
    """Neighbours in one slot add up, as |nice⟩ + |new⟩. A slot with none is empty."""
    is_first = starts_run(found.token)
    tokens, subtree = found.token[is_first], np.cumsum(is_first) - 1
    filled = np.zeros((len(tokens), len(space.clusters)), bool)
    filled[subtree, found.slot] = True
    slots = []
    for slot in range(len(space.clusters)):
        here, empty = found.slot == slot, np.flatnonzero(~filled[:, slot])
        owners = np.append(subtree[here], empty)
        symbols = np.append(found.word[here], space.empty_slots(graph.word_of[tokens[empty]]))
        in_order = symbols[np.argsort(owners, kind="stable")]
        slots.append(Slots.of(in_order, np.ones(len(in_order)), np.bincount(owners)))
    return Subtrees(tokens, filled, tuple(slots))


def starts_run(numbers: np.ndarray) -> np.ndarray:
    """True where a number differs from the one before it, and at the first."""
    return numbers != np.concatenate(([-1], numbers[:-1]))


def count_up(lengths: np.ndarray) -> np.ndarray:
    """0, 1, …, n − 1 for each length n, end to end."""
    return np.arange(lengths.sum()) - np.repeat(np.cumsum(lengths) - lengths, lengths)
