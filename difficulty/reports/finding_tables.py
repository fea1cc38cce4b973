"""The tables of a run's analysis, from its metrics."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from difficulty.features.catalogue import CATALOGUE
from difficulty.reports.table import Table

Metrics = Mapping[str, Any]


def finding_tables(metrics: Metrics) -> dict[str, Table]:
    """Each table by the name of its file."""
    tables = {
        "ensemble_lead": _lead(metrics),
        "ablation": _ablation(metrics),
        "importance": _importance(metrics),
        "hypotheses": _hypotheses(metrics),
    }
    return tables | ({"extra_features": _extra(metrics)} if metrics["extra_features"] else {})


def reading(interval: Sequence[float], above: str, below: str) -> str:
    """What an interval says."""
    low, high = interval
    return above if low > 0 else below if high < 0 else "no clear difference"


def _lead(metrics: Metrics) -> Table:
    f1 = {name: scores["f1"] for name, scores in metrics["models"].items()}
    rows = [
        [
            name,
            f1["ENSEMBLE"] - f1[name],
            *ends,
            reading(ends, "ENSEMBLE is better", f"{name} is better"),
        ]
        for name, ends in metrics["ensemble_lead"].items()
    ]
    return Table("ENSEMBLE's lead in F1", ["Over", "Lead", "Low", "High", "Reading"], rows)


def _ablation(metrics: Metrics) -> Table:
    f1, gain = metrics["ablation"]["f1"], metrics["ablation"]["gain"]
    titles = {"language": "Language only", "knowledge": "Knowledge only", "both": "Both"}
    rows = [[title, *f1[name].values()] for name, title in titles.items()]
    rows += [[f"Gain from adding {name}", *estimate.values()] for name, estimate in gain.items()]
    return Table("Ablation, with 95% intervals", ["Features", "F1", "Low", "High"], rows)


def _extra(metrics: Metrics) -> Table:
    rows = [
        [name, *row["gain"].values(), row["length_correlation"], row["missing"]]
        for name, row in metrics["extra_features"].items()
    ]
    header = ["Column", "Gain in F1", "Low", "High", "Correlation with length", "Missing"]
    return Table("Your extra features, with 95% intervals", header, rows)


def _by_shap(metrics: Metrics) -> dict[str, Any]:
    return dict(sorted(metrics["importance"].items(), key=lambda item: -item[1]["shap"]))


def _importance(metrics: Metrics) -> Table:
    rows = [
        [
            name,
            CATALOGUE[name].wording,
            row["shap"],
            row["permutation"],
            ", ".join(map(str, row["shap_ranks"])),
            row["length_correlation"],
        ]
        for name, row in _by_shap(metrics).items()
    ]
    header = [
        "Feature",
        "What it measures",
        "SHAP",
        "Permutation",
        "SHAP rank by split",
        "Correlation with length",
    ]
    return Table("Importance", header, rows)


def _hypotheses(metrics: Metrics) -> Table:
    rows = []
    for name, row in _by_shap(metrics).items():
        if finding := metrics["hypotheses"].get(name):
            found = ", ".join(f"{way} in {n}" for way, n in Counter(finding["found"]).most_common())
            rows.append(
                [name, finding["expected"], found, finding["verdict"], row["ease_correlation"]]
            )
    header = [
        "Feature",
        "Thesis: higher is",
        "Direction in the splits",
        "Verdict",
        "Correlation with ease",
    ]
    return Table("The hypotheses of section 3.2.3", header, rows)
