"""How each kind of model turns analysed texts into scores and reasons."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np

from difficulty.core.results import Attention, Contribution
from difficulty.features.catalogue import CATALOGUE, measure_sentences, measure_texts
from difficulty.features.evidence import Evidence
from difficulty.models.model_file import AdditivePredictor, Model, Predictor
from difficulty.models.network_predictor import NetworkPredictor
from difficulty.models.scale import Scale
from difficulty.text.cautions import distinct_words


class Rating(NamedTuple):
    """`length` leaves out repeated sentences. `workings` are for the rater's own `reasons`."""

    score: float
    low: float
    high: float
    level: str | None
    language: float | None
    knowledge: float | None
    length: int
    workings: Any


@dataclass(frozen=True)
class Reasons:
    """`sentences` has the score of each."""

    base: float
    contributions: list[Contribution]
    sentences: np.ndarray
    attention: list[Attention] = field(default_factory=list)
    sentence_attention: list[float] = field(default_factory=list)


class FeatureRater:
    """A base plus an effect for each feature, and one for the encoder where there is one."""

    def __init__(self, features: Sequence[str], predictor: Predictor, scale: Scale) -> None:
        self._features, self._predictor, self._scale = features, predictor, scale
        self._head = predictor.head if isinstance(predictor, AdditivePredictor) else None
        if self._head:
            self._head.open()  # so that a missing extra shows before any text is read
        self._is_language = np.array([CATALOGUE[name].factor == "language" for name in features])

    def rate(self, texts: Sequence[Evidence]) -> list[Rating]:
        return list(map(self._rate, texts, measure_texts(self._features, texts)))

    def _rate(self, evidence: Evidence, values: np.ndarray) -> Rating:
        base, effects = self._predictor.explain(values)
        other = self._head.text_effect(evidence.analysis) if self._head else 0.0
        score, length = base + float(effects.sum()) + other, distinct_words(evidence.analysis)
        return Rating(
            score,
            *self._predictor.interval(values, score, length),
            level=self._predictor.level(values, score, self._scale),
            language=float(effects[self._is_language].sum()),
            knowledge=float(effects[~self._is_language].sum()),
            length=length,
            workings=(values, base, effects, other),
        )

    def reasons(self, evidence: Evidence, rating: Rating) -> Reasons:
        values, base, effects, other = rating.workings
        rows = (self._features, values.tolist(), self._predictor.typical, effects.tolist())
        contributions = list(map(_contribution, *rows))
        sentences = self._predictor.scores(measure_sentences(self._features, evidence, values))
        if self._head:
            wording = "Subject and style, as the encoder reads them"
            contributions.append(Contribution("encoder", "other", other, other, wording))
            sentences += self._head.sentence_effects(evidence.analysis)
        return Reasons(base, sorted(contributions, key=lambda each: -abs(each.effect)), sentences)


def _contribution(name: str, value: float, typical: float, effect: float) -> Contribution:
    feature = CATALOGUE[name]
    if np.isnan(value):
        return Contribution(name, feature.factor, None, effect, f"{feature.wording}: undefined")
    return Contribution(name, feature.factor, value, effect, feature.describe(value > typical))


@dataclass(frozen=True)
class NetworkRater:
    """A network's score has no parts, so its base is the score itself."""

    network: NetworkPredictor
    scale: Scale

    def rate(self, texts: Sequence[Evidence]) -> list[Rating]:
        return list(map(self._rate, texts))

    def _rate(self, evidence: Evidence) -> Rating:
        reading, length = self.network.read(evidence.analysis), distinct_words(evidence.analysis)
        score, margin = reading.score, self.network.margins.at(length)
        level = self.scale.name(score)
        return Rating(score, score - margin, score + margin, level, None, None, length, reading)

    def reasons(self, evidence: Evidence, rating: Rating) -> Reasons:
        reading, analysis = rating.workings, evidence.analysis
        pairs = zip(analysis.spans, reading.word_attention.tolist(), strict=True)
        attention = [Attention(*span, weight) for span, weight in pairs]
        sentences = self.network.sentence_scores(analysis)
        return Reasons(rating.score, [], sentences, attention, reading.sentence_attention.tolist())


def rater_of(model: Model) -> FeatureRater | NetworkRater:
    if isinstance(model.predictor, NetworkPredictor):
        return NetworkRater(model.predictor, model.scale)
    return FeatureRater(model.features, model.predictor, model.scale)
