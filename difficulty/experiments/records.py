"""A run's results as plain data: the entries of `metrics.json`, and a row for each document."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from difficulty.core.metrics import all_scores
from difficulty.core.run_folder import RunWriter
from difficulty.core.version import __version__
from difficulty.corpora.corpus import Corpus
from difficulty.evaluation.explained_splits import Explained
from difficulty.evaluation.procedure import Outcome, Workflow
from difficulty.experiments.measuring import Measured
from difficulty.experiments.settings import Settings
from difficulty.features.catalogue import LENGTHS
from difficulty.models.selection import BUDGET


def description(corpus: Corpus, measured: Measured, settings: Settings) -> dict[str, Any]:
    return {
        "corpus": corpus.name,
        "note": corpus.note,
        "knowledge_base": str(settings.source.open().knowledge_base.identity),
        "documents": len(measured.data),
        "groups": len(np.unique(measured.data.groups)),
        "levels": list(corpus.levels),
        "uninformative": [
            name
            for name, column in zip(measured.names, measured.data.values.T, strict=False)
            if len(np.unique(column[~np.isnan(column)])) < 2
        ],
        "failed": measured.failed,
        "keyphrases_linked": measured.keyphrases_linked,
        "settings": {
            "version": __version__,
            "features": settings.features,
            "gcn": "transductive" if settings.transductive else "shipped",
            "gcn_passages": settings.gcn_passages and settings.gcn_passages.name,
            "keyphrases": settings.source.keyphrases,
            "extra_features": settings.extra_features and settings.extra_features.name,
            "seed": settings.seed,
            "tuning": [stage._asdict() for stage in BUDGET],
        },
    }


def scores(measured: Measured, outcome: Outcome) -> dict[str, Any]:
    test = measured.data.rows(outcome.test).columns(measured.names)

    def scored(predicted: np.ndarray) -> dict[str, float]:
        return all_scores(test.labels, predicted, test.groups, test.levels)

    ensemble = outcome.workflows["ENSEMBLE"].ensemble
    members = zip(ensemble.recipes, ensemble.member_predictions(test.values), strict=True)
    return {
        "hold_out": {"documents": len(test), "groups": len(np.unique(test.groups))},
        "folds": len(outcome.folds),
        "models": {name: scored(predicted) for name, predicted in outcome.predictions.items()},
        "top_five": {recipe.name: scored(predicted) for recipe, predicted in members},
        "selection": {name: _selection(workflow) for name, workflow in outcome.workflows.items()},
    }


def _selection(workflow: Workflow) -> dict[str, Any]:
    return {
        "compared": {trial.recipe.name: trial.scores for trial in workflow.compared},
        "tuned": {
            t.recipe.name: {**t.scores, "settings": t.recipe.settings} for t in workflow.tuned
        },
    }


def write_rows(writer: RunWriter, measured: Measured, outcome: Outcome) -> None:
    everyone = np.arange(len(measured.data))
    split = np.where(np.isin(everyone, outcome.test), "test", "train")
    for name, columns in {"features.csv": measured.names, "lengths.csv": LENGTHS}.items():
        values = dict(zip(columns, measured.data.columns(columns).values.T, strict=True))
        write_by_document(writer, name, measured, everyone, {"split": split, **values})
    write_by_document(writer, "predictions.csv", measured, outcome.test, outcome.predictions)
    folds = np.empty(len(outcome.train), int)
    for number, (_, validation) in enumerate(outcome.folds):
        folds[validation] = number
    write_by_document(writer, "folds.csv", measured, outcome.train, {"fold": folds})


def write_shap(writer: RunWriter, measured: Measured, explained: Explained) -> None:
    columns = {
        "predicted": explained.predicted,
        "base": np.full(len(explained.rows), explained.base),
    }
    columns |= zip(measured.names, explained.effects.T, strict=True)
    write_by_document(writer, "shap.csv", measured, explained.rows, columns)


def write_by_document(
    writer: RunWriter,
    name: str,
    measured: Measured,
    rows: np.ndarray,
    columns: dict[str, np.ndarray],
) -> None:
    """A table that starts with each document's id, group and label."""
    examples = [measured.examples[row] for row in rows]
    cells: Sequence[list[object]] = [column.tolist() for column in columns.values()]
    writer.csv(
        name,
        ["id", "group", "label", *columns],
        (
            [e.document.id, e.group, e.label, *rest]
            for e, *rest in zip(examples, *cells, strict=True)
        ),
    )
