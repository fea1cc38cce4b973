"""Stratified splits that never put a group on both sides."""

import numpy as np

Split = tuple[np.ndarray, np.ndarray]


def grouped_folds(labels: np.ndarray, groups: np.ndarray, count: int, seed: int) -> list[Split]:
    """`count` (train, test) pairs of row numbers; fewer if there are fewer groups.

    Groups are shuffled, sorted by the levels that they hold, and dealt out like cards. Balancing
    rows instead, as scikit-learn does, can make a fold of one large group, whose score has no
    spread to resample.
    """
    names, numbers = np.unique(groups, return_inverse=True)
    holds = np.zeros((labels.max() + 1, len(names)), bool)
    holds[labels, numbers] = True
    shuffled = np.random.default_rng(seed).permutation(len(names))
    # The last key sorts first, so the groups of the rarest level lie together.
    order = np.lexsort((shuffled, *holds[np.argsort(-holds.sum(axis=1), kind="stable")]))
    folds = (np.argsort(order) % count)[numbers]
    return [(np.flatnonzero(folds != n), np.flatnonzero(folds == n)) for n in np.unique(folds)]


def hold_out(labels: np.ndarray, groups: np.ndarray, seed: int) -> Split:
    """The 80/20 split."""
    return grouped_folds(labels, groups, 5, seed)[0]
