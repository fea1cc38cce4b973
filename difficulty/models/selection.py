"""Choosing and tuning classifiers by grouped cross-validation (section 4.4)."""

import warnings
from collections.abc import Sequence
from dataclasses import dataclass, field
from statistics import fmean
from typing import NamedTuple

import numpy as np
from sklearn.model_selection import ParameterSampler

from difficulty.core.dataset import Dataset
from difficulty.core.errors import DifficultyError
from difficulty.core.metrics import confusion, summary_scores
from difficulty.core.parallel import in_parallel
from difficulty.core.splits import Split
from difficulty.models.classifiers import CLASSIFIERS, Recipe

TOP = 5


class Round(NamedTuple):
    """So many draws are scored on so many folds, trained on so many rows at most."""

    draws: int
    folds: int
    rows: int | None


# Successive halving: the best draws of each round go on to the next.
BUDGET = (Round(10, 2, 1200), Round(3, 5, 2400), Round(1, 10, None))

Scores = dict[str, float]


@dataclass
class Trial:
    """A recipe and its scores on the first folds; None where it could not be fitted."""

    recipe: Recipe
    by_fold: list[Scores | None] = field(default_factory=list)

    @property
    def scores(self) -> Scores:
        """The means over the folds; nothing if any fold failed."""
        fitted = [scores for scores in self.by_fold if scores]
        if len(fitted) < len(self.by_fold):
            return {}
        return {name: fmean(scores[name] for scores in fitted) for name in fitted[0]}


def _best_first(trials: Sequence[Trial]) -> list[Trial]:
    return sorted(trials, key=lambda trial: -trial.scores.get("f1", -1))


@dataclass(frozen=True)
class Selector:
    data: Dataset
    folds: list[Split]
    seed: int
    jobs: int
    title: str

    def compare(self) -> list[Trial]:
        """All the classifiers with their default settings, best F1 first."""
        trials = [Trial(Recipe(name)) for name in CLASSIFIERS]
        self._extend(trials, self.folds, f"comparing {len(trials)}")
        if sum(bool(trial.scores) for trial in trials) < TOP:
            raise DifficultyError("Most classifiers cannot be fitted. The corpus is too small.")
        return _best_first(trials)

    def tune(self, compared: Sequence[Trial]) -> list[Trial]:
        """The top five after a random search, best first. Defaults stay unless they are beaten."""
        top = compared[:TOP]
        rivals = [self._draws(t.recipe.name) if t.scores["f1"] < 1 else [] for t in top]
        for stage, (kept, folds, rows) in enumerate(BUDGET, 1):
            rivals = [draws[:kept] for draws in rivals]
            trials = [draw for draws in rivals for draw in draws]
            self._extend(trials, self._thinned(rows)[:folds], f"tuning, round {stage}")
            if self._is_thinned(rows):
                # Scores from fewer rows rank the draws, and are of no use in a later round.
                rivals = [[Trial(draw.recipe) for draw in _best_first(each)] for each in rivals]
            else:
                rivals = [_best_first(draws) for draws in rivals]
        pairs = zip(top, rivals, strict=True)
        return _best_first([_best_first([default, *draws])[0] for default, draws in pairs])

    def _is_thinned(self, rows: int | None) -> bool:
        return rows is not None and len(self.data) > rows

    def _thinned(self, rows: int | None) -> list[Split]:
        generator = np.random.default_rng(self.seed)
        return [(np.sort(generator.permutation(train)[:rows]), test) for train, test in self.folds]

    def _draws(self, name: str) -> list[Trial]:
        space = CLASSIFIERS[name].space
        drawn = ParameterSampler(space, BUDGET[0][0], random_state=self.seed) if space else []
        return [
            Trial(Recipe(name, {key: np.asarray(value).item() for key, value in draw.items()}))
            for draw in drawn
        ]

    def _extend(self, trials: Sequence[Trial], folds: Sequence[Split], stage: str) -> None:
        due = [(trial, fold) for trial in trials for fold in folds[len(trial.by_fold) :]]
        tasks = [(trial.recipe, self.data, fold, self.seed) for trial, fold in due]
        results = in_parallel(_score_fold, tasks, self.jobs, f"{self.title}: {stage}")
        for (trial, _), scores in zip(due, results, strict=True):
            trial.by_fold.append(scores)


def _score_fold(recipe: Recipe, data: Dataset, fold: Split, seed: int) -> Scores | None:
    train, test = map(data.rows, fold)
    try:
        # A draw that converges badly shows it in its score.
        with warnings.catch_warnings(action="ignore"):
            predicted = recipe.build(seed).fit(train.values, train.labels).predict(test.values)
    except (ValueError, IndexError):  # such as more neighbours than rows, or constant columns
        return None
    return summary_scores(confusion(test.labels, predicted, data.levels))
