"""ENSEMBLE: tuned classifiers, stacked under logistic regression (Figure 4.3)."""

import warnings
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from sklearn.pipeline import Pipeline

from difficulty.core.dataset import Dataset
from difficulty.core.parallel import in_parallel
from difficulty.core.splits import grouped_folds
from difficulty.models.classifiers import Recipe

INNER_FOLDS = 5


@dataclass(frozen=True)
class Ensemble:
    recipes: list[Recipe]
    members: list[Pipeline]
    meta: Pipeline
    levels: int

    @classmethod
    def fit(
        cls, recipes: Sequence[Recipe], data: Dataset, seed: int, jobs: int = 1, title: str = ""
    ) -> "Ensemble":
        """The meta-classifier sees only predictions made on groups that a member had not seen."""
        folds = grouped_folds(data.labels, data.groups, INNER_FOLDS, seed)
        parts = [*(data.rows(train) for train, _ in folds), data]
        tasks = [(recipe, part, seed) for part in parts for recipe in recipes]
        fitted = in_parallel(fit_recipe, tasks, jobs, title and f"{title}: stacking")
        *by_fold, members = (
            fitted[at : at + len(recipes)] for at in range(0, len(fitted), len(recipes))
        )
        unseen = np.empty((len(data), len(recipes) * data.levels))
        for models, (_, test) in zip(by_fold, folds, strict=True):
            unseen[test] = _opinions(models, data.values[test], data.levels)
        meta = Recipe("Logistic Regression").build(seed).fit(unseen, data.labels)
        return cls(list(recipes), members, meta, data.levels)

    def probabilities(self, values: np.ndarray) -> np.ndarray:
        return _by_level(self.meta, _opinions(self.members, values, self.levels), self.levels)

    def predict(self, values: np.ndarray) -> np.ndarray:
        return self.probabilities(values).argmax(axis=1)

    def member_predictions(self, values: np.ndarray) -> list[np.ndarray]:
        return [_by_level(member, values, self.levels).argmax(axis=1) for member in self.members]


def fit_recipe(recipe: Recipe, data: Dataset, seed: int) -> Pipeline:
    model = recipe.build(seed)
    if neighbours := model.get_params().get("model__n_neighbors"):
        model.set_params(model__n_neighbors=min(neighbours, len(data)))
    with warnings.catch_warnings(action="ignore"):
        return model.fit(data.values, data.labels)


def _opinions(models: Sequence[Pipeline], values: np.ndarray, levels: int) -> np.ndarray:
    return np.hstack([_by_level(model, values, levels) for model in models])


def _by_level(model: Pipeline, values: np.ndarray, levels: int) -> np.ndarray:
    """A column for each level: probabilities, or margins from a model that has none."""
    with warnings.catch_warnings(action="ignore"):
        if hasattr(model, "predict_proba"):
            found = model.predict_proba(values)
        else:
            found = model.decision_function(values)
    columns = np.zeros((len(values), levels))
    columns[:, model.classes_] = found if found.ndim == 2 else np.column_stack([-found, found])
    return columns
