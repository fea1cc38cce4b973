"""The procedure of section 4.4, and the baselines of section 4.6."""

from dataclasses import dataclass

import numpy as np

from difficulty.core.dataset import Dataset
from difficulty.core.splits import Split, grouped_folds, hold_out
from difficulty.features.catalogue import LENGTHS
from difficulty.models.ensemble import Ensemble
from difficulty.models.selection import Selector, Trial

FOLDS = 10
# The label of each CEFR level from C2 to A1. The thesis gives the rows for 2 and 5 levels.
_CEFR_TO_LABEL = {2: (0, 0, 0, 1, 1, 1), 3: (0, 0, 1, 1, 2, 2), 5: (0, 1, 2, 2, 3, 4)}


@dataclass(frozen=True)
class Workflow:
    """One pass through Figure 4.3. `tuned` is in the order of the ensemble's members."""

    compared: list[Trial]
    tuned: list[Trial]
    ensemble: Ensemble


@dataclass(frozen=True)
class Outcome:
    """`folds` number the rows of `train`; `predictions` are for the rows of `test`."""

    train: np.ndarray
    test: np.ndarray
    folds: list[Split]
    workflows: dict[str, Workflow]
    predictions: dict[str, np.ndarray]


def run_procedure(data: Dataset, names: tuple[str, ...], seed: int, jobs: int) -> Outcome:
    """Build ENSEMBLE on the features `names`, and the baselines. `data` also has the lengths."""
    train, test = hold_out(data.labels, data.groups, seed)
    folds = grouped_folds(data.labels[train], data.groups[train], FOLDS, seed)
    workflows, stacked = {}, {}
    for title, columns in {"ENSEMBLE": names, "LEN": LENGTHS, "ALL": names + LENGTHS}.items():
        selector = Selector(data.rows(train).columns(columns), folds, seed, jobs, title)
        workflows[title] = build_workflow(selector)
        stacked[title] = workflows[title].ensemble.predict(data.columns(columns).values[test])
    held_out = data.rows(test)
    predictions = {
        "ENSEMBLE": stacked["ENSEMBLE"],
        "GCN": cefr_labels(held_out.columns(["gcn_level"]).values[:, 0], data.levels),
        "TOP-1": workflows["ENSEMBLE"].ensemble.member_predictions(held_out.columns(names).values)[
            0
        ],
        "LEN": stacked["LEN"],
        "ALL": stacked["ALL"],
    }
    return Outcome(train, test, folds, workflows, predictions)


def build_workflow(selector: Selector) -> Workflow:
    compared = selector.compare()
    tuned = selector.tune(compared)
    recipes = [trial.recipe for trial in tuned]
    ensemble = Ensemble.fit(recipes, selector.data, selector.seed, selector.jobs, selector.title)
    return Workflow(compared, tuned, ensemble)


def cefr_labels(gcn_levels: np.ndarray, levels: int) -> np.ndarray:
    """The GCN baseline. Where the thesis has no mapping, the six levels are spread evenly.

    >>> cefr_labels(np.array([0.2, 1.6, 3.4, 4.9]), 5).tolist()
    [0, 2, 2, 4]
    """
    evenly = np.round(np.linspace(0, levels - 1, 6)).astype(int)
    return np.array(_CEFR_TO_LABEL.get(levels, evenly))[np.round(gcn_levels).astype(int)]
