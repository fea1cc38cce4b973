"""What a set of features adds, from paired, repeated, grouped folds over the whole corpus.

The model is always logistic regression. Nothing is chosen or tuned, so no
document needs holding out, and two sets of features differ in nothing else.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy import stats

from difficulty.core.dataset import Dataset
from difficulty.core.metrics import confusion, summary_scores
from difficulty.core.parallel import in_parallel
from difficulty.core.splits import grouped_folds
from difficulty.models.classifiers import Recipe
from difficulty.models.ensemble import fit_recipe

REPEATS, FOLDS = 5, 5
# Unweighted, it would ignore a small level whatever the features.
_MODEL = Recipe("Logistic Regression", {"class_weight": "balanced"})


@dataclass(frozen=True)
class Estimate:
    """A mean over the folds, with its 95% interval."""

    value: float
    low: float
    high: float

    @classmethod
    def over_folds(cls, values: np.ndarray, lowest: float = 0) -> "Estimate":
        """Nadeau and Bengio's (2003) corrected interval: folds share their training data."""
        error = np.sqrt(values.var(ddof=1) * (1 / len(values) + 1 / (FOLDS - 1)))
        margin, mean = float(stats.t.ppf(0.975, len(values) - 1) * error), float(values.mean())
        return cls(mean, max(mean - margin, lowest), min(mean + margin, 1))


@dataclass(frozen=True)
class CrossValidated:
    """Out-of-fold predictions, a row a repeat, and the macro F1 of every fold."""

    predictions: np.ndarray
    f1: np.ndarray

    def gain_over(self, other: "CrossValidated") -> Estimate:
        return Estimate.over_folds(self.f1 - other.f1, lowest=-1)


class RepeatedFolds:
    """`assignment` gives each row's fold, with a row for each repeat."""

    def __init__(self, data: Dataset, seed: int, jobs: int) -> None:
        self._data, self._seed, self._jobs = data, seed, jobs
        self.assignment = np.empty((REPEATS, len(data)), int)
        for repeat in range(REPEATS):
            folds = grouped_folds(data.labels, data.groups, FOLDS, seed + 1 + repeat)
            for fold, (_, test) in enumerate(folds):
                self.assignment[repeat, test] = fold

    def validate(self, sets: Sequence[Sequence[str]]) -> list[CrossValidated]:
        tasks = [(self._data.columns(names), self.assignment, self._seed) for names in sets]
        return in_parallel(_validate, tasks, self._jobs, "Ablation and gains")


def _validate(data: Dataset, assignment: np.ndarray, seed: int) -> CrossValidated:
    predictions, f1 = np.empty_like(assignment), []
    for predicted, folds in zip(predictions, assignment, strict=True):
        for test in (folds == fold for fold in np.unique(folds)):
            model = fit_recipe(_MODEL, data.rows(~test), seed)
            predicted[test] = model.predict(data.values[test])
            counts = confusion(data.labels[test], predicted[test], data.levels)
            f1.append(summary_scores(counts)["f1"])
    return CrossValidated(predictions, np.array(f1))


def rank_correlation(first: np.ndarray, second: np.ndarray) -> float:
    """Spearman's, over the rows that have both; NaN if either is constant."""
    both = ~np.isnan(first) & ~np.isnan(second)
    if len(np.unique(first[both])) < 2 or len(np.unique(second[both])) < 2:
        return float("nan")
    return float(stats.spearmanr(first[both], second[both]).statistic)
