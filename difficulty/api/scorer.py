"""Scoring and explaining texts with a model."""

import gc
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict, replace
from functools import cache
from os import PathLike
from pathlib import Path

from difficulty.api.raters import Rating, rater_of
from difficulty.api.texts import Texts, as_document, keyed_documents, listed
from difficulty.concepts.backends import ConceptSource
from difficulty.concepts.protocols import Identity
from difficulty.core.document import Document
from difficulty.core.errors import DifficultyError, DocumentError
from difficulty.core.results import Explanation, ModelInfo, Score
from difficulty.core.run_folder import MODEL, NETWORK
from difficulty.explanation.lesson import Known, lesson
from difficulty.explanation.marking import hard_words, marked_sentences
from difficulty.features.catalogue import CATALOGUE, FROM_KEYPHRASES
from difficulty.features.evidence import Evidence
from difficulty.models.model_file import SHIPPED_MODELS, Model
from difficulty.text.analysis import analyse
from difficulty.text.cautions import cautions


class Scorer:
    """A model, ready to use. Make one with `Scorer.load`."""

    def __init__(self, model: Model, source: ConceptSource) -> None:
        self._model, self._source = model, source
        self._rater = rater_of(model)
        # A network has no knowledge base, and the concepts in its explanations are WordNet's.
        self.model = ModelInfo(
            model.name, model.version, str(source.open().knowledge_base.identity)
        )

    @classmethod
    def load(
        cls,
        model: str | PathLike[str] = "default",
        *,
        kb: str | PathLike[str] = "wordnet",
        spotlight_url: str | None = None,
        sparql_url: str | None = None,
    ) -> "Scorer":
        """`default`, `accurate`, a model file, or a run's folder.

        `kb` must be the knowledge base that the model was trained with.
        """
        path = SHIPPED_MODELS[model] if model in SHIPPED_MODELS else Path(model).expanduser()
        if path.is_dir():
            path /= NETWORK if (path / NETWORK).exists() else MODEL
        stored = Model.read(path)
        if unknown := [name for name in stored.features if name not in CATALOGUE]:
            raise DifficultyError(f"{model} needs the feature {unknown[0]!r}. Upgrade difficulty.")
        source = ConceptSource(str(kb), spotlight_url, sparql_url, stored.keyphrases)
        given = source.open().knowledge_base.identity
        if not stored.knowledge_base and source != ConceptSource():
            raise DifficultyError(f"The model {model} uses no knowledge base. Leave out --kb.")
        if stored.knowledge_base and asdict(given) != stored.knowledge_base:
            raise DifficultyError(
                f"The model {model} was trained with {Identity(**stored.knowledge_base)}, and "
                f"cannot be used with {given}. Name the same knowledge base with --kb."
            )
        return cls(stored, source)

    def score(self, text: str) -> Score:
        """Raises `DifficultyError` for a text with no words."""
        evidence = self._evidence(as_document("", text))
        return self._score(None, evidence, self._rater.rate([evidence])[0])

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
        analysis, reader = evidence.analysis, Known(listed(known))
        if known_tokens := reader.tokens(analysis):
            evidence = replace(general, known=known_tokens)
        (rating,) = self._rater.rate([evidence])
        result, reasons = self._score(None, evidence, rating), self._rater.reasons(evidence, rating)
        sentences = marked_sentences(analysis, reasons.sentences, model.scale.harder, target_grade)
        if reasons.sentence_attention:
            pairs = zip(sentences, reasons.sentence_attention, strict=True)
            sentences = [replace(sentence, attention=weight) for sentence, weight in pairs]
        return Explanation(
            **vars(result),
            base=reasons.base,
            contributions=reasons.contributions,
            sentences=sentences,
            hard_words=hard_words(
                evidence.words, result.grade if target_grade is None else target_grade
            ),
            concepts=lesson(analysis, reader, known_tokens, document.bold, listed(glossary)),
            general_score=self._rater.rate([general])[0].score if known_tokens else rating.score,
            higher_is_harder=model.scale.harder > 0,
            target_grade=target_grade,
            text=document.text,
            attention=reasons.attention,
        )

    def _evidence(self, document: Document) -> Evidence:
        """Whatever can fail for one document fails here, before it joins a batch."""
        if document.error:
            raise DocumentError(document.error)
        evidence = Evidence(analyse(document.text), self._source)
        if not FROM_KEYPHRASES.isdisjoint(self._model.features):
            _ = evidence.extraction
        return evidence

    def _score(self, name: str | None, evidence: Evidence, rating: Rating) -> Score:
        scale, analysis = self._model.scale, evidence.analysis
        return Score(
            id=name,
            score=rating.score,
            low=rating.low,
            high=rating.high,
            grade=scale.grade(rating.score),
            cefr=rating.level if scale.kind == "grades" else None,
            level=None if scale.kind == "grades" else rating.level,
            language=rating.language,
            knowledge=rating.knowledge,
            words=len(analysis.words),
            model=self.model,
            warnings=list(cautions(analysis, rating.length)),
        )


@contextmanager
def _uncollected() -> Iterator[None]:
    """A batch makes many objects and no cycles, so searching for cycles is waste."""
    was_collecting = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_collecting:
            gc.enable()


@_uncollected()
def score_batch(scorer: Scorer, documents: Sequence[Document]) -> list[Score]:
    """A score for each document, which does not depend on the others."""
    results: dict[int, Score] = {}
    texts: dict[int, Evidence] = {}
    for place, document in enumerate(documents):
        try:
            texts[place] = scorer._evidence(document)
        except DocumentError as error:
            results[place] = Score(id=document.id, model=scorer.model, error=str(error))
    ratings = scorer._rater.rate(list(texts.values())) if texts else []
    for (place, evidence), rating in zip(texts.items(), ratings, strict=True):
        results[place] = scorer._score(documents[place].id, evidence, rating)
    return [results[place] for place in range(len(documents))]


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
