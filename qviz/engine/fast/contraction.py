"""Sums over all pairs of documents, at a cost that follows the corpus and not its square.

Both sides come as sparse matrices with a column for each feature, and a line for each document.
With C channels, line D·C + c holds the part χ_Dc of document D's ket.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from scipy.sparse import coo_array, csr_array

from qviz.allowance import checkpoint
from qviz.engine.core.kets import members
from qviz.engine.core.rounding import ROUNDING, without_noise

# Up to this many overlaps, forming each of them is the quickest way.
DIRECT_OVERLAPS = 200_000
MEETINGS_PER_PAIR = 2  # products of the direct way that cost as much as one pair of features
_OVERLAPS_AT_ONCE = 2_000_000


class _Entries(NamedTuple):
    key: np.ndarray
    column: np.ndarray
    value: np.ndarray
    width: int


# Sums over the pairs of these lines of the left side with these of the right.
_Method = Callable[[np.ndarray, np.ndarray], np.ndarray]


def traces(left: csr_array, right: csr_array, ours: np.ndarray, theirs: np.ndarray) -> np.ndarray:
    """Σ_DE |⟨φ_D|φ_E⟩|² for each pair of groups, given the group of every document."""
    left, groups = left.conj(), (members(ours).tocsc(), members(theirs).tocsc())

    def by_document_pairs(a: np.ndarray, b: np.ndarray) -> np.ndarray:
        return (groups[0][:, a] @ abs(left[a] @ right[b].T) ** 2 @ groups[1][:, b].T).toarray()

    def by_feature_pairs(a: np.ndarray, b: np.ndarray) -> np.ndarray:
        if not (ours.any() or theirs.any()):  # the common case needs no sorting
            first, second = (side.T @ side.conj() for side in (left[a], right[b]))
            return (first * second).sum().real
        first = _pairs_by_group(left[a], ours[a], ours.max() + 1)
        return 2 * _matched(first, _pairs_by_group(right[b], theirs[b], theirs.max() + 1)).real

    total = _over_all_pairs(left, right, (1, 1), by_document_pairs, by_feature_pairs)
    sizes = [(g @ abs(side) ** 2).sqrt() for g, side in zip(groups, (left, right), strict=True)]
    return without_noise(total.clip(0), (sizes[0] @ sizes[1].T).toarray() ** 2)


def tensor(left: csr_array, right: csr_array, channels: tuple[int, int]) -> np.ndarray:
    """T_klmn = Σ_DE G^kl_DE · G^mn_DE, where G^kl_DE = ⟨χ_Dk|χ_El⟩ is real. Shape (C, C', C, C')."""
    total = _over_all_pairs(
        left,
        right,
        channels,
        lambda a, b: _by_document_pairs(left[a], right[b], channels),
        lambda a, b: _by_feature_pairs(left[a], right[b], channels),
    )
    sizes = [np.sqrt((side**2).sum(axis=0)) for side in (left, right)]
    return total if abs(total).max() > ROUNDING * (sizes[0] @ sizes[1]) ** 2 else 0 * total


def _over_all_pairs(
    left: csr_array,
    right: csr_array,
    channels: tuple[int, int],
    by_document_pairs: _Method,
    by_feature_pairs: _Method,
) -> np.ndarray:
    ours, theirs = np.arange(left.shape[0]), np.arange(right.shape[0])

    def meetings(a: np.ndarray, b: np.ndarray) -> np.ndarray:
        """How many products each document among these lines takes to meet those."""
        ends = np.append(
            0, np.cumsum(np.bincount(right[b].indices, minlength=right.shape[1])[left.indices])
        )
        return np.diff(ends[left.indptr])[a].reshape(-1, channels[0]).sum(axis=1)

    def direct(a: np.ndarray, b: np.ndarray) -> np.ndarray:
        steps = np.diff(np.cumsum(meetings(a, b)) // _OVERLAPS_AT_ONCE)
        pieces = np.split(a, channels[0] * (np.flatnonzero(steps) + 1))
        total = by_document_pairs(pieces[0], b)
        for piece in pieces[1:]:
            checkpoint()
            total = total + by_document_pairs(piece, b)
        return total

    if len(ours) * len(theirs) <= DIRECT_OVERLAPS:
        return by_document_pairs(ours, theirs)
    lengths = [
        np.diff(side.indptr[::c]).astype(float)
        for side, c in zip((left, right), channels, strict=True)
    ]
    if meetings(ours, theirs).sum() <= MEETINGS_PER_PAIR * sum(each @ each for each in lengths):
        return direct(ours, theirs)
    # A document with n features has n² pairs of them, so the longest go the direct way.
    long_left = np.repeat(lengths[0] ** 2 > right.nnz, channels[0])
    long_right = np.repeat(lengths[1] ** 2 > left.nnz, channels[1])
    return (
        direct(ours[long_left], theirs)
        + direct(ours[~long_left], theirs[long_right])
        + by_feature_pairs(ours[~long_left], theirs[~long_right])
    )


def _pairs_by_group(side: csr_array, groups: np.ndarray, count: int) -> _Entries:
    """P_ff' = Σ_D x_Df · conj(x_Df') over each group, which is the column. Only for f ≤ f'."""
    cells, width = side.tocoo(), np.int64(side.shape[1])
    keys, column = np.unique(groups[cells.row] * width + cells.col, return_inverse=True)
    apart = csr_array((cells.data, (cells.row, column)), shape=(side.shape[0], len(keys)))
    half = _upper_half(apart.T @ apart.conj(), 1)
    group, feature = np.divmod(keys, width)
    return _Entries(
        feature[half.row] * width + feature[half.col], group[half.row], half.data, count
    )


def _by_document_pairs(left: csr_array, right: csr_array, channels: tuple[int, int]) -> np.ndarray:
    key, column, value, width = _entries(left @ right.T, *channels)
    keys, pair = np.unique(key, return_inverse=True)
    overlaps = csr_array((value, (pair, column)), shape=(len(keys), width))
    return (overlaps.T @ overlaps).toarray().reshape(channels * 2)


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
        sums.append(_entries(_upper_half(wide.T @ wide, count), count, count))
        checkpoint()
    k, n = channels
    half = _matched(*sums).reshape(k, k, n, n).transpose(0, 2, 1, 3)
    return half + half.transpose(2, 3, 0, 1)


def _upper_half(sums: csr_array, channels: int) -> coo_array:
    """Swapping f with f' only conjugates a term. So keep f ≤ f', with f = f' at half weight."""
    cells = sums.tocsr().tocoo()  # converting puts each line in order, in linear time
    line, column = cells.row // channels, cells.col // channels
    cells.data[line == column] *= 0.5**0.5
    kept = line <= column
    return coo_array((cells.data[kept], (cells.row[kept], cells.col[kept])), shape=cells.shape)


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
