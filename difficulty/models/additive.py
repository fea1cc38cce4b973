"""A score that is a base plus one piecewise-linear effect for each feature.

Its explanation is exact and costs nothing: the effects are the model. They are also its SHAP
values, since each averages zero over the reference texts.
"""

from dataclasses import dataclass, replace

import numpy as np


@dataclass(frozen=True)
class Additive:
    """`knots` and `heights` have a row a feature. Past its last knot an effect stays level.

    `typical` has each feature's mean in the reference texts.
    """

    base: float
    knots: np.ndarray
    heights: np.ndarray
    typical: np.ndarray

    def effects(self, values: np.ndarray) -> np.ndarray:
        """A row of effects for each row of values. An undefined feature has no effect."""
        columns = zip(values.T, self.knots, self.heights, strict=True)
        return np.nan_to_num(np.array([np.interp(*column) for column in columns]).T)

    def scores(self, values: np.ndarray) -> np.ndarray:
        return self.base + self.effects(values).sum(axis=1)

    def shifted(self, by: float) -> "Additive":
        return replace(self, base=self.base + by)
