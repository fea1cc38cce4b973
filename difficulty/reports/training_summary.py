"""What `difficulty train` prints."""

from collections.abc import Mapping

from rich.console import Console

from difficulty.core.inert import for_terminal
from difficulty.models.scale import Scale
from difficulty.reports.table import Table

_HEADINGS = {
    "pearson": "Pearson",
    "spearman": "Spearman",
    "mean_error": "Mean error",
    "accuracy": "Accuracy",
}


def print_training(
    scale: Scale, documents: int, groups: int, protocol: str,
    scores: Mapping[str, Mapping[str, float]],
) -> None:  # fmt: skip
    """`scores` has the model, the length baseline and the best formula, in that order."""
    lines = [f"{documents} texts in {groups} groups."]
    if scale.names:
        lines.append(f"Levels, from easy to hard: {', '.join(scale.names[:: scale.harder])}.")
    if scale.harder < 0:
        lines.append("The label seems to measure ease, so a higher score means an easier text.")
    if groups == documents:
        lines.append(
            "No two texts share a group. If some share a source, name it with --group-column."
        )
    titles = ("Your model", "Length alone", f"Best formula ({list(scores)[2]})")
    rows = [[title, *row.values()] for title, row in zip(titles, scores.values(), strict=True)]
    header = ["", *(_HEADINGS[name] for name in scores["model"])]
    console = Console(markup=False, highlight=False, emoji=False)
    console.print(for_terminal("\n".join(lines)), end="\n\n", soft_wrap=True)
    console.print(Table(protocol, header, rows).in_terminal())
