"""Figures 4.4 to 4.8 of the thesis, which need only a run's metrics."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Patch

from difficulty.features.catalogue import CATALOGUE
from difficulty.reports.score_tables import HEADINGS
from difficulty.reports.style import BLUE, FACTOR_COLOURS, GREEN, GREY, ORANGE, plain_label

Metrics = Mapping[str, Any]
FEATURES_SHOWN = 20


def level_pairs(metrics: Metrics) -> Figure:
    pairs, levels = metrics["by_pair"], metrics["levels"]
    names = ["\nv.\n".join(plain_label(levels[n], 16) for n in pair["labels"]) for pair in pairs]
    series = {
        "Accuracy on the two levels": [pair["accuracy"] for pair in pairs],
        "Pairwise accuracy": [pair["pairwise_accuracy"] for pair in pairs],
    }
    return _grouped_bars(names, series)


def level_scores(metrics: Metrics) -> Figure:
    series = {HEADINGS[name]: values for name, values in metrics["by_level"].items()}
    return _grouped_bars([plain_label(level, 16) for level in metrics["levels"]], series)


def permutation_ranking(metrics: Metrics) -> Figure:
    rows = metrics["importance"]
    bars = {
        name: (row["permutation"], row["permutation_sd"], row["permutation_sd"])
        for name, row in rows.items()
    }
    return _ranking(bars, "Fall in F1 when the feature is shuffled")


def shap_ranking(metrics: Metrics) -> Figure:
    bars = {
        name: (row["shap"], *np.abs(np.subtract(row["shap_interval"], row["shap"])))
        for name, row in metrics["importance"].items()
    }
    return _ranking(bars, "Mean absolute SHAP value, in levels")


def _grouped_bars(names: Sequence[str], series: Mapping[str, Sequence[float]]) -> Figure:
    series = {title: values for title, values in series.items() if not np.isnan(values).all()}
    figure = Figure(figsize=(min(max(6, 1.15 * len(names)), 30), 3.4))
    axes, width = figure.subplots(), 0.8 / len(series)
    for number, (title, values) in enumerate(series.items()):
        places = np.arange(len(names)) + (number + 0.5) * width - 0.4
        bars = axes.bar(
            places, values, width * 0.92, color=(BLUE, ORANGE, GREEN)[number], label=title
        )
        axes.bar_label(bars, fmt="%.2f", fontsize=8, padding=2)
    axes.set(xticks=range(len(names)), xticklabels=names, ylim=(0, 1.08))
    if len(names) == 1:
        axes.set_xlim(-1, 1)
    axes.grid(axis="y")
    axes.legend(ncols=3, loc="lower center", bbox_to_anchor=(0.5, 1))
    return figure


def _ranking(bars: Mapping[str, Sequence[float]], label: str) -> Figure:
    """Each bar is a value and the lengths of its two whiskers."""
    names = sorted(bars, key=lambda name: bars[name][0])[-FEATURES_SHOWN:]
    values, *whiskers = np.array([bars[name] for name in names]).T
    figure = Figure(figsize=(5, 5.6))
    axes: Axes = figure.subplots()
    colours = [FACTOR_COLOURS[CATALOGUE[name].factor] for name in names]
    axes.barh(names, values, xerr=whiskers, color=colours, error_kw={"ecolor": "#333", "lw": 1})
    axes.axvline(0, color=GREY, lw=0.8)
    axes.set(xlabel=label, ymargin=0.01)
    axes.grid(axis="x")
    legend = [Patch(color=colour, label=factor) for factor, colour in FACTOR_COLOURS.items()]
    axes.legend(handles=legend, loc="lower right")
    return figure
