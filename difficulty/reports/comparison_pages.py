"""A comparison in words, for a terminal and as a page."""

from dataclasses import dataclass
from typing import TextIO

from difficulty.core.inert import for_terminal
from difficulty.reports.style import templates
from difficulty.reports.terminal import Terminal
from difficulty.review.comparison import Comparison


@dataclass(frozen=True)
class ComparisonView:
    comparison: Comparison

    @property
    def headline(self) -> str:
        result = self.comparison
        before, after = result.before, result.after
        if before.grade:
            change = f"Grade {before.grade} to grade {after.grade}"
        elif before.level:
            change = f"Level {before.level} to {after.level}"
        else:
            change = f"Score {self._number(before.score)} to {self._number(after.score)}"
        return f"{change}, with key concepts dropped" if result.dropped else change

    @property
    def rows(self) -> list[tuple[str, str, str, str]]:
        """A measure's name, its two values and the change."""
        before, after, change = (getattr(self.comparison, n) for n in ("before", "after", "change"))
        rows = [
            (
                name.capitalize(),
                self._number(getattr(before, name), name != "score"),
                self._number(getattr(after, name), name != "score"),
                self._number(getattr(change, name), True),
            )
            for name in ("score", "language", "knowledge")
            if getattr(change, name) is not None
        ]
        words = f"{before.words:,}", f"{after.words:,}", f"{after.words - before.words:+,}"
        return [*rows, ("Words", *words)]

    @property
    def lists(self) -> list[tuple[str, list[str]]]:
        """Those that have terms, worst first."""
        result = self.comparison
        lists = {
            "Key concepts dropped": result.dropped,
            "New and unexplained": result.unexplained,
            "No longer explained": result.no_longer_explained,
            "Passing terms left out": result.trimmed,
            "Now explained": result.explained,
            "Key concepts kept": result.kept,
        }
        return [(title, terms) for title, terms in lists.items() if terms]

    @property
    def verdict(self) -> str:
        """What to say when there is no warning."""
        if not self.comparison.kept:
            return "The first version has no key concepts to lose."
        return "The rewrite keeps every key concept, and brings in no unexplained term."

    @property
    def notes(self) -> list[str]:
        sides = {"Before": self.comparison.before, "After": self.comparison.after}
        return [f"{side}: {note}" for side, score in sides.items() for note in score.warnings]

    def _number(self, value: float | None, signed: bool = False) -> str:
        return f"{value:{'+' if signed else ''}z.{1 if self.comparison.before.grade else 2}f}"


def comparison_html(view: ComparisonView) -> str:
    return for_terminal(templates().get_template("comparison.html").render(comparison=view))


def print_comparison(view: ComparisonView, file: TextIO) -> None:
    terminal, result = Terminal(file), view.comparison
    table = [("Measure", "Before", "After", "Change"), *view.rows]
    terminal.section(view.headline, ["{:<10}{:>8}{:>8}{:>8}".format(*row) for row in table])
    terminal.section("Warning" if result.warnings else "Content", result.warnings or [view.verdict])
    for title, terms in view.lists:
        terminal.section(title, [", ".join(terms)])
    terminal.section("Notes", view.notes)
