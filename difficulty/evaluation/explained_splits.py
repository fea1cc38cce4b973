"""SHAP values of ENSEMBLE on the run's hold-out, and on other splits to see how stable they are."""

from dataclasses import dataclass

import numpy as np

from difficulty.core.dataset import Dataset
from difficulty.core.splits import grouped_folds
from difficulty.models.ensemble import Ensemble
from difficulty.models.shapley import shap_values

# The documents explained in each split. The first is the run's own.
DOCUMENTS_AT_MOST = (600, 200, 200, 200)


@dataclass(frozen=True)
class Explained:
    """`rows` number the documents. `base` plus a row of `effects` is the predicted label."""

    rows: np.ndarray
    data: Dataset
    predicted: np.ndarray
    base: float
    effects: np.ndarray

    @property
    def importance(self) -> np.ndarray:
        return np.abs(self.effects).mean(axis=0)

    @property
    def ranking(self) -> list[int]:
        return np.argsort(-self.importance, kind="stable").tolist()

    def where(self, kept: np.ndarray) -> "Explained":
        parts = (self.rows[kept], self.data.rows(kept), self.predicted[kept])
        return Explained(*parts, self.base, self.effects[kept])


def explain_splits(ensemble: Ensemble, data: Dataset, seed: int, jobs: int) -> list[Explained]:
    """The other splits hold out other fifths of the groups, and refit the same five classifiers.

    Those were chosen with the other fifths in view, so no score is ever taken from these splits.
    """
    explained = []
    splits = zip(grouped_folds(data.labels, data.groups, 5, seed), DOCUMENTS_AT_MOST, strict=False)
    for number, ((train, test), most) in enumerate(splits, 1):
        if number > 1:
            ensemble = Ensemble.fit(
                ensemble.recipes, data.rows(train), seed, jobs, f"Split {number}"
            )
        rows = np.sort(np.random.default_rng(seed).permutation(test)[:most])
        values, title = data.values[rows], f"Split {number}: SHAP"
        found = shap_values(ensemble.predict, data.values[train], values, seed, jobs, title)
        predicted = ensemble.predict(values)
        explained.append(Explained(rows, data.rows(rows), predicted, found.base, found.effects))
    return explained
