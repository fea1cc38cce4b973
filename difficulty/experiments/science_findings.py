"""The `science` run's results as plain data, from predicted grades."""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import numpy as np

from difficulty.corpora import science
from difficulty.evaluation.bootstrap import group_weights, interval
from difficulty.evaluation.gains import rank_correlation
from difficulty.evaluation.rank_bootstrap import resampled_spearman
from difficulty.models.network_predictor import Reading
from difficulty.models.networks import Network
from difficulty.text.analysis import Analysis

_LENGTHS = (0, 35, 50, 70, 100, math.inf)


@dataclass(frozen=True)
class Test:
    """A protocol. `groups` are what it holds out, and so what the bootstrap draws.

    A correlation is the mean over the folds. Pooled, it would compare the scores of different
    models, whose averages differ with their training books.
    """

    folds: Sequence[science.Fold]
    spans: np.ndarray
    groups: np.ndarray
    publishers: np.ndarray
    words: np.ndarray
    seed: int

    @property
    def rows(self) -> np.ndarray:
        return np.sort(np.concatenate([fold.test for fold in self.folds]))

    def findings(self, predicted: Mapping[str, np.ndarray]) -> dict[str, dict[str, Any]]:
        linear = self._drawn(predicted["LINEAR"])
        return {name: self._of_model(scores, linear) for name, scores in predicted.items()}

    def _of_model(self, scores: np.ndarray, linear: np.ndarray) -> dict[str, Any]:
        drawn, grades = self._drawn(scores), science.middle_grades(self.spans)
        publishers = {str(name): self.publishers == name for name in np.unique(self.publishers)}
        return {
            **_estimate(drawn),
            "folds": [rank_correlation(scores[f.test], grades[f.test]) for f in self.folds],
            "lead_over_linear": _estimate(drawn - linear),
            "within": {
                name: _estimate(self._drawn(scores, rows)) for name, rows in publishers.items()
            },
            "by_length": self._by_length(scores),
            "band_errors": {name: self._errors(scores, rows) for name, rows in publishers.items()},
        }

    def _drawn(self, scores: np.ndarray, among: np.ndarray | None = None) -> np.ndarray:
        """The correlation itself, and then its value on each resample."""
        grades, by_fold = science.middle_grades(self.spans), []
        for number, fold in enumerate(self.folds):
            rows = fold.test if among is None else fold.test[among[fold.test]]
            names, groups = np.unique(self.groups[rows], return_inverse=True)
            drawn = group_weights(len(names), self.seed + number)
            weights = np.vstack([np.ones(len(names)), drawn])
            by_fold.append(resampled_spearman(scores[rows], grades[rows], groups, weights))
        return np.mean(by_fold, axis=0)

    def _by_length(self, scores: np.ndarray) -> dict[str, float]:
        grades, found = science.middle_grades(self.spans), {}
        for least, limit in pairwise(_LENGTHS):
            fits = (self.words >= least) & (self.words < limit)
            parts = [fold.test[fits[fold.test]] for fold in self.folds]
            correlations = [rank_correlation(scores[rows], grades[rows]) for rows in parts]
            found[_length_name(least, limit)] = float(np.mean(correlations))
        return found

    def _errors(self, scores: np.ndarray, among: np.ndarray) -> dict[str, int]:
        rows = self.rows[among[self.rows]]
        errors = band_errors(scores[rows], self.spans[rows])
        furthest = len(science.BANDS) - 1
        return {str(n): int(np.sum(errors == n)) for n in range(-furthest, furthest + 1)}


def band_errors(grades: np.ndarray, spans: np.ndarray) -> np.ndarray:
    """How many bands too high each predicted grade is. For the label 9-12, two bands are right."""
    bands = science.band_of(grades)
    return bands - bands.clip(*spans.T)


def _estimate(drawn: np.ndarray) -> dict[str, Any]:
    return {"spearman": float(drawn[0]), "interval": interval(drawn[1:])}


def _length_name(least: float, limit: float) -> str:
    if limit == math.inf:
        return f"{least} or more"
    return f"{least} to {limit - 1}" if least else f"under {limit}"


def on_questions(scores: np.ndarray, grades: np.ndarray) -> dict[str, Any]:
    """Questions are taken as independent, so the interval is Fisher's (Fieller et al., 1957)."""
    spearman, bands = rank_correlation(scores, grades), science.band_of(scores)
    margin = 1.96 * math.sqrt(1.06 / (len(grades) - 3))
    return {
        "spearman": spearman,
        "interval": np.tanh(np.arctanh(spearman) + np.array([-margin, margin])).tolist(),
        "bands_by_grade": {
            str(grade): np.bincount(bands[grades == grade], minlength=len(science.BANDS)).tolist()
            for grade in np.unique(grades)
        },
    }


def attention_over(network: Network, text: Analysis) -> list[tuple[float, list[tuple[str, float]]]]:
    """Each sentence's attention, and its tokens, each with its share of the sentence's highest."""
    reading = Reading.of(text, *network.read_texts([text])[0])
    return [
        (float(share), _relative(text, sentence, reading.word_attention))
        for share, sentence in zip(reading.sentence_attention, text.sentences, strict=True)
    ]


def attention_by_word(
    texts: Sequence[Analysis], attention: Sequence[np.ndarray]
) -> dict[str, tuple[int, float, float]]:
    """Each word's count, and its least and greatest share of its sentence's highest attention."""
    seen = defaultdict(list)
    for text, weights in zip(texts, attention, strict=True):
        for sentence in text.sentences:
            for token, weight in _relative(text, sentence, weights):
                seen[token.lower()].append(weight)
    return {word: (len(found), min(found), max(found)) for word, found in seen.items()}


def _relative(text: Analysis, sentence: range, attention: np.ndarray) -> list[tuple[str, float]]:
    weights = attention[sentence]
    return list(zip((text.tokens[n] for n in sentence), weights / weights.max(), strict=True))
