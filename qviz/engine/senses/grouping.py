"""Unit vectors in groups, numbered from 0: the same groups on every machine."""

import numpy as np

DECIMALS = 9  # ties must not be settled by a machine's rounding
MOST_NATURAL = 6

_STARTS, _STEPS = 12, 12
_FIRST_GROUPS = 10
# Two groups are one if their members are this alike, as a share of the likeness within each.
# Few points part by chance, which flatters the likeness within: so the share grows with their number.
_POINTS, _SAME = (100, 500), (0.27, 0.38)
_USUAL_LIKENESS = 0.1  # of two members, assumed where a group is too small to tell
_LEAST_SHARE = 0.03


def membership(groups: np.ndarray) -> np.ndarray:
    """A row for each group, with 1 for each of its members."""
    return (groups[..., None, :] == np.arange(groups.max() + 1)[:, None]).astype(float)


def k_means(points: np.ndarray, count: int, starts: int = _STARTS) -> np.ndarray:
    """Each unit point's group, by spherical k-means: the best of several starts, with none empty."""
    # Unlike default_rng, RandomState promises the same numbers in every version of NumPy.
    random = np.random.RandomState(0)
    seeds = np.array([random.permutation(len(points))[:count] for _ in range(starts)])
    groups = (points[seeds] @ points.T).round(DECIMALS).argmax(axis=1)
    np.put_along_axis(groups, seeds, np.arange(count), axis=1)
    return _settled(points, groups)


def natural(centred: np.ndarray, plain: np.ndarray) -> np.ndarray:
    """Each point's group, with their number chosen: ten by k-means, then the alike ones joined.

    Centred points part more cleanly, but only plain ones show that two groups are much the same.
    """
    groups = k_means(centred, min(_FIRST_GROUPS, len(centred)), starts=3)
    while groups.any() and (pair := _pair_to_join(plain, membership(groups))):
        groups = np.unique(np.where(groups == pair[0], pair[1], groups), return_inverse=True)[1]
    return groups


def _settled(points: np.ndarray, groups: np.ndarray) -> np.ndarray:
    """Move each point to the group whose sum it lengthens most. A row of `groups` is one try."""
    best, tightest = groups[0], -1.0
    for _ in range(_STEPS):
        members = membership(groups)
        sums = members.reshape(-1, len(points)) @ points
        squares = (sums * sums).sum(axis=1).reshape(len(groups), -1, 1)
        tightness = np.sqrt(squares).sum(axis=(1, 2)).round(DECIMALS)
        if tightness.max() > tightest:
            best, tightest = groups[tightness.argmax()], tightness.max()
        # A member is taken out of its group first, or its likeness to itself would hold it there.
        signs = 1 - 2 * members
        changed = squares + 2 * signs * (sums @ points.T).reshape(members.shape) + 1
        gains = signs * (np.sqrt(changed.round(DECIMALS).clip(0)) - np.sqrt(squares))
        moved = gains.round(DECIMALS - 3).argmax(axis=1)
        none_empty = (moved[:, None] == np.arange(members.shape[1])[:, None]).any(2).all(1)
        groups = moved[none_empty & (moved != groups).any(axis=1)]
        if not len(groups):
            break
    return best


def _pair_to_join(points: np.ndarray, members: np.ndarray) -> tuple[int, int] | None:
    sizes, sums = members.sum(axis=1), members @ points
    products = sums @ sums.T
    inner = products.diagonal() - members @ (points * points).sum(axis=1)
    within = (inner.clip(0) + 2 * _USUAL_LIKENESS) / (sizes * (sizes - 1) + 2)
    likeness = products / np.outer(sizes, sizes) / np.sqrt(np.outer(within, within))
    np.fill_diagonal(likeness, -np.inf)
    slight = (sizes < _LEAST_SHARE * len(points)) | ~sums.any(axis=1)
    if slight.any():
        likeness[~slight] = -np.inf
    elif likeness.max() < np.interp(len(points), _POINTS, _SAME) and len(sizes) <= MOST_NATURAL:
        return None
    return divmod(int(likeness.round(DECIMALS).argmax()), len(sizes))
