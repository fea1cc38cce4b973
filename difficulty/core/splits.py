"""Stratified splits that never put a group on both sides."""

import warnings

import numpy as np
from sklearn.model_selection import StratifiedGroupKFold

Split = tuple[np.ndarray, np.ndarray]


def grouped_folds(labels: np.ndarray, groups: np.ndarray, count: int, seed: int) -> list[Split]:
    """`count` (train, test) pairs of row numbers; fewer if the groups are too few for that many."""
    most_groups = max(len(np.unique(groups[labels == label])) for label in np.unique(labels))
    splitter = StratifiedGroupKFold(min(count, most_groups), shuffle=True, random_state=seed)
    with warnings.catch_warnings():
        # A rare level is simply absent from some test folds.
        warnings.filterwarnings("ignore", "The least populated class")
        return [split for split in splitter.split(labels, labels, groups) if len(split[1])]


def hold_out(labels: np.ndarray, groups: np.ndarray, seed: int) -> Split:
    """The 80/20 split."""
    return grouped_folds(labels, groups, 5, seed)[0]
