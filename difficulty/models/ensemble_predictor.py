"""ENSEMBLE for new text. It is stored as its training features, settings and seed, and refitted.

That keeps pickle out, and lets a file outlive the version of scikit-learn that made it.
"""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from functools import cached_property

import numpy as np

from difficulty.core.container import Contents
from difficulty.core.dataset import Dataset
from difficulty.models.additive_fitting import defined_mean
from difficulty.models.classifiers import Recipe
from difficulty.models.ensemble import Ensemble
from difficulty.models.scale import Scale
from difficulty.models.shapley import shap_values


@dataclass(frozen=True)
class EnsemblePredictor:
    """The score is the expected level, from 0 for the easiest, as are the labels in the file.

    `data` has the thesis's labels, so that the refit repeats the run's own.
    """

    recipes: Sequence[Recipe]
    data: Dataset
    seed: int

    @property
    def typical(self) -> np.ndarray:
        return defined_mean(self.data.values)

    @cached_property
    def _fitted(self) -> Ensemble:
        return Ensemble.fit(self.recipes, self.data, self.seed)

    def _probabilities(self, values: np.ndarray) -> np.ndarray:
        return self._fitted.probabilities(values)[:, ::-1]

    def scores(self, values: np.ndarray) -> np.ndarray:
        return self._probabilities(values) @ np.arange(self.data.levels)

    def level(self, values: np.ndarray, score: float, scale: Scale) -> str | None:
        """The likeliest level, which is what the run's scores measured."""
        return scale.names[self._probabilities(values[None])[0].argmax()]

    def explain(self, values: np.ndarray) -> tuple[float, np.ndarray]:
        found = shap_values(self.scores, self.data.values, values[None], self.seed, jobs=1)
        return found.base, found.effects[0]

    def interval(self, values: np.ndarray, score: float, words: int) -> tuple[float, float]:
        low, high = np.searchsorted(self._probabilities(values[None])[0].cumsum(), [0.1, 0.9])
        return min(float(low), score), max(float(high), score)

    def stored(self) -> Contents:
        meta = {
            "method": "ensemble",
            "recipes": [asdict(recipe) for recipe in self.recipes],
            "levels": self.data.levels,
            "seed": self.seed,
        }
        data = _turned(self.data)
        return Contents(meta, {"values": data.values, "labels": data.labels, "groups": data.groups})

    @classmethod
    def restore(cls, contents: Contents) -> "EnsemblePredictor":
        meta, arrays = contents.meta, contents.arrays
        data = Dataset((), arrays["values"], arrays["labels"], arrays["groups"], meta["levels"])
        return cls([Recipe(**recipe) for recipe in meta["recipes"]], _turned(data), meta["seed"])


def _turned(data: Dataset) -> Dataset:
    return replace(data, labels=data.levels - 1 - data.labels)
