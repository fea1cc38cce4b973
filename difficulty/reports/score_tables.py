"""Tables 4.1 and A.1 to A.3 of the thesis, from a run's metrics."""

from collections.abc import Mapping, Sequence
from typing import Any

from difficulty.reports.table import Table

HEADINGS = {
    "f1": "F1",
    "f1_easy": "F1 (easy)",
    "precision": "Precision",
    "recall": "Recall",
    "accuracy": "Accuracy",
    "pairwise_accuracy": "Pairwise",
}


def score_tables(metrics: Mapping[str, Any]) -> dict[str, Table]:
    """Each table by the name of its file."""
    stages = metrics["selection"]["ENSEMBLE"]
    return {
        "table_4_1": _scores("Table 4.1: scores on the hold-out", metrics["models"]),
        "table_a_1": _scores("Table A.1: default settings, cross-validated", stages["compared"]),
        "table_a_2": _scores("Table A.2: the top five, tuned, cross-validated", stages["tuned"]),
        "table_a_3": _scores(
            "Table A.3: the top five, tuned, on the hold-out", metrics["top_five"]
        ),
    }


def _scores(title: str, models: Mapping[str, Mapping[str, Any]]) -> Table:
    keys: Sequence[str] = [key for key in HEADINGS if any(key in row for row in models.values())]
    rows = [[name, *map(scores.get, keys)] for name, scores in models.items()]
    return Table(title, ["Model", *(HEADINGS[key] for key in keys)], rows)
