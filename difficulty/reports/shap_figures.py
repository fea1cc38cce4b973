"""Figures 4.9 to 4.13 and B.1 of the thesis, which show the SHAP values of single documents."""

from collections.abc import Mapping, Sequence

import numpy as np
import shap
from matplotlib import pyplot
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.figure import Figure
from shap.plots.colors import red_blue

from difficulty.evaluation.explained_splits import Explained
from difficulty.reports.style import BLUE, GREY, ORANGE, plain_label

_EFFECT = "SHAP value (← harder, easier →)"


def beeswarms(panels: Mapping[str, Explained], order: Sequence[int]) -> Figure:
    """A panel for each title, two abreast, all with the features in one order."""
    rows, columns = -(-len(panels) // 2), min(len(panels), 2)
    size = (3 + 4 * columns, rows * (1 + 0.26 * len(order)))
    figure = Figure(figsize=size, layout="constrained")
    grid = figure.subplots(rows, columns, sharex=True, squeeze=False)
    for number, (title, explained) in enumerate(panels.items()):
        axes, names = grid.flat[number], [explained.data.names[column] for column in order]
        explanation = shap.Explanation(
            explained.effects[:, order], data=explained.data.values[:, order], feature_names=names
        )
        np.random.seed(0)  # shap's jitter comes from the global generator
        shap.plots.beeswarm(
            explanation, len(order), np.arange(len(order)), ax=axes, s=10,
            plot_size=None, color_bar=False, show=False,
        )  # fmt: skip
        axes.set_title(title)
        axes.set_xlabel(_EFFECT if number >= len(panels) - columns else "", fontsize=10)
        axes.tick_params(labelsize=10, labelleft=number % 2 == 0)
        axes.tick_params(axis="y", length=4)
    bar = figure.colorbar(ScalarMappable(cmap=red_blue), ax=grid, aspect=50 * rows, ticks=[])
    bar.set_ticks([0, 1], labels=["low", "high"])
    bar.set_label("Value of the feature", labelpad=-15)
    return figure


def waterfall(explained: Explained, row: int, title: str) -> Figure:
    figure = pyplot.figure()
    explanation = shap.Explanation(
        explained.effects[row], explained.base, explained.data.values[row],
        feature_names=list(explained.data.names),
    )  # fmt: skip
    shap.plots.waterfall(explanation, max_display=10, show=False)
    figure.set_size_inches(6, 5)
    figure.suptitle(plain_label(title, 90), y=1.02, fontsize=12)
    pyplot.close(figure)
    return figure


def dependence(explained: Explained) -> Figure:
    """The six most important features, each coloured by the one that it interacts with most."""
    figure = Figure(figsize=(12, 6.4), layout="constrained")
    for axes, column in zip(figure.subplots(2, 3).flat, explained.ranking, strict=False):
        _scatter(figure, axes, explained, column, strongest_interaction(explained, column))
    figure.supylabel(_EFFECT, fontsize=10)
    return figure


def strongest_interaction(explained: Explained, column: int) -> int:
    """The feature that best explains how this one's effect varies among like values of its own."""
    values = np.nan_to_num(explained.data.values)
    # shap compares within slices of a tenth of the rows, so it needs slices of more than one.
    if len(values) < 30:
        return next(other for other in explained.ranking if other != column)
    ranked = shap.utils.approximate_interactions(column, explained.effects, values)
    return next(int(other) for other in ranked if other != column)


def _scatter(figure: Figure, axes: Axes, explained: Explained, column: int, other: int) -> None:
    values, names = explained.data.values, explained.data.names
    low, high = np.percentile(np.nan_to_num(values[:, other]), [5, 95])
    axes.axhline(0, color=GREY, lw=0.8)
    points = axes.scatter(
        values[:, column], explained.effects[:, column], 14, values[:, other].clip(low, high),
        cmap=red_blue, plotnonfinite=True,
    )  # fmt: skip
    axes.set_xlabel(names[column])
    axes.locator_params(axis="x", nbins=4)
    figure.colorbar(points, label=names[other], aspect=30)


def importance_by_outcome(panels: Mapping[str, Explained], order: Sequence[int]) -> Figure:
    figure = Figure(figsize=(7, 6))
    axes, places = figure.subplots(), -np.arange(len(order))
    for (title, explained), shift, colour in zip(
        panels.items(), (0.2, -0.2), (BLUE, ORANGE), strict=False
    ):
        axes.barh(places + shift, explained.importance[order], 0.38, color=colour, label=title)
        axes.set_yticks(places, [explained.data.names[column] for column in order])
    axes.set(xlabel="Mean absolute SHAP value, in levels", ymargin=0.01)
    axes.grid(axis="x")
    axes.legend(loc="lower right")
    return figure
