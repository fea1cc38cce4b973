"""Where to draw a book's difficulty, from first section to last. Places are percentages."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, groupby, pairwise
from statistics import median

from difficulty.review.audit_results import Audit, Section

_LETTER = 1.5  # the share of the width that one takes, on a small screen


@dataclass(frozen=True)
class Chapter:
    """`score` is that of its median section. `start` and `end` are its share of the book."""

    title: str
    score: float
    start: float
    end: float


@dataclass(frozen=True)
class Plot:
    audit: Audit

    @cached_property
    def sections(self) -> list[Section]:
        return [each for each in self.audit.sections if each.judged] or self.audit.sections

    @cached_property
    def _edges(self) -> list[float]:
        """A section is as wide as it is long."""
        ends = list(accumulate((section.words for section in self.sections), initial=0))
        return [round(100 * end / ends[-1], 2) for end in ends]

    @cached_property
    def ticks(self) -> range:
        target = self.audit.target_grade
        scores = [each.score for each in self.sections] + ([] if target is None else [target])
        low, high = math.floor(min(scores) - 0.2), math.ceil(max(scores) + 0.2)
        step = math.ceil((high - low) / 7)
        return range(low, high + step, step)

    def height(self, score: float) -> float:
        """From the top."""
        return round(100 * (self.ticks[-1] - score) / (self.ticks[-1] - self.ticks[0]), 2)

    def dots(self) -> Iterator[tuple[Section, float]]:
        for section, (start, end) in zip(self.sections, pairwise(self._edges), strict=True):
            yield section, round((start + end) / 2, 2)

    @cached_property
    def chapters(self) -> list[Chapter]:
        found, first = [], 0
        for title, group in groupby(self.sections, lambda section: section.chapter):
            scores = [section.score for section in group]
            after = first + len(scores)
            found.append(Chapter(title, median(scores), self._edges[first], self._edges[after]))
            first = after
        return found

    def labels(self) -> Iterator[tuple[str, float]]:
        """Each chapter's number, or else the start of its title, where there is room."""
        taken = -math.inf
        for chapter in self.chapters:
            number = re.search(r"\d+(?:\.\d+)*", chapter.title[:14])
            room = max(int((chapter.end - chapter.start) / _LETTER), 9)
            title = chapter.title if len(chapter.title) <= room else chapter.title[: room - 1] + "…"
            label, middle = number[0] if number else title, (chapter.start + chapter.end) / 2
            if middle - (half := _LETTER * (len(label) + 0.5) / 2) >= taken:
                taken = middle + half
                yield label, round(middle, 2)

    def bar(self, score: float, width: int) -> str:
        return "█" * max(round(width * (100 - self.height(score)) / 100), 1)
