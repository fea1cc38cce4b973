"""An explanation as words and marked pieces of text, for any kind of page."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np

from difficulty.core.results import Concept, Contribution, Explanation, Sentence
from difficulty.reports.attention_view import AttentionView

_REASONS = 4  # each way
_INTRODUCED = {"bold": "introduced in bold", "glossary": "in the glossary"}


@dataclass(frozen=True)
class Piece:
    """A stretch of the text with one set of marks."""

    text: str
    is_word: bool
    is_concept: bool


@dataclass(frozen=True)
class View:
    explanation: Explanation

    @property
    def harder(self) -> int:
        return 1 if self.explanation.higher_is_harder else -1

    @property
    def attention(self) -> AttentionView | None:
        return AttentionView(self.explanation) if self.explanation.attention else None

    def number(self, value: float | None, signed: bool = False) -> str:
        return f"{value:{'+' if signed else ''}z.{1 if self.explanation.grade else 2}f}"

    @property
    def headline(self) -> str:
        result = self.explanation
        if result.grade:
            college = " (college)" if result.grade > 12 else ""
            return f"Grade {result.grade}{college}, CEFR {result.cefr}"
        return f"Level: {result.level}" if result.level else f"Score: {self.number(result.score)}"

    @property
    def summary(self) -> list[str]:
        result, number = self.explanation, self.number
        lines = [
            f"Score {number(result.score)}; 80% interval {number(result.low)} to "
            f"{number(result.high)}; {result.words} words."
        ]
        if result.general_score != result.score:
            lines.append(
                f"That is for a reader who knows the listed terms. "
                f"For others it is {number(result.general_score)}."
            )
        if result.target_grade is not None and result.score is not None:
            gap = result.score - result.target_grade
            place = (
                "about at"
                if abs(gap) < 0.5
                else f"{abs(gap):.1f} grades {'above' if gap > 0 else 'below'}"
            )
            lines.append(f"It is {place} the target of grade {result.target_grade:g}.")
        return lines

    @property
    def split(self) -> str:
        result, number = self.explanation, self.number
        if result.language is None:
            return "This model is a network, which gives no split into language and knowledge."
        other = sum(each.effect for each in result.contributions if each.factor == "other")
        encoder = (
            f" The encoder adds {number(other, True)}, which cannot be split." if other else ""
        )
        return (
            f"An average text scores {number(result.base)}. The language of this one moves that "
            f"by {number(result.language, True)}, and the knowledge that it assumes "
            f"by {number(result.knowledge, True)}.{encoder}"
        )

    def reasons(self, direction: int) -> list[Contribution]:
        """The largest effects that make the text harder (1) or easier (-1). Like wordings merge."""
        merged: dict[str, Contribution] = {}
        for each in self.explanation.contributions:
            same = merged.get(each.description)
            merged[each.description] = (
                replace(same, effect=same.effect + each.effect) if same else each
            )
        sign = direction * self.harder
        found = [c for c in merged.values() if sign * c.effect > 0 and float(self.number(c.effect))]
        return sorted(found, key=lambda each: -abs(each.effect))[:_REASONS]

    def standing(self, concept: Concept) -> str:
        """Whether the text explains the concept or assumes it."""
        if concept.introduction is None:
            return "assumed"
        return _INTRODUCED.get(concept.introduction.how, "explained")

    def hardest(self, count: int) -> list[Sentence]:
        marked = [sentence for sentence in self.explanation.sentences if sentence.hard]
        return sorted(marked, key=lambda sentence: -self.harder * sentence.score)[:count]

    def stretches(self) -> Iterator[tuple[Sentence | None, list[Piece]]]:
        """The whole text in order: each sentence, and with None whatever lies between two."""
        text, result = self.explanation.text, self.explanation
        marks = np.zeros(len(text), np.uint8)
        for bit, items in ((1, result.hard_words), (2, result.concepts)):
            for start, end in (span for item in items for span in item.spans):
                marks[start:end] |= bit

        def pieces(start: int, end: int) -> list[Piece]:
            edges = [start, *(start + 1 + np.flatnonzero(np.diff(marks[start:end]))), end]
            return [
                Piece(text[a:b], bool(marks[a] & 1), bool(marks[a] & 2))
                for a, b in pairwise(edges)
                if b > a
            ]

        position = 0
        for sentence in result.sentences:
            yield None, pieces(position, sentence.start)
            yield sentence, pieces(sentence.start, sentence.end)
            position = sentence.end
        yield None, pieces(position, len(text))
