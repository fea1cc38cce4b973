"""The experiment of Nadeem and Ostendorf (2018): textbook paragraphs in, a run's folder out."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

import numpy as np

from difficulty.core.document import Document
from difficulty.core.progress import track
from difficulty.core.run_folder import NETWORK, RunWriter, writing_run
from difficulty.core.stopwatch import Stopwatch
from difficulty.core.version import __version__
from difficulty.corpora import questions, science, textbooks
from difficulty.experiments import science_findings as findings
from difficulty.experiments.graded_corpora import COLUMNS
from difficulty.experiments.science_baselines import INPUTS, fit_linear, inputs
from difficulty.experiments.science_networks import RECIPES, Plan
from difficulty.experiments.settings import Settings
from difficulty.features.batch import feature_rows
from difficulty.models.model_file import Model
from difficulty.models.network_predictor import NetworkPredictor
from difficulty.models.network_training import train_network
from difficulty.models.networks import Network
from difficulty.models.scale import Margins, Scale
from difficulty.reports.science_report import write_science_report
from difficulty.text.analysis import Analysis, analyse

# Model-written, since the real questions have no licence that would let a report quote them.
_EXAMPLE = (
    "A student wants to know whether salt changes the temperature at which water freezes. She "
    "fills three identical cups and dissolves a different mass of salt in each. Which factor is "
    "the independent variable in her investigation?"
)


@dataclass(frozen=True)
class _Texts:
    """`grades` is what predictions are ranked against."""

    ids: list[str]
    analyses: list[Analysis]
    columns: dict[str, np.ndarray]
    grades: np.ndarray

    @classmethod
    def of(cls, documents: Sequence[Document], grades: np.ndarray, settings: Settings) -> "_Texts":
        rows = feature_rows(documents, COLUMNS, settings.source, settings.jobs, settings.scheduler)
        values = np.array([row.values for row in track(rows, "Features", len(documents))])
        analyses = [analyse(document.text) for document in documents]
        columns = dict(zip(COLUMNS, values.T, strict=True))
        return cls([document.id for document in documents], analyses, columns, grades)


@dataclass
class _Experiment:
    """`predicted` has each protocol's grades from each model; `asked` those for the questions."""

    paragraphs: Sequence[textbooks.Paragraph]
    texts: _Texts
    questions: _Texts
    protocols: Mapping[str, Sequence[science.Fold]]
    predicted: dict[str, dict[str, np.ndarray]] = field(default_factory=dict)
    asked: dict[str, np.ndarray] = field(default_factory=dict)
    networks: dict[str, Network] = field(default_factory=dict)
    training: dict[str, dict[str, Any]] = field(default_factory=dict)

    def each(self, attribute: str) -> np.ndarray:
        return np.array([getattr(paragraph, attribute) for paragraph in self.paragraphs])

    def scores(self, protocol: str, model: str) -> np.ndarray:
        empty = np.full(len(self.paragraphs), np.nan)
        return self.predicted.setdefault(protocol, {}).setdefault(model, empty)

    @property
    def hold_out(self) -> science.Fold:
        return self.protocols["chapters"][0]


def run_science(plan: Plan, settings: Settings, folder: Path) -> dict[str, Any]:
    """Run it, write the folder, and return the metrics."""
    watch, names = Stopwatch(), plan.chosen()
    shown = "BCA" if "BCA" in names else names[0]
    with writing_run(folder) as writer:
        experiment = _prepare(settings)
        watch.lap("corpus and features")
        for name in names:
            _test_network(experiment, name, plan, settings.seed)
            watch.lap(name)
        for name in INPUTS:
            _test_baseline(experiment, name)
        metrics = _description(experiment, shown, plan, settings)
        metrics |= _results(experiment, settings.seed)
        watch.lap("baselines and intervals")
        _write_rows(writer, experiment)
        _write_model(writer, experiment, shown)
        _write_report(writer, experiment, metrics)
        watch.lap("figures and report")
        writer.json("timings.json", watch.seconds)
        writer.metrics(metrics)
    return metrics


def _prepare(settings: Settings) -> _Experiment:
    paragraphs, exam = textbooks.paragraphs(), questions.load()
    seen: Counter[str] = Counter()
    documents = []
    for paragraph in paragraphs:
        seen[paragraph.section] += 1
        documents.append(Document(f"{paragraph.section}#{seen[paragraph.section]}", paragraph.text))
    asked = [Document(question.id, _as_printed(question)) for question in exam]
    return _Experiment(
        paragraphs,
        _Texts.of(documents, science.middle_grades(science.fine_spans(paragraphs)), settings),
        _Texts.of(asked, np.array([question.grade for question in exam]), settings),
        science.protocols(paragraphs, settings.seed),
    )


def _as_printed(question: questions.Question) -> str:
    options = (f"({letter}) {text}" for letter, text in zip("ABCD", question.options, strict=False))
    return " ".join([question.stem, *options])


def _test_network(experiment: _Experiment, name: str, plan: Plan, seed: int) -> None:
    recipe, texts = RECIPES[name], experiment.texts.analyses
    spans = science.fine_spans(experiment.paragraphs)
    experiment.training[name] = {**asdict(recipe.architecture), "folds": {}}
    for protocol, folds in experiment.protocols.items():
        for fold in folds:
            course = recipe.course(texts, spans, fold, seed, plan.epochs)
            title = f"{name}, {fold.name}"
            network, history = train_network(recipe.architecture, course, plan.vectors, title)
            readings = network.read_texts(texts[row] for row in fold.test)
            experiment.scores(protocol, name)[fold.test] = [score for score, _ in readings]
            experiment.training[name]["folds"][fold.name] = asdict(history)
            if fold is experiment.hold_out:
                experiment.networks[name] = network
    readings = experiment.networks[name].read_texts(experiment.questions.analyses)
    experiment.asked[name] = np.array([score for score, _ in readings])


def _test_baseline(experiment: _Experiment, name: str) -> None:
    publisher = np.unique(experiment.each("publisher"), return_inverse=True)[1]
    values = inputs(name, {**experiment.texts.columns, "publisher": publisher})
    for protocol, folds in experiment.protocols.items():
        for fold in folds:
            model = fit_linear(values, experiment.texts.grades, fold)
            experiment.scores(protocol, name)[fold.test] = model.predict(values[fold.test])
            if fold is experiment.hold_out and name != "PUBLISHER":
                experiment.asked[name] = model.predict(inputs(name, experiment.questions.columns))


def _description(
    experiment: _Experiment, shown: str, plan: Plan, settings: Settings
) -> dict[str, Any]:
    sides = ("train", "validation", "test")
    return {
        "corpus": "science",
        "note": "There is no text below grade 4, so the paper's bands K-1 and 2-3 are missing.",
        "knowledge_base": str(settings.source.open().knowledge_base.identity),
        "documents": len(experiment.paragraphs),
        "books": len(set(experiment.each("book"))),
        "questions": len(experiment.questions.ids),
        "levels": list(science.BAND_NAMES),
        "shown": shown,
        "folds": {
            fold.name: {side: len(getattr(fold, side)) for side in sides}
            for folds in experiment.protocols.values()
            for fold in folds
        },
        "training": experiment.training,
        "settings": {
            "version": __version__,
            "vectors": plan.vectors.name,
            "epochs": plan.epochs,
            "seed": settings.seed,
        },
    }


def _results(experiment: _Experiment, seed: int) -> dict[str, Any]:
    spans, publishers = science.fine_spans(experiment.paragraphs), experiment.each("publisher")
    words, found = experiment.texts.columns["words"], dict[str, dict[str, Any]]()
    for protocol, unit in {"chapters": "chapter", "books": "book"}.items():
        folds, groups = experiment.protocols[protocol], experiment.each(unit)
        test = findings.Test(folds, spans, groups, publishers, words, seed)
        for name, entry in test.findings(experiment.predicted[protocol]).items():
            # A model's own `spearman` is on the hold-out, as in Table 3.
            found.setdefault(name, {"spearman": entry["spearman"]})[protocol] = entry
    for name, scores in experiment.asked.items():
        found[name]["questions"] = findings.on_questions(scores, experiment.questions.grades)
    models = {name: found.pop(name) for name in (*experiment.networks, "LINEAR")}
    return {"models": models, "baselines": found}


def _write_rows(writer: RunWriter, experiment: _Experiment) -> None:
    texts, fold, asked = experiment.texts, experiment.hold_out, experiment.questions
    split = np.full(len(texts.ids), "train", object)
    split[fold.validation], split[fold.test] = "validation", "test"

    def write(name: str, columns: Mapping[str, Any], rows: np.ndarray | slice) -> None:
        cells = (np.asarray(column)[rows].tolist() for column in columns.values())
        writer.csv(name, list(columns), zip(*cells, strict=True))

    start = {"id": texts.ids, "group": experiment.each("chapter"), "label": texts.grades}
    by_book = start | {"group": experiment.each("book")}
    write("features.csv", {**start, "split": split, **texts.columns}, slice(None))
    write("predictions.csv", {**start, **experiment.predicted["chapters"]}, fold.test)
    write("out_of_fold.csv", {**by_book, **experiment.predicted["books"]}, slice(None))
    write(
        "questions.csv", {"id": asked.ids, "label": asked.grades, **experiment.asked}, slice(None)
    )


def _write_model(writer: RunWriter, experiment: _Experiment, name: str) -> None:
    """Its interval is measured on unseen books, which is what a user's texts are."""
    errors = experiment.predicted["books"][name] - experiment.texts.grades
    margins = Margins.measure([(experiment.texts.columns["words"], errors)])
    scale = Scale("levels", list(science.BAND_NAMES), list(science.BAND_CUTS))
    predictor = NetworkPredictor(experiment.networks[name], margins)
    Model(f"science-{name.lower()}", (), {}, scale, predictor).write(writer.path(NETWORK))


def _write_report(writer: RunWriter, experiment: _Experiment, metrics: Mapping[str, Any]) -> None:
    networks, asked, example = experiment.networks, experiment.questions.analyses, analyse(_EXAMPLE)
    attention = [weights for _, weights in networks[metrics["shown"]].read_texts(asked)]
    write_science_report(
        writer,
        metrics,
        {
            name: findings.attention_over(networks[name], example)
            for name in (metrics["shown"], "HAN")
            if name in networks
        },
        findings.attention_by_word(asked, attention),
    )
