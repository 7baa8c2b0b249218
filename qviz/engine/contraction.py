"""Sums over all pairs of documents, at a cost that follows the corpus and not its square.

Both sides come as sparse matrices with a column for each feature (see `Space.factor`) and a
line for each document and channel: line D·C + c holds the part χ_Dc of document D's ket.
"""

from typing import NamedTuple

import numpy as np
from scipy.sparse import coo_array, csr_array

# Up to this many overlaps, forming each of them is the quickest way.
DIRECT_OVERLAPS = 200_000


class _Entries(NamedTuple):
    key: np.ndarray
    column: np.ndarray
    value: np.ndarray
    width: int


def squared_overlaps(
    left: csr_array, right: csr_array, channels: tuple[int, int] = (1, 1)
) -> np.ndarray:
    """T_klmn = Σ_DE G^kl_DE · conj(G^mn_DE), where G^kl_DE = ⟨χ_Dk|χ_El⟩. Shape (C, C', C, C')."""
    left = left.conj()
    if left.shape[0] * right.shape[0] <= DIRECT_OVERLAPS:
        total = _by_document_pairs(left, right, channels)
    else:
        # A document with n features has n² pairs of them, so the longest go the direct way.
        long_left, short_left = _long_and_short(left, channels[0], right)
        long_right, short_right = _long_and_short(right, channels[1], left)
        total = (
            _by_document_pairs(long_left, right, channels)
            + _by_document_pairs(short_left, long_right, channels)
            + _by_feature_pairs(short_left, short_right, channels)
        )
    # Where features cancel exactly, rounding leaves a residue that is not an overlap.
    sizes = [np.sqrt((abs(side) ** 2).sum(axis=0)) for side in (left, right)]
    return total * (abs(total).max() > 1e-14 * (sizes[0] @ sizes[1]) ** 2)


def own_overlaps(left: csr_array, right: csr_array, channels: int) -> np.ndarray:
    """Σ_D ⟨χ_Dk|χ_Dl⟩ for the real parts of one word, factored on both sides. Shape (C, C)."""
    return _matched(_entries(left, channels, 1), _entries(right, channels, 1))


def _long_and_short(
    side: csr_array, channels: int, other: csr_array
) -> tuple[csr_array, csr_array]:
    lengths = np.diff(side.indptr[::channels]).astype(float)
    long = np.repeat(lengths**2 > other.nnz, channels)
    return side[long], side[~long]


def _by_document_pairs(left: csr_array, right: csr_array, channels: tuple[int, int]) -> np.ndarray:
    overlaps = left @ right.T
    if channels == (1, 1):
        return np.vdot(overlaps.data, overlaps.data).reshape(1, 1, 1, 1)
    key, column, value, width = _entries(overlaps, *channels)
    keys, pair = np.unique(key, return_inverse=True)
    overlaps = csr_array((value, (pair, column)), shape=(len(keys), width))
    return (overlaps.T @ overlaps.conj()).toarray().reshape(channels * 2)


def _by_feature_pairs(left: csr_array, right: csr_array, channels: tuple[int, int]) -> np.ndarray:
    """The same sum, taken over documents first: Σ_ff' P^km_ff' · Q^ln_ff'."""
    sums = []
    for side, count in zip((left, right), channels, strict=True):
        cells = side.tocoo()
        document, channel = np.divmod(cells.row, count)
        wide = csr_array(
            (cells.data, (document, cells.col.astype(np.int64) * count + channel)),
            shape=(side.shape[0] // count, side.shape[1] * count),
        )
        sums.append(wide.T @ wide.conj())
    k, n = channels
    if k == n == 1:  # the common case needs no sorting
        return (sums[0] * sums[1]).sum().reshape(1, 1, 1, 1)
    # Swapping f with f' conjugates a term, so only f ≤ f' is matched, with f = f' at half weight.
    halves = (_upper_half(each, count) for each, count in zip(sums, channels, strict=True))
    half = _matched(*halves).reshape(k, k, n, n).transpose(0, 2, 1, 3)
    return half + half.transpose(2, 3, 0, 1).conj()


def _upper_half(sums: csr_array, channels: int) -> _Entries:
    cells = sums.tocsr().tocoo()  # converting puts each line in order, in linear time
    line, column = cells.row // channels, cells.col // channels
    cells.data[line == column] *= 0.5**0.5
    kept = line <= column
    upper = coo_array((cells.data[kept], (cells.row[kept], cells.col[kept])), shape=cells.shape)
    return _entries(upper, channels, channels)


def _entries(matrix: csr_array | coo_array, line_channels: int, column_channels: int) -> _Entries:
    """A matrix's cells, keyed by position and with the pair of channels as the column."""
    cells = matrix.tocoo()
    line, k = np.divmod(cells.row.astype(np.int64), line_channels)
    column, n = np.divmod(cells.col, column_channels)
    key = line * (matrix.shape[1] // column_channels) + column
    return _Entries(key, k * column_channels + n, cells.data, line_channels * column_channels)


def _matched(left: _Entries, right: _Entries) -> np.ndarray:
    """The sum, over the keys that both have, of the outer product of their columns."""
    (keys, first), (others, second) = _by_key(left), _by_key(right)
    place = np.searchsorted(keys, others)
    shared = np.append(keys, -1)[place] == others
    return (first[place[shared]].T @ second[shared]).toarray()


def _by_key(side: _Entries) -> tuple[np.ndarray, csr_array]:
    """The distinct keys, and a line for each. A stable sort is quick on keys nearly in order."""
    order = np.argsort(side.key, kind="stable")
    key = side.key[order]
    starts = np.flatnonzero(np.diff(key, prepend=-1))
    cells = (side.value[order], side.column[order], np.append(starts, len(key)))
    return key[starts], csr_array(cells, shape=(len(starts), side.width))
