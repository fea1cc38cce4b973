"""The `science` run's tables, figures and `report.html`."""

from collections.abc import Mapping

import matplotlib

from difficulty.core.run_folder import RunWriter
from difficulty.evaluation.bootstrap import RESAMPLES
from difficulty.reports import science_figures as draw
from difficulty.reports.science_tables import PROTOCOLS, Metrics, science_tables, verdict
from difficulty.reports.style import RC, png, templates


def write_science_report(
    writer: RunWriter, metrics: Metrics, examples: Mapping[str, draw.Attended], words: draw.ByWord
) -> None:
    tables = science_tables(metrics)
    for name, table in tables.items():
        writer.csv(f"tables/{name}.csv", table.header, table.rows)
    with matplotlib.rc_context(RC):
        drawn = {
            "band_errors": draw.band_errors(metrics),
            **{f"length_{name}": draw.by_length(metrics, name) for name in PROTOCOLS},
            "questions_network": draw.question_bands(metrics, metrics["shown"]),
            "questions_linear": draw.question_bands(metrics, "LINEAR"),
            "attention": draw.attention_over_text(examples),
            "attention_by_frequency": draw.attention_by_frequency(words),
        }
        figures = {name: png(figure) for name, figure in drawn.items()}
    for name, image in figures.items():
        writer.path(f"figures/{name}.png").write_bytes(image)
    template = templates().get_template("science.html")
    verdicts = [verdict(metrics, protocol) for protocol in PROTOCOLS]
    page = template.render(
        run=metrics, tables=tables, figures=figures, verdicts=verdicts, resamples=RESAMPLES
    )
    writer.path("report.html").write_text(page, "utf-8", errors="replace")
