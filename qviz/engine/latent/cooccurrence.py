"""Classical distributional semantics: count neighbours, weigh them by PPMI, reduce by SVD."""

from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_array, vstack

from qviz.corpus.store import Corpus
from qviz.engine.core.rounding import ROUNDING
from qviz.english.vectors import unit

SMOOTHING = 0.75  # without it, the rarest neighbours have the highest PMI

_ENTRIES_AT_ONCE = 4_000_000
_POWER_STEPS = 4
_SPARE_DIMENSIONS = 40


def window_counts(corpus: Corpus, rows: int, columns: int, weights: Sequence[float]) -> csr_array:
    """How often each of the first `columns` words stands near each of the first `rows`.

    A word at distance n in the same document counts weights[n − 1]. Stop words take no room.
    """
    graph, reach = corpus.graph, len(weights)
    # A gap before each document stops windows from crossing it. Other words go in an extra column.
    is_content = graph.word_of >= 0
    place_of = is_content.astype(np.int32)
    place_of[corpus.sentence_starts[corpus.document_starts[:-1]]] += reach
    np.cumsum(place_of, out=place_of)
    stream = np.full(place_of[-1] + reach + 1, columns, np.int32)
    stream[place_of[is_content]] = graph.word_of[is_content]
    np.minimum(stream, columns, out=stream)
    offsets = np.concatenate([np.arange(-reach, 0), np.arange(1, reach + 1)]).astype(np.int32)
    values = np.asarray(weights, np.float32)[abs(offsets) - 1]

    blocks = []
    for first, last in _word_blocks(graph.occurrence_starts[: rows + 1] * len(offsets)):
        starts = graph.occurrence_starts[first : last + 1]
        near = stream[place_of[graph.occurrences[starts[0] : starts[-1]], None] + offsets]
        cells = (np.tile(values, len(near)), near.ravel(), (starts - starts[0]) * len(offsets))
        blocks.append(_summed(cells, columns + 1)[:, :columns])
    return vstack(blocks, format="csr")


def link_counts(corpus: Corpus, rows: int, columns: int, kind_of: np.ndarray) -> csr_array:
    """How often each word is linked to word v by a relation of kind k, in column k·columns + v.

    `kind_of` has a number for each relation, or −1 to leave it out.
    """
    graph, width = corpus.graph, (int(kind_of.max()) + 1) * columns
    blocks = []
    for first, last in _word_blocks(graph.link_starts[: rows + 1]):
        starts = graph.link_starts[first : last + 1]
        links = slice(starts[0], starts[-1])
        kind, word = kind_of[graph.relation[links]], graph.word_of[graph.target[links]]
        column = np.where((kind >= 0) & (word < columns), kind * columns + word, width)
        cells = (np.ones(len(column), np.float32), column, starts - starts[0])
        blocks.append(_summed(cells, width + 1)[:, :width])
    return vstack(blocks, format="csr")


def document_counts(corpus: Corpus, rows: int, columns: int) -> csr_array:
    """How often each word is in each document. Adjacent documents are merged to fit `columns`."""
    graph, columns = corpus.graph, min(columns, corpus.document_count)
    starts = graph.occurrence_starts[: rows + 1]
    column = corpus.document_of(graph.occurrences[: starts[-1]]) * columns // corpus.document_count
    return _summed((np.ones(len(column), np.float32), column, starts), columns)


def _word_blocks(starts: np.ndarray) -> list[tuple[int, int]]:
    """Split the words into ranges that each have a limited number of entries."""
    firsts = np.flatnonzero(np.diff(starts[:-1] // _ENTRIES_AT_ONCE, prepend=-1)).tolist()
    return list(zip(firsts, [*firsts[1:], len(starts) - 1], strict=True))


def _summed(cells: tuple[np.ndarray, np.ndarray, np.ndarray], width: int) -> csr_array:
    """A matrix with its repeated cells added up. Transposing twice sorts them in linear time."""
    values, columns, starts = cells
    indices = (columns.astype(np.int32, copy=False), starts.astype(np.int32))
    matrix = csr_array((values, *indices), shape=(len(starts) - 1, width)).tocsc()
    matrix.sum_duplicates()
    return matrix.tocsr()


def positive_pmi(counts: csr_array, smoothing: float = SMOOTHING) -> csr_array:
    """Turn counts into PPMI in place: max(0, log P(v|w) / P(v)), with P(v) ∝ count^smoothing."""
    totals = counts.sum(axis=1).astype(np.float32)
    context = counts.sum(axis=0).astype(float) ** smoothing
    counts.data /= np.repeat(totals, np.diff(counts.indptr))
    counts.data /= (context / (context.sum() or 1)).astype(np.float32)[counts.indices]
    np.log(np.maximum(counts.data, 1), out=counts.data)
    counts.eliminate_zeros()
    return counts


def reduced(matrix: csr_array, rank: int, fitted: int) -> np.ndarray:
    """The rows of U in matrix ≈ UΣVᵀ, at length 1.

    V is fitted to the first rows only, each at length 1: those of rare words are mostly noise.
    """
    top = matrix[:fitted]
    lengths = np.sqrt((top * top).sum(axis=1))
    top.data /= np.repeat(lengths, np.diff(top.indptr))
    values, right = truncated_svd(top, rank)
    return unit(matrix @ (right / values))


def truncated_svd(matrix: csr_array, rank: int) -> tuple[np.ndarray, np.ndarray]:
    """The leading singular values, and the right singular vectors as columns.

    By seeded subspace iteration, in time linear in the entries.
    """
    width = min(rank + _SPARE_DIMENSIONS, *matrix.shape)
    left = np.random.RandomState(0).normal(size=(matrix.shape[0], width)).astype(np.float32)
    for _ in range(_POWER_STEPS):
        left = principal((matrix @ (matrix.T @ left)).astype(float))[1].astype(np.float32)
    values, right = principal(matrix.T @ left)
    return values[:rank], right[:, :rank]


def principal(columns: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The singular values and left vectors of a tall matrix, from its small Gram matrix."""
    squares, turn = np.linalg.eigh(columns.T @ columns)
    noise = max(10 * np.finfo(columns.dtype).eps, ROUNDING) * squares.max(initial=0)
    kept = np.flatnonzero(squares > noise)[::-1]
    values = np.sqrt(squares[kept])
    return values, columns @ (turn[:, kept] / values)
