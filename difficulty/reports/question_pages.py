"""The check of a test, for a terminal and as a page."""

from collections import defaultdict
from dataclasses import dataclass
from textwrap import shorten
from typing import TextIO

from difficulty.core.inert import for_terminal
from difficulty.core.results import Score
from difficulty.explanation.terms import Key, typed_key
from difficulty.reports.highlights import highlighted
from difficulty.reports.style import templates
from difficulty.reports.terminal import Terminal
from difficulty.review.obstacles import Flag
from difficulty.review.questions import USUAL_GRADE, Question, QuestionCheck

_LEFT_OUT = 6


@dataclass(frozen=True)
class QuestionsView:
    check: QuestionCheck
    caveat: str = "Options are not graded. The grade of one short stem is rough: go by the flags."

    @property
    def headline(self) -> str:
        items = self.check.items
        flagged = sum(bool(item.flags or item.untaught) for item in items)
        return f"{len(items)} question{'s' * (len(items) > 1)}, {flagged or 'none'} to look at"

    @property
    def summary(self) -> list[str]:
        check = self.check
        grade = USUAL_GRADE if check.target_grade is None else check.target_grade
        lines = [
            f"Together, the stems read at {self.level(check.score)}.",
            f"Wording is flagged for grade {grade:g}.",
        ]
        return lines + ["Every subject term was taught."] * (check.untaught == [])

    @property
    def untaught(self) -> list[tuple[str, str]]:
        """Each term, with the numbers of the questions that have it."""
        numbers: dict[Key, list[str]] = defaultdict(list)
        for item in self.check.items:
            for term in item.untaught:
                numbers[typed_key(term)].append(item.number)
        found = ((term, numbers[typed_key(term)]) for term in self.check.untaught or ())
        return [(term, f"question{'s' * (len(at) > 1)} {', '.join(at)}") for term, at in found]

    def level(self, score: Score) -> str:
        if score.score is None:
            return "no grade"
        if score.grade:
            return f"grade {score.grade}"
        return f"level {score.level}" if score.level else f"a score of {score.score:.2f}"

    def note(self, flag: Flag) -> str:
        return f"“{shorten(flag.text, 45, placeholder='…')}”: {flag.advice}"

    def pieces(self, item: Question, text: str) -> list[tuple[str, str]]:
        """A stem or an option, cut where a class for the page starts or ends."""
        words = (flag.text for flag in item.flags if flag.kind in ("word", "negative"))
        classes = dict.fromkeys(item.terms, "concept") | dict.fromkeys(words, "word")
        return highlighted(text, classes | dict.fromkeys(item.untaught, "concept untaught"))


def questions_html(view: QuestionsView) -> str:
    return for_terminal(templates().get_template("questions.html").render(paper=view))


def print_questions(view: QuestionsView, file: TextIO) -> None:
    terminal, check = Terminal(file), view.check
    notes = (f"Note: {warning}" for warning in check.warnings)
    terminal.section(view.headline, [" ".join(view.summary), view.caveat, *notes])
    terminal.section(
        "Tested but never taught", [f"{term} ({where})" for term, where in view.untaught]
    )
    for item in check.items:
        lines = [
            *item.stem.split("\n\n"),
            *(f"  - {option}" for option in item.options),
            *(f"! {view.note(flag)}" for flag in item.flags),
            *[f"! Never taught: {', '.join(item.untaught)}."] * bool(item.untaught),
        ]
        terminal.section(f"Question {item.number} (stem: {view.level(item.score)})", lines)
    shown = [shorten(line, 90, placeholder="…") for line in check.left_out[:_LEFT_OUT]]
    more = len(check.left_out) - len(shown)
    terminal.section("Not part of any question", shown + [f"and {more} more"] * bool(more))
