"""The corpora behind the shipped scorer, as features and labels on which higher is harder."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import groupby
from statistics import fmean
from typing import Self

import numpy as np

from difficulty.concepts.backends import ConceptSource
from difficulty.core.document import Document
from difficulty.core.progress import track
from difficulty.corpora import cefr, clear, onestop, textbooks
from difficulty.features.assumed import ASSUMED
from difficulty.features.batch import feature_rows
from difficulty.features.catalogue import FROM_KEYPHRASES, feature_set, names_of

# Everything but the slow features, so that one cached pass serves the model and its baselines.
COLUMNS = (
    *(name for name in feature_set("all") if name not in {*FROM_KEYPHRASES, "gcn_level"}),
    *names_of(ASSUMED),
    "words",
)
# The middles of the Common Core's Lexile bands for grades 2-3, 4-5, 6-8, 9-10 and 11-12, and the
# foot and top of those bands. The outermost two points are extrapolated.
_LEXILE_TO_GRADE = (
    (100, 420, 620, 875, 1055, 1192, 1285, 1385, 1700),
    (0.5, 1.5, 2.5, 4.5, 7, 9.5, 11.5, 13, 17),
)


@dataclass(frozen=True)
class Graded:
    """Labels are compared only within a block. `grades` is NaN where a text has no US grade."""

    texts: np.ndarray
    values: np.ndarray
    labels: np.ndarray
    groups: np.ndarray
    blocks: np.ndarray
    grades: np.ndarray

    def rows(self, which: np.ndarray) -> Self:
        return replace(self, **{name: array[which] for name, array in vars(self).items()})

    def columns(self, names: Sequence[str]) -> np.ndarray:
        return self.values[:, [COLUMNS.index(name) for name in names]]

    @property
    def words(self) -> np.ndarray:
        return self.columns(["words"])[:, 0]


def features_of(texts: Sequence[str]) -> np.ndarray:
    rows = feature_rows((Document("", text) for text in texts), COLUMNS, ConceptSource())
    return np.array([row.values for row in track(rows, "Features", len(texts))])


def _graded(rows: Sequence[tuple[str, float, str, str, float]]) -> Graded:
    """From rows of text, label, group, block and grade."""
    texts, *rest = zip(*rows, strict=True)
    return Graded(np.array(texts, object), features_of(texts), *map(np.array, rest))


def clear_excerpts() -> Graded:
    return _graded([(e.text, -e.easiness, e.group, "", _grade(e.lexile)) for e in clear.load()])


def _grade(lexile: float) -> float:
    return float(np.interp(lexile, *_LEXILE_TO_GRADE))


def onestop_articles() -> Graded:
    """An article's level says only how it compares with its other versions."""
    examples = onestop.load().examples
    return _graded([(e.document.text, 2 - e.label, e.group, e.group, np.nan) for e in examples])


def cefr_sentences(test: bool = False, permissive: bool = False) -> Graded:
    found = (
        cefr.sentences("test")
        if test
        else [*cefr.sentences("train", permissive), *cefr.sentences("dev", permissive)]
    )
    return _graded([(text, fmean(levels), text, "", np.nan) for text, levels in found])


def textbook_paragraphs(test: bool = False, permissive: bool = False) -> Graded:
    """A book for several grades has their middle. Publishers differ, so each is a block."""
    found = [p for p in _paragraphs(permissive) if p.reserved == test]
    return _graded(
        [(p.text, fmean(p.grades), p.chapter, p.publisher, fmean(p.grades)) for p in found]
    )


def textbook_lessons() -> Graded:
    """The reserved paragraphs, joined into their lessons, where those have 150 words or more."""
    rows = []
    for _, group in groupby((p for p in _paragraphs(False) if p.reserved), lambda p: p.section):
        first, *others = group
        if len((text := "\n\n".join(p.text for p in (first, *others))).split()) >= 150:
            rows.append(
                (text, fmean(first.grades), first.chapter, first.publisher, fmean(first.grades))
            )
    return _graded(rows)


@cache
def _paragraphs(permissive: bool) -> list[textbooks.Paragraph]:
    return textbooks.paragraphs(permissive)


def training_corpora(permissive: bool = False) -> dict[str, Graded]:
    """With `permissive`, only those whose licences allow commercial use."""
    return {
        **({} if permissive else {"CLEAR": clear_excerpts()}),
        "OneStopEnglish": onestop_articles(),
        "CEFR-SP": cefr_sentences(permissive=permissive),
        "textbooks": textbook_paragraphs(permissive=permissive),
    }
