"""ENSEMBLE as a file: its training features, settings and seed, refitted when it is loaded.

That keeps pickle out, and lets a file outlive the version of scikit-learn that made it.
"""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from difficulty.core.container import Format
from difficulty.core.dataset import Dataset
from difficulty.models.classifiers import Recipe
from difficulty.models.ensemble import Ensemble

FORMAT = Format("model", 1)


@dataclass(frozen=True)
class StoredEnsemble:
    """`levels` and the labels in the file run from easy to hard; `data` has the thesis's."""

    recipes: Sequence[Recipe]
    data: Dataset
    seed: int
    levels: Sequence[str]
    concepts: Mapping[str, Any]

    def write(self, path: Path) -> None:
        meta = {
            "method": "ensemble",
            "features": self.data.names,
            "levels": self.levels,
            "concepts": self.concepts,
            "recipes": [asdict(recipe) for recipe in self.recipes],
            "seed": self.seed,
        }
        labels = self.data.levels - 1 - self.data.labels
        FORMAT.write(
            path, meta, {"values": self.data.values, "labels": labels, "groups": self.data.groups}
        )

    @classmethod
    def read(cls, path: Path) -> "StoredEnsemble":
        contents = FORMAT.read(path)
        meta, arrays = contents.meta, {name: a.copy() for name, a in contents.arrays.items()}
        count = len(meta["levels"])
        labels = count - 1 - arrays["labels"]
        data = Dataset(tuple(meta["features"]), arrays["values"], labels, arrays["groups"], count)
        recipes = [Recipe(**recipe) for recipe in meta["recipes"]]
        return cls(recipes, data, meta["seed"], meta["levels"], meta["concepts"])

    def probabilities(self, values: np.ndarray) -> np.ndarray:
        """A column for each of `levels`."""
        return self._fitted.probabilities(values)[:, ::-1]

    @cached_property
    def _fitted(self) -> Ensemble:
        return Ensemble.fit(self.recipes, self.data, self.seed)
