"""Intervals from resampling whole groups, since the versions of one article are not independent."""

from collections.abc import Mapping, Sequence

import numpy as np

from difficulty.core.dataset import Dataset
from difficulty.core.metrics import confusion, pair_counts, pairwise_accuracy, summary_scores

RESAMPLES = 2000
Interval = tuple[float, float]


def resampled_scores(test: Dataset, predicted: np.ndarray, seed: int) -> dict[str, np.ndarray]:
    """Each score on every resample. One seed draws the same groups for every model."""
    members = [np.flatnonzero(test.groups == group) for group in np.unique(test.groups)]
    counts = np.array(
        [
            [
                confusion(test.labels[rows], predicted[rows], test.levels),
                *pair_counts(test.labels[rows], predicted[rows], test.groups[rows], test.levels),
            ]
            for rows in members
        ]
    )
    drawn = np.tensordot(group_weights(len(members), seed), counts, 1)
    # Without one of the levels, a macro average would be a different measure.
    drawn = drawn[drawn[:, 0, np.unique(test.labels)].sum(axis=2).min(axis=1) > 0]
    scores = [
        {**summary_scores(confused), "pairwise_accuracy": pairwise_accuracy(right, pairs)}
        for confused, right, pairs in drawn
    ]
    return {name: np.array([row[name] for row in scores]) for name in scores[0]}


def group_weights(groups: int, seed: int) -> np.ndarray:
    """How often each group is drawn, with a row for each resample."""
    return np.random.default_rng(seed).multinomial(groups, [1 / groups] * groups, RESAMPLES)


def interval(values: np.ndarray | Sequence[float]) -> Interval:
    """The middle 95% of the defined values."""
    defined = np.asarray(values)[~np.isnan(values)]
    low, high = np.percentile(defined, [2.5, 97.5]) if len(defined) else (np.nan, np.nan)
    return float(low), float(high)


def intervals(resampled: Mapping[str, np.ndarray]) -> dict[str, Interval]:
    return {name: interval(values) for name, values in resampled.items()}
