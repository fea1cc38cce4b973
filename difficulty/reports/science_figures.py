"""Figures 3 to 9 of Nadeem and Ostendorf (2018), on the `science` run's data."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter, ScalarFormatter

from difficulty.reports.style import BLUE, GREY, ORANGE, plain_label

Metrics = Mapping[str, Any]
# For each sentence: its attention, and its tokens with their shares of its highest.
Attended = Sequence[tuple[float, Sequence[tuple[str, float]]]]
# For each word: its count, and its least and greatest attention.
ByWord = Mapping[str, tuple[int, float, float]]
_LINE = 88


def band_errors(metrics: Metrics) -> Figure:
    figure = Figure(figsize=(9, 3.2), layout="constrained")
    names = (metrics["shown"], "LINEAR")
    for axes, name in zip(figure.subplots(1, 2, sharey=True), names, strict=True):
        by_publisher = metrics["models"][name]["books"]["band_errors"].items()
        for (publisher, counts), side, colour in zip(
            by_publisher, (-0.2, 0.2), (BLUE, ORANGE), strict=True
        ):
            shares = np.divide(list(counts.values()), sum(counts.values()))
            axes.bar([int(n) + side for n in counts], shares, 0.38, color=colour, label=publisher)
        axes.set(title=name, xlabel="Predicted band less true band")
        _as_shares(axes)
    figure.axes[0].set_ylabel("Share of paragraphs")
    figure.axes[1].legend()
    return figure


def by_length(metrics: Metrics, protocol: str) -> Figure:
    figure = Figure(figsize=(5.4, 3.6))
    axes = figure.subplots()
    colours = {metrics["shown"]: BLUE, "LINEAR": ORANGE}
    others = [name for name in metrics["models"] if name not in colours]
    for name in (*others, *colours):
        points = metrics["models"][name][protocol]["by_length"]
        line = (list(points), list(points.values()))
        if name in colours:
            axes.plot(*line, "o-" if name != "LINEAR" else "s--", color=colours[name], label=name)
        else:
            axes.plot(*line, color=GREY, lw=0.8, label="Other networks" * (name == others[0]))
    axes.set(xlabel="Words in the paragraph", ylabel="Spearman")
    axes.axhline(0, color=GREY, lw=0.8)
    axes.grid(axis="y")
    axes.legend(ncols=3, loc="lower center", bbox_to_anchor=(0.5, 1))
    return figure


def question_bands(metrics: Metrics, name: str) -> Figure:
    figure = Figure(figsize=(5.4, 3.4))
    axes, by_grade = figure.subplots(), metrics["models"][name]["questions"]["bands_by_grade"]
    places, width = np.arange(len(metrics["levels"])), 0.8 / len(by_grade)
    shades = colormaps["Blues"](np.linspace(0.35, 1, len(by_grade)))
    for number, (grade, counts) in enumerate(by_grade.items()):
        middles, shares = places + (number + 0.5) * width - 0.4, np.divide(counts, sum(counts))
        axes.bar(middles, shares, width * 0.92, color=shades[number], label=f"Grade {grade}")
    axes.set(xticks=places, xticklabels=metrics["levels"], ylim=(0, 1))
    axes.set(xlabel=f"Band that {name} predicts", ylabel="Share of the grade's questions")
    _as_shares(axes)
    axes.legend(ncols=4, loc="lower center", bbox_to_anchor=(0.5, 1), columnspacing=1)
    return figure


def attention_over_text(examples: Mapping[str, Attended]) -> Figure:
    figure = Figure(figsize=(9, 2 * len(examples)), layout="constrained")
    panels = figure.subplots(len(examples), squeeze=False)[:, 0]
    for axes, (name, sentences) in zip(panels, examples.items(), strict=True):
        line = 0.0
        for share, tokens in sentences:
            axes.barh(line, 10 * share, 0.6, left=-11, color=BLUE)
            axes.text(-11.5, line, f"{share:.0%}", ha="right", va="center")
            line = _write_tokens(axes, tokens, line) + 1.25
        axes.set(xlim=(-16, _LINE), ylim=(line - 0.6, -0.6))
        axes.set_title(name, loc="left")
        axes.axis("off")
    return figure


def _write_tokens(axes: Axes, tokens: Sequence[tuple[str, float]], line: float) -> float:
    """Returns the last line used. One unit across is one letter."""
    column = 0
    for token, weight in tokens:
        if column + len(token) >= _LINE:
            line, column = line + 1, 0
        axes.barh(line, len(token) + 0.8, 0.85, left=column, color=ORANGE, alpha=weight)
        middle = column + len(token) / 2 + 0.4
        axes.text(middle, line, token, ha="center", va="center_baseline", family="monospace")
        column += len(token) + 1
    return line


def attention_by_frequency(words: ByWord) -> Figure:
    figure = Figure(figsize=(7, 4))
    axes = figure.subplots()
    counts, least, most = np.array(list(words.values())).T
    axes.scatter(counts, most, 9, BLUE, marker="^", alpha=0.45, lw=0, label="Greatest")
    axes.scatter(counts, least, 9, ORANGE, marker="v", alpha=0.45, lw=0, label="Least")
    # In every other doubling of the count, the word that is never passed over.
    for octave in np.unique(np.log2(counts[counts >= 8]).astype(int))[::2]:
        row = int(np.where(np.log2(counts).astype(int) == octave, least, -1).argmax())
        label = plain_label(f"“{list(words)[row]}”")
        paper = {"facecolor": "white", "alpha": 0.7, "pad": 0.5, "lw": 0}
        axes.annotate(
            label,
            (counts[row], least[row]),
            (2, 4),
            textcoords="offset points",
            fontsize=8,
            bbox=paper,
        )
    axes.set(xscale="log", xlabel="Times that the word occurs in the questions")
    axes.set(ylabel="Attention, over the sentence's highest")
    axes.xaxis.set_major_formatter(ScalarFormatter())
    axes.legend(ncols=2, loc="lower center", bbox_to_anchor=(0.5, 1), markerscale=2.5)
    return figure


def _as_shares(axes: Axes) -> None:
    axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    axes.grid(axis="y")
