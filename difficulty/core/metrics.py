"""The metrics of section 4.5 of the thesis, on labels numbered from 0."""

from collections import defaultdict

import numpy as np


def confusion(truth: np.ndarray, predicted: np.ndarray, levels: int) -> np.ndarray:
    """Counts, with a row for each true label and a column for each predicted one."""
    return np.bincount(truth * levels + predicted, minlength=levels**2).reshape(levels, levels)


def class_scores(counts: np.ndarray) -> dict[str, np.ndarray]:
    """F1, precision and recall of each label. A label that is never predicted scores 0."""
    hits, true, called = np.diag(counts), counts.sum(axis=1), counts.sum(axis=0)
    return {
        "f1": 2 * hits / np.maximum(true + called, 1),
        "precision": hits / np.maximum(called, 1),
        "recall": hits / np.maximum(true, 1),
    }


def summary_scores(counts: np.ndarray) -> dict[str, float]:
    """Accuracy, and macro averages over the labels that occur or are predicted.

    With two labels, `f1_easy` is the F1 of label 1 alone, which is what the thesis reports.
    """
    by_class = class_scores(counts)
    present = counts.sum(axis=0) + counts.sum(axis=1) > 0
    scores = {name: float(values[present].mean()) for name, values in by_class.items()}
    scores["accuracy"] = float(np.trace(counts) / counts.sum())
    if len(counts) == 2:
        scores["f1_easy"] = float(by_class["f1"][1])
    return scores


def pair_counts(
    truth: np.ndarray, predicted: np.ndarray, groups: np.ndarray, levels: int
) -> tuple[np.ndarray, np.ndarray]:
    """Pairs of documents within a group: those predicted in the right order, and all of them.

    Entry [j, k] of both matrices is about true labels j < k. A tie is not the right order.
    """
    members = defaultdict(list)
    for row, group in enumerate(groups.tolist()):
        members[group].append(row)
    before = np.triu(np.ones((levels, levels), np.int64), 1)
    right, pairs = np.zeros_like(before), np.zeros_like(before)
    for rows in members.values():
        counts = confusion(truth[rows], predicted[rows], levels)
        right += counts @ before @ counts.T
        pairs += np.outer(counts.sum(axis=1), counts.sum(axis=1))
    return right * before, pairs * before


def pairwise_accuracy(right: np.ndarray, pairs: np.ndarray) -> float:
    """Equation 4.1, averaged. NaN when no group holds two levels."""
    return float(right.sum() / pairs.sum()) if pairs.any() else float("nan")


def all_scores(
    truth: np.ndarray, predicted: np.ndarray, groups: np.ndarray, levels: int
) -> dict[str, float]:
    """A row of Table 4.1."""
    scores = summary_scores(confusion(truth, predicted, levels))
    scores["pairwise_accuracy"] = pairwise_accuracy(*pair_counts(truth, predicted, groups, levels))
    return scores
