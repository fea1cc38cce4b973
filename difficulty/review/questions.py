"""Checking a test: its wording, and the terms that it tests but that were never taught."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import asdict, dataclass
from typing import Any

from difficulty.core.document import Document
from difficulty.core.errors import DocumentError
from difficulty.core.results import Score
from difficulty.explanation.lesson import Known
from difficulty.explanation.terms import Key, typed_key
from difficulty.review.academic import is_academic
from difficulty.review.items import Item, as_typed, split_test
from difficulty.review.obstacles import Flag, negative_flags, sentence_flags, word_flags
from difficulty.review.taught import Taught
from difficulty.review.vocabulary import Vocabulary, Word
from difficulty.text.analysis import Analysis, analyse
from difficulty.text.vocabulary import word_facts

USUAL_GRADE = 7
_HARD = 2.5  # a level from B2


@dataclass(frozen=True)
class Question:
    """`score` is that of the stem alone. `terms` are the subject's, in the stem or the options."""

    number: str
    stem: str
    options: list[str]
    score: Score
    flags: list[Flag]
    terms: list[str]
    untaught: list[str]


@dataclass(frozen=True)
class QuestionCheck:
    """`score` is that of all the stems as one text. `untaught` is None without a lesson.

    `left_out` holds the lines that belong to no question, such as a title or an answer key.
    """

    id: str | None
    score: Score
    target_grade: float | None
    items: list[Question]
    untaught: list[str] | None
    left_out: list[str]
    warnings: list[str]

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)


def check_test(
    document: Document,
    scores: Callable[[Sequence[Document]], list[Score]],
    taught: Taught | None = None,
    known: Iterable[str] = (),
    target_grade: float | None = None,
) -> QuestionCheck:
    if document.error:
        raise DocumentError(document.error)
    paper = split_test(as_typed(document))
    stems = [item.stem for item in paper.items]
    whole, *each = scores([Document("", text) for text in ("\n\n".join(stems), *stems)])
    if whole.error:
        raise DocumentError(whole.error)
    checker = _Checker(paper.items, taught, Known(known), target_grade)
    items = list(map(checker.question, paper.items, each))
    untaught = {typed_key(term): term for item in items for term in item.untaught}
    return QuestionCheck(
        id=document.id or None,
        score=whole,
        target_grade=target_grade,
        items=items,
        untaught=None if taught is None else sorted(untaught.values(), key=str.casefold),
        left_out=paper.left_out,
        warnings=paper.warnings,
    )


class _Checker:
    """Each item is read alone, since the next may be on another topic."""

    def __init__(
        self, items: Sequence[Item], taught: Taught | None, known: Known, grade: float | None
    ) -> None:
        self._taught, self._known = taught, known
        self._grade = USUAL_GRADE if grade is None else grade
        self._read = {item: _read(item) for item in items}
        self._items_with: Counter[Key] = Counter(
            word.key for _, words in self._read.values() for word in words
        )

    def question(self, item: Item, score: Score) -> Question:
        analysis, words = self._read[item]
        terms = [word.name for word in words if self._is_term(word, item)]
        others = [word for word in words if word.name not in terms and not self._is_met(word)]
        flags = list(word_flags(others, self._grade))
        if analysis:
            stem = [s for s in analysis.sentences if analysis.spans[s.start][0] < len(item.stem)]
            flags += sentence_flags(analysis, stem, self._grade)
            flags += negative_flags(analysis, stem, bool(item.options))
        untaught = [
            term
            for term in terms
            if self._taught and term not in self._taught and term not in self._known
        ]
        return Question(item.number, item.stem, list(item.options), score, flags, terms, untaught)

    def _is_term(self, word: Word, item: Item) -> bool:
        """A hard word is also being tested if it is a whole option, or the test keeps using it."""
        if word.group == "subject" or (self._taught and self._taught.has_term(word.name)):
            return True
        if word.level < _HARD or word_facts(word.name).is_listed or is_academic(word.name):
            return False
        return self._items_with[word.key] > 2 or word.key in map(typed_key, item.options)

    def _is_met(self, word: Word) -> bool:
        """A lesson's own use of "utilise" does not make it the subject."""
        is_in_lesson = word.name in (self._taught or ()) and not is_academic(word.name)
        return is_in_lesson or word.name in self._known


def _read(item: Item) -> tuple[Analysis | None, list[Word]]:
    try:
        analysis = analyse("\n\n".join([item.stem, *item.options]))
    except DocumentError:  # a sum, or a picture
        return None, []
    return analysis, Vocabulary(analysis, is_prose=False).words
