"""An additive model of a user's labels, with its penalty chosen by grouped cross-validation."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from sklearn.model_selection import GroupKFold
from threadpoolctl import threadpool_limits

from difficulty.core.splits import Split
from difficulty.models.additive import Additive
from difficulty.models.additive_fitting import AdditiveFit, Penalty, Sample

FOLDS = 5
_PENALTIES = [Penalty(size, 10 * size) for size in (0.001, 0.003, 0.01, 0.03, 0.1, 0.3)]


@dataclass(frozen=True)
class Rows:
    """`levels` has the numbers of the levels, in rising order; none for a continuous score."""

    values: np.ndarray
    targets: np.ndarray
    groups: np.ndarray
    levels: Sequence[float]
    seed: int

    def part(self, which: np.ndarray) -> "Rows":
        return Rows(
            self.values[which], self.targets[which], self.groups[which], self.levels, self.seed
        )

    def folds(self) -> list[Split]:
        splitter = GroupKFold(FOLDS, shuffle=True, random_state=self.seed)
        return list(splitter.split(self.targets, groups=self.groups))

    def problem(self) -> AdditiveFit:
        return AdditiveFit([Sample(self.values, self.targets, np.zeros(len(self.targets)))])


@dataclass(frozen=True)
class Regression:
    """`cuts` lie between the levels."""

    additive: Additive
    cuts: list[float]


# On matrices this small, threads gain nothing, and on a busy machine they stall one another.
@threadpool_limits.wrap(limits=1)
def fit(rows: Rows) -> Regression:
    unseen = np.empty((len(_PENALTIES), len(rows.targets)))
    for train, test in rows.folds():
        problem = rows.part(train).problem()
        unseen[:, test] = [problem.solve(p).scores(rows.values[test]) for p in _PENALTIES]
    best = int(((unseen - rows.targets) ** 2).mean(axis=1).argmin())
    return Regression(rows.problem().solve(_PENALTIES[best]), _cuts(unseen[best], rows))


def _cuts(scores: np.ndarray, rows: Rows) -> list[float]:
    """Cuts that give each level its share of the texts.

    Scores shrink towards the mean, so rounding them would starve the outer levels.
    """
    shares = [np.mean(rows.targets <= lower) for lower, _ in pairwise(rows.levels)]
    return np.quantile(scores, shares).tolist()


def cross_validate(rows: Rows) -> tuple[np.ndarray, np.ndarray]:
    """Each row's score and level number, from a fit, penalty and cuts that never saw its group."""
    scores, levels = np.empty(len(rows.targets)), np.empty(len(rows.targets), int)
    for train, test in rows.folds():
        found = fit(rows.part(train))
        scores[test] = found.additive.scores(rows.values[test])
        levels[test] = np.searchsorted(found.cuts, scores[test], side="right")
    return scores, levels
