"""The `science` corpus: textbook paragraphs in grade bands, and the two ways of testing on them."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from difficulty.corpora.textbooks import Paragraph

# The paper's bands, less K-1 and 2-3, for which there is no text.
BANDS = ((4, 5), (6, 8), (9, 10), (11, 12))
BAND_NAMES = tuple(f"{lowest}-{highest}" for lowest, highest in BANDS)
BAND_MIDDLES = tuple((lowest + highest) / 2 for lowest, highest in BANDS)
BAND_CUTS = tuple(highest + 0.5 for _, highest in BANDS[:-1])
_HIGH_SCHOOL = (2, 3)
_VALIDATION_SHARE = 0.1
# Each half of the books has every band and both publishers. CK-12's books on one subject stay
# together, because the middle-school book retells passages of the high-school one.
FIRST_HALF = frozenset({
    "siyavula-natural-sciences-4", "siyavula-natural-sciences-6", "siyavula-natural-sciences-8",
    "siyavula-physical-science-10", "siyavula-physical-science-11",
    "ck12-physical-science-middle", "ck12-chemistry-high", "ck12-physics-high",
})  # fmt: skip


@dataclass(frozen=True)
class Fold:
    """Row numbers. `validation` is the part of `train` that only says when to stop."""

    name: str
    train: np.ndarray
    validation: np.ndarray
    test: np.ndarray


def band_of(grades: np.ndarray) -> np.ndarray:
    """The number of the band in which each grade, whole or not, lies.

    >>> band_of(np.array([3, 5.4, 5.6, 10, 13])).tolist()
    [0, 0, 1, 2, 3]
    """
    return np.searchsorted(BAND_CUTS, grades)


def fine_spans(paragraphs: Sequence[Paragraph]) -> np.ndarray:
    """Each paragraph's lowest and highest band. They differ only for the label 9-12."""
    return band_of(np.array([paragraph.grades for paragraph in paragraphs]))


def coarse_spans(spans: np.ndarray) -> np.ndarray:
    """The labels of the first stage of training, in which high school is one band."""
    return np.where(spans[:, :1] >= _HIGH_SCHOOL[0], _HIGH_SCHOOL, spans)


def middle_grades(spans: np.ndarray) -> np.ndarray:
    """What a prediction is ranked against. So 9-12, at 10.5, lies between 9-10 and 11-12."""
    return np.array(BAND_MIDDLES)[spans].mean(axis=1)


def protocols(paragraphs: Sequence[Paragraph], seed: int) -> dict[str, list[Fold]]:
    """`books` tests each half of the books on the other; `chapters` tests the reserved chapters.

    Neither trains on a reserved chapter.
    """
    reserved = np.array([paragraph.reserved for paragraph in paragraphs])
    first = np.array([paragraph.book in FIRST_HALF for paragraph in paragraphs])

    def fold(name: str, test: np.ndarray) -> Fold:
        train = np.flatnonzero(~test & ~reserved)
        chapters = _validation_chapters([paragraphs[row] for row in train.tolist()], seed)
        validation = train[[paragraphs[row].chapter in chapters for row in train.tolist()]]
        return Fold(name, train, validation, np.flatnonzero(test))

    return {
        "books": [fold("books 1", first), fold("books 2", ~first)],
        "chapters": [fold("chapters", reserved)],
    }


def _validation_chapters(paragraphs: Sequence[Paragraph], seed: int) -> set[str]:
    """A tenth of each book's chapters, and at least one."""
    books: dict[str, set[str]] = {}
    for paragraph in paragraphs:
        books.setdefault(paragraph.book, set()).add(paragraph.chapter)
    random, chosen = np.random.default_rng(seed), set()
    for chapters in books.values():
        count = max(round(_VALIDATION_SHARE * len(chapters)), 1)
        chosen.update(random.permutation(sorted(chapters))[:count].tolist())
    return chosen
