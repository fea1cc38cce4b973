"""The thesis's experiment: a corpus in, a run's folder out."""

from pathlib import Path
from typing import Any

from difficulty.core.run_folder import writing_run
from difficulty.core.stopwatch import Stopwatch
from difficulty.corpora.corpus import Corpus
from difficulty.evaluation.procedure import run_procedure
from difficulty.experiments import records
from difficulty.experiments.measuring import measure, with_transductive_gcn
from difficulty.experiments.settings import Settings
from difficulty.reports.score_tables import score_tables


def run_thesis(corpus: Corpus, settings: Settings, folder: Path) -> dict[str, Any]:
    """Run it, write the folder, and return the metrics."""
    with writing_run(folder) as writer:
        watch = Stopwatch()
        measured = measure(corpus, settings)
        watch.lap("features")
        if settings.transductive:
            measured = with_transductive_gcn(measured, settings)
            watch.lap("transductive GCN")
        outcome = run_procedure(measured.data, measured.names, settings.seed, settings.jobs)
        watch.lap("selection, tuning and stacking")
        metrics = records.description(corpus, measured, settings) | records.scores(
            measured, outcome
        )
        records.write_rows(writer, measured, outcome)
        for name, table in score_tables(metrics).items():
            writer.csv(f"tables/{name}.csv", table.header, table.rows)
        writer.json("timings.json", watch.seconds)
        writer.metrics(metrics)
    return metrics
