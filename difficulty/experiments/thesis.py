"""The thesis's experiment: a corpus in, a run's folder out."""

from dataclasses import asdict
from pathlib import Path
from typing import Any

from difficulty.core.errors import DifficultyError
from difficulty.core.run_folder import MODEL, RunWriter, writing_run
from difficulty.core.stopwatch import Stopwatch
from difficulty.corpora.corpus import Corpus
from difficulty.evaluation.explained_splits import explain_splits
from difficulty.evaluation.leaks import audit
from difficulty.evaluation.procedure import Outcome, run_procedure
from difficulty.experiments import findings, records
from difficulty.experiments.measuring import Measured, measure, transductive_gcn
from difficulty.experiments.settings import Settings
from difficulty.features.catalogue import feature_set
from difficulty.models.ensemble_predictor import EnsemblePredictor
from difficulty.models.model_file import Model
from difficulty.models.scale import Scale
from difficulty.readers.numbers import read_numbers
from difficulty.reports.run_report import write_report


def run_thesis(corpus: Corpus, settings: Settings, folder: Path) -> dict[str, Any]:
    """Run it, write the folder, and return the metrics."""
    seed, jobs, watch = settings.seed, settings.jobs, Stopwatch()
    extra = _extra_features(corpus, settings, folder)
    transduce = transductive_gcn(settings) if settings.transductive else None
    with writing_run(folder) as writer:
        measured = portable = measure(corpus, settings)
        watch.lap("features")
        if transduce:
            measured = transduce(measured)
            watch.lap("transductive GCN")

        outcome = run_procedure(measured.data, measured.names, seed, jobs)
        metrics = records.description(corpus, measured, settings) | records.scores(
            measured, outcome
        )
        records.write_rows(writer, measured, outcome)
        _write_model(writer, corpus, portable, outcome, settings)
        watch.lap("selection, tuning and stacking")

        data, ensemble = (
            measured.data.columns(measured.names),
            outcome.workflows["ENSEMBLE"].ensemble,
        )
        splits = explain_splits(ensemble, data, seed, jobs)
        records.write_shap(writer, measured, splits[0])
        watch.lap("SHAP on four splits")
        metrics |= findings.importance(measured, outcome, splits, seed)
        watch.lap("permutation importance")

        texts = [example.document.text for example in measured.examples]
        metrics |= findings.uncertainty(data.rows(outcome.test), outcome, seed)
        metrics |= findings.by_level(data.rows(outcome.test), outcome.predictions["ENSEMBLE"])
        metrics |= findings.gains(measured, extra, settings, writer)
        metrics["leaks"] = list(map(asdict, audit(measured.ids, texts, data, corpus.levels)))
        watch.lap("intervals, ablation and leak audit")

        write_report(writer, metrics, splits, measured.ids)
        watch.lap("figures and report")
        writer.json("timings.json", watch.seconds)
        writer.metrics(metrics)
    return metrics


def _extra_features(
    corpus: Corpus, settings: Settings, folder: Path
) -> dict[str, dict[str, float]]:
    if settings.extra_features is None:
        return {}
    if settings.extra_features.resolve() == (folder / "features.csv").resolve():
        raise DifficultyError(f"The run would overwrite {settings.extra_features}. Use a copy.")
    # A copy of the run's own features.csv, with columns added, will do.
    ours = ("group", "label", "split", "text", *feature_set(settings.features))
    # A document with no words will be left out, and has no row in an earlier run's file.
    documents = [example.document for example in corpus.examples]
    ids = [d.id for d in documents if not d.error and any(map(str.isalpha, d.text))]
    columns = read_numbers(settings.extra_features, ids, ours)
    return {name: dict(zip(ids, column, strict=True)) for name, column in columns.items()}


def _write_model(
    writer: RunWriter, corpus: Corpus, measured: Measured, outcome: Outcome, settings: Settings
) -> None:
    """`measured` has the shipped GCN's levels: a transductive one cannot score new text."""
    predictor = EnsemblePredictor(
        outcome.workflows["ENSEMBLE"].ensemble.recipes,
        measured.data.rows(outcome.train).columns(measured.names),
        settings.seed,
    )
    identity = asdict(settings.source.open().knowledge_base.identity)
    scale = Scale("levels", list(corpus.levels[::-1]))
    model = Model(
        corpus.name, measured.names, identity, scale, predictor, settings.source.keyphrases
    )
    model.write(writer.path(MODEL))
