"""A run's tables, figures and `report.html`."""

import warnings
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import matplotlib
import numpy as np
from matplotlib.figure import Figure

from difficulty.core.progress import track
from difficulty.core.run_folder import RunWriter
from difficulty.evaluation import bootstrap, gains, importance
from difficulty.evaluation.explained_splits import Explained
from difficulty.models import shapley
from difficulty.reports import score_figures, shap_figures
from difficulty.reports.finding_tables import finding_tables, reading
from difficulty.reports.score_tables import HEADINGS, score_tables
from difficulty.reports.style import RC, png, templates


def write_report(
    writer: RunWriter, metrics: Mapping[str, Any], splits: Sequence[Explained], ids: Sequence[str]
) -> None:
    tables = score_tables(metrics) | finding_tables(metrics)
    for name, table in tables.items():
        writer.csv(f"tables/{name}.csv", table.header, table.rows)
    matplotlib.use("agg")
    # Plotting an undefined feature makes numpy complain; the report itself says so.
    with (
        matplotlib.rc_context(RC),
        warnings.catch_warnings(action="ignore", category=RuntimeWarning),
    ):
        drawn = list(_figures(metrics, splits, ids))
        figures = {name: png(figure) for name, figure in track(drawn, "Figures")}
    for name, image in figures.items():
        writer.path(f"figures/{name}.png").write_bytes(image)
    page = (
        templates()
        .get_template("run.html")
        .render(
            run=metrics,
            tables=tables,
            figures=figures,
            headings={
                key: HEADINGS[key] for key in HEADINGS if key in metrics["models"]["ENSEMBLE"]
            },
            explained=len(splits[0].rows),
            reading=reading,
            bootstrap=bootstrap,
            gains=gains,
            importance=importance,
            shapley=shapley,
        )
    )
    writer.path("report.html").write_text(page, "utf-8", errors="replace")


def _figures(
    metrics: Mapping[str, Any], splits: Sequence[Explained], ids: Sequence[str]
) -> Iterator[tuple[str, Figure]]:
    explained, levels = splits[0], metrics["levels"]
    order = explained.ranking[: score_figures.FEATURES_SHOWN]
    yield "level_pairs", score_figures.level_pairs(metrics)
    yield "level_scores", score_figures.level_scores(metrics)
    yield "permutation_importance", score_figures.permutation_ranking(metrics)
    yield "shap_importance", score_figures.shap_ranking(metrics)
    yield "beeswarm", shap_figures.beeswarms({"": explained}, order)
    yield "dependence", shap_figures.dependence(explained)
    is_right = explained.predicted == explained.data.labels
    outcomes = {"correct": explained.where(is_right), "misclassified": explained.where(~is_right)}
    outcomes = {name: part for name, part in outcomes.items() if len(part.rows)}
    for name, part in outcomes.items():
        # The worst mistake, or the right answer that lies furthest from the average.
        row = np.lexsort((abs(part.predicted - part.base), abs(part.predicted - part.data.labels)))[
            -1
        ]
        true, predicted = levels[part.data.labels[row]], levels[part.predicted[row]]
        title = f"{ids[part.rows[row]][-45:]}\n{true}, predicted {predicted}"
        yield f"waterfall_{name}", shap_figures.waterfall(part, row, title)
    if len(outcomes) == 2:
        panels = {
            f"{name.capitalize()} ({len(part.rows)})": part for name, part in outcomes.items()
        }
        yield "importance_by_outcome", shap_figures.importance_by_outcome(panels, order)
        yield "beeswarm_by_outcome", shap_figures.beeswarms(panels, order)
    numbered = {f"Split {number}": split for number, split in enumerate(splits, 1)}
    yield "stability", shap_figures.beeswarms(numbered, order[:12])
