"""Spearman's correlation on resamples of whole groups, such as chapters or books."""

import numpy as np


def resampled_spearman(
    first: np.ndarray, second: np.ndarray, groups: np.ndarray, weights: np.ndarray
) -> np.ndarray:
    """One value for each row of `weights`, which says how often each group is drawn.

    `groups` holds column numbers of `weights`. A resample in which either side is constant
    gives NaN. A row's rank is linear in the weights, so no resample needs sorting.
    """
    count = weights.shape[1]
    ranks = [_centred_ranks(values, groups, count) for values in (first, second)]

    def product(left: np.ndarray, right: np.ndarray) -> np.ndarray:
        total = np.zeros(len(weights))
        for group in range(count):
            moments = left[:, groups == group] @ right[:, groups == group].T
            total += weights[:, group] * (weights @ moments * weights).sum(axis=1)
        return total

    spread = product(ranks[0], ranks[0]) * product(ranks[1], ranks[1])
    return product(*ranks) / np.sqrt(np.where(spread > 0, spread, np.nan))


def _centred_ranks(values: np.ndarray, groups: np.ndarray, count: int) -> np.ndarray:
    """For each group and row: how many of the group's values lie below the row's, less above."""
    members = (np.sort(values[groups == group]) for group in range(count))
    return np.array(
        [
            own.searchsorted(values) + own.searchsorted(values, "right") - len(own)
            for own in members
        ],
        float,
    )
