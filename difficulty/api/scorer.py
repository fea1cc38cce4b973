"""Scoring and explaining texts with a model."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict, replace
from functools import cache
from os import PathLike
from pathlib import Path

import numpy as np

from difficulty.api.texts import Texts, as_document, keyed_documents
from difficulty.concepts.backends import ConceptSource
from difficulty.concepts.protocols import Identity
from difficulty.core.document import Document
from difficulty.core.errors import DifficultyError, DocumentError
from difficulty.core.results import Contribution, Explanation, ModelInfo, Score
from difficulty.core.run_folder import MODEL
from difficulty.explanation.lesson import Known, lesson
from difficulty.explanation.marking import hard_words, marked_sentences
from difficulty.features.catalogue import CATALOGUE, measure_sentences, measure_text
from difficulty.features.evidence import Evidence
from difficulty.models.model_file import DEFAULT_MODEL, Model
from difficulty.text.analysis import analyse
from difficulty.text.cautions import cautions, distinct_words


class Scorer:
    """A model, ready to use. Make one with `Scorer.load`."""

    def __init__(self, model: Model, source: ConceptSource) -> None:
        self._model, self._source = model, source
        self._is_language = np.array([CATALOGUE[n].factor == "language" for n in model.features])
        self.model = ModelInfo(model.name, model.version, str(Identity(**model.knowledge_base)))

    @classmethod
    def load(
        cls,
        model: str | PathLike[str] = "default",
        *,
        kb: str | PathLike[str] = "wordnet",
        spotlight_url: str | None = None,
        sparql_url: str | None = None,
    ) -> "Scorer":
        """The shipped model, a model file, or a run's folder.

        `kb` must be the knowledge base that the model was trained with.
        """
        path = DEFAULT_MODEL if model == "default" else Path(model).expanduser()
        stored = Model.read(path / MODEL if path.is_dir() else path)
        if unknown := [name for name in stored.features if name not in CATALOGUE]:
            raise DifficultyError(f"{model} needs the feature {unknown[0]!r}. Upgrade difficulty.")
        source = ConceptSource(str(kb), spotlight_url, sparql_url, stored.keyphrases)
        given = source.open().knowledge_base.identity
        if asdict(given) != stored.knowledge_base:
            raise DifficultyError(
                f"The model {model} was trained with {Identity(**stored.knowledge_base)}, and "
                f"cannot be used with {given}. Name the same knowledge base with --kb."
            )
        return cls(stored, source)

    def score(self, text: str) -> Score:
        """Raises `DifficultyError` for a text with no words."""
        return self._measure(self._evidence(as_document("", text)))[0]

    def score_many(self, texts: Texts, *, jobs: int = 1) -> list[Score]:
        """A score for each text, in order; one that fails has an `error`.

        Ids are the keys of a mapping or a pandas Series, and otherwise count from 0.
        """
        from difficulty.api.batch import score_documents

        return list(score_documents(self, keyed_documents(texts)[1], jobs))

    def explain(
        self,
        text: str,
        *,
        known: Iterable[str] = (),
        target_grade: float | None = None,
        glossary: Iterable[str] = (),
    ) -> Explanation:
        """`known` lists terms that the reader knows, and `glossary` those that come explained.

        `target_grade` decides what is marked.
        """
        return self._explain(as_document("", text), known, target_grade, glossary)

    def _explain(
        self,
        document: Document,
        known: Iterable[str],
        target_grade: float | None,
        glossary: Iterable[str],
    ) -> Explanation:
        model = self._model
        if target_grade is not None and model.scale.kind != "grades":
            raise DifficultyError("A target grade needs a model that answers in grades.")
        evidence = general = self._evidence(document)
        analysis, reader = evidence.analysis, Known([known] if isinstance(known, str) else known)
        if known_tokens := reader.tokens(analysis):
            evidence = replace(general, known=known_tokens)
        result, values, base, effects = self._measure(evidence)
        by_sentence = model.predictor.scores(measure_sentences(model.features, evidence, values))
        return Explanation(
            **vars(result),
            base=base,
            contributions=self._contributions(values, effects),
            sentences=marked_sentences(analysis, by_sentence, model.scale.harder, target_grade),
            hard_words=hard_words(
                evidence.words, result.grade if target_grade is None else target_grade
            ),
            concepts=lesson(
                analysis,
                reader,
                known_tokens,
                document.bold,
                [glossary] if isinstance(glossary, str) else list(glossary),
            ),
            general_score=(self._measure(general)[0] if known_tokens else result).score or 0.0,
            higher_is_harder=model.scale.harder > 0,
            target_grade=target_grade,
            text=document.text,
        )

    def _evidence(self, document: Document) -> Evidence:
        if document.error:
            raise DocumentError(document.error)
        return Evidence(analyse(document.text), self._source)

    def _measure(self, evidence: Evidence) -> tuple[Score, np.ndarray, float, np.ndarray]:
        predictor, scale = self._model.predictor, self._model.scale
        values = measure_text(self._model.features, evidence)
        base, effects = predictor.explain(values)
        score, length = base + float(effects.sum()), distinct_words(evidence.analysis)
        low, high = predictor.interval(values, score, length)
        name = predictor.level(values, score, scale)
        result = Score(
            score=score,
            low=low,
            high=high,
            grade=scale.grade(score),
            cefr=name if scale.kind == "grades" else None,
            level=None if scale.kind == "grades" else name,
            language=float(effects[self._is_language].sum()),
            knowledge=float(effects[~self._is_language].sum()),
            words=len(evidence.analysis.words),
            model=self.model,
            warnings=list(cautions(evidence.analysis, length)),
        )
        return result, values, base, effects

    def _contributions(self, values: np.ndarray, effects: np.ndarray) -> list[Contribution]:
        found, is_high = [], values > self._model.predictor.typical
        for column, name in enumerate(self._model.features):
            feature, value = (
                CATALOGUE[name],
                None if np.isnan(values[column]) else values.item(column),
            )
            wording = (
                f"{feature.wording}: undefined"
                if value is None
                else feature.describe(is_high[column])
            )
            found.append(Contribution(name, feature.factor, value, effects.item(column), wording))
        return sorted(found, key=lambda contribution: -abs(contribution.effect))


def score_batch(scorer: Scorer, documents: Sequence[Document]) -> list[Score]:
    """A score for each document, which does not depend on the others."""
    results = []
    for document in documents:
        try:
            results.append(replace(scorer._measure(scorer._evidence(document))[0], id=document.id))
        except DocumentError as error:
            results.append(Score(id=document.id, model=scorer.model, error=str(error)))
    return results


def explain_document(
    scorer: Scorer,
    document: Document,
    *,
    known: Iterable[str] = (),
    target_grade: float | None = None,
    glossary: Iterable[str] = (),
) -> Explanation:
    """Like `Scorer.explain`, with the document's id, and its bold terms as introduced."""
    result = scorer._explain(document, known, target_grade, glossary)
    return replace(result, id=document.id)


@cache
def _default() -> Scorer:
    return Scorer.load()


def score(text: str) -> Score:
    """How hard the text is, by the shipped model.

    >>> score("The dog ran to the big tree.").grade < score("Enzymes catalyse hydrolysis.").grade
    True
    """
    return _default().score(text)


def explain(
    text: str,
    *,
    known: Iterable[str] = (),
    target_grade: float | None = None,
    glossary: Iterable[str] = (),
) -> Explanation:
    """The shipped model's score, with its reasons and the concepts to teach first."""
    return _default().explain(text, known=known, target_grade=target_grade, glossary=glossary)
