"""Rows of features with their labels and groups, which always travel together."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np


@dataclass(frozen=True)
class Dataset:
    """Labels run from 0 to `levels` - 1."""

    names: tuple[str, ...]
    values: np.ndarray
    labels: np.ndarray
    groups: np.ndarray
    levels: int

    def __len__(self) -> int:
        return len(self.labels)

    def rows(self, which: np.ndarray) -> "Dataset":
        parts = (self.values[which], self.labels[which], self.groups[which])
        return Dataset(self.names, *parts, self.levels)

    def columns(self, names: Sequence[str]) -> "Dataset":
        values = self.values[:, [self.names.index(name) for name in names]]
        return Dataset(tuple(names), values, self.labels, self.groups, self.levels)
