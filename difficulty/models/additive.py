"""A score that is a base plus one piecewise-linear effect for each feature.

Its explanation is exact and costs nothing: the effects are the model. They are also its SHAP
values, since each averages zero over the reference texts.
"""

from dataclasses import dataclass, replace
from functools import cached_property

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
        widths, rises = self._stretches
        gone = ((values[:, :, None] - self.knots[:, :-1]).clip(0, widths) / widths * rises).sum(
            axis=2
        )
        return np.where(np.isnan(values), 0, self.heights[:, 0] + gone)

    @cached_property
    def _stretches(self) -> tuple[np.ndarray, np.ndarray]:
        return np.diff(self.knots).clip(1e-300), np.diff(self.heights)

    def scores(self, values: np.ndarray) -> np.ndarray:
        return self.base + self.effects(values).sum(axis=1)

    def shifted(self, by: float) -> "Additive":
        return replace(self, base=self.base + by)
