"""The analysis of a finished procedure, as entries of `metrics.json`."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, replace
from itertools import combinations
from typing import Any

import numpy as np

from difficulty.core import metrics
from difficulty.core.dataset import Dataset
from difficulty.core.run_folder import RunWriter
from difficulty.evaluation import bootstrap
from difficulty.evaluation.explained_splits import Explained
from difficulty.evaluation.gains import CrossValidated, Estimate, RepeatedFolds, rank_correlation
from difficulty.evaluation.hypotheses import judge_hypotheses
from difficulty.evaluation.importance import permutation_importance
from difficulty.evaluation.procedure import Outcome
from difficulty.experiments.measuring import Measured
from difficulty.experiments.records import write_by_document
from difficulty.experiments.settings import Settings
from difficulty.features.catalogue import CATALOGUE


def uncertainty(test: Dataset, outcome: Outcome, seed: int) -> dict[str, Any]:
    """An interval for each score of Table 4.1, and for ENSEMBLE's lead in F1 over each baseline."""
    resampled = {
        name: bootstrap.resampled_scores(test, predicted, seed)
        for name, predicted in outcome.predictions.items()
    }
    return {
        "intervals": {name: bootstrap.intervals(scores) for name, scores in resampled.items()},
        "ensemble_lead": {
            name: bootstrap.interval(resampled["ENSEMBLE"]["f1"] - scores["f1"])
            for name, scores in resampled.items()
            if name != "ENSEMBLE"
        },
    }


def by_level(test: Dataset, predicted: np.ndarray) -> dict[str, Any]:
    """The data of figures 4.4 and 4.5."""
    counts = metrics.confusion(test.labels, predicted, test.levels)
    right, pairs = metrics.pair_counts(test.labels, predicted, test.groups, test.levels)
    return {
        "confusion": counts.tolist(),
        "by_level": {name: row.tolist() for name, row in metrics.class_scores(counts).items()},
        "by_pair": [
            {
                "labels": [a, b],
                "accuracy": float((counts[a, a] + counts[b, b]) / max(counts[[a, b]].sum(), 1)),
                "pairwise_accuracy": metrics.pairwise_accuracy(right[a, b], pairs[a, b]),
            }
            for a, b in combinations(range(test.levels), 2)
        ],
    }


def importance(
    measured: Measured, outcome: Outcome, splits: Sequence[Explained], seed: int
) -> dict[str, Any]:
    data, words = measured.data.columns(measured.names), measured.data.columns(["words"]).values
    predict = outcome.workflows["ENSEMBLE"].ensemble.predict
    falls = permutation_importance(predict, data.rows(outcome.test), seed)
    groups = np.unique(splits[0].data.groups, return_inverse=True)[1]
    weights = bootstrap.group_weights(groups.max() + 1, seed)[:, groups]
    resampled = weights @ np.abs(splits[0].effects) / weights.sum(axis=1, keepdims=True)
    findings = judge_hypotheses(data.names, [(s.data.values, s.effects) for s in splits])
    return {
        "importance": {
            name: {
                "permutation": float(falls[column].mean()),
                "permutation_sd": float(falls[column].std(ddof=1)),
                "shap": float(splits[0].importance[column]),
                "shap_interval": bootstrap.interval(resampled[:, column]),
                "shap_ranks": [split.ranking.index(column) + 1 for split in splits],
                "ease_correlation": rank_correlation(data.values[:, column], data.labels),
                "length_correlation": rank_correlation(data.values[:, column], words[:, 0]),
            }
            for column, name in enumerate(data.names)
        },
        "hypotheses": {name: asdict(finding) for name, finding in findings.items()},
    }


def gains(
    measured: Measured,
    by_id: Mapping[str, Mapping[str, float]],
    settings: Settings,
    writer: RunWriter,
) -> dict[str, Any]:
    """The ablation, and each extra column's gain. Writes the folds and out-of-fold predictions."""
    data, names = measured.data, measured.names
    extra = {name: np.array([own[key] for key in measured.ids]) for name, own in by_id.items()}
    added = {f"both + {name}": column for name, column in extra.items()}
    wide = replace(
        data, names=(*data.names, *added), values=np.column_stack([data.values, *added.values()])
    )
    sets = {
        **{f: [n for n in names if CATALOGUE[n].factor == f] for f in ("language", "knowledge")},
        "both": list(names),
        **{title: [*names, title] for title in added},
    }
    folds = RepeatedFolds(wide, settings.seed, settings.jobs)
    results = dict(zip(sets, folds.validate(list(sets.values())), strict=True))
    _write_out_of_fold(writer, measured, folds, results)
    both, words = results["both"], data.columns(["words"]).values[:, 0]
    return {
        "ablation": {
            "f1": {
                title: asdict(Estimate.over_folds(results[title].f1)) for title in list(sets)[:3]
            },
            "gain": {
                "knowledge": asdict(both.gain_over(results["language"])),
                "language": asdict(both.gain_over(results["knowledge"])),
            },
        },
        "extra_features": {
            name: {
                "gain": asdict(results[title].gain_over(both)),
                "length_correlation": rank_correlation(extra[name], words),
                "missing": int(np.isnan(extra[name]).sum()),
            }
            for name, title in zip(extra, added, strict=True)
        },
    }


def _write_out_of_fold(
    writer: RunWriter, measured: Measured, folds: RepeatedFolds, results: dict[str, CrossValidated]
) -> None:
    repeats, rows = np.indices(folds.assignment.shape).reshape(2, -1)
    columns = {"repeat": repeats, "fold": folds.assignment.ravel()}
    columns |= {title: result.predictions.ravel() for title, result in results.items()}
    write_by_document(writer, "out_of_fold.csv", measured, rows, columns)
