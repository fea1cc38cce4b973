"""An audit in words, for a terminal and as a page."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from textwrap import shorten
from typing import TextIO

from difficulty.core.inert import for_terminal
from difficulty.reports.audit_plot import Plot
from difficulty.reports.style import templates
from difficulty.reports.terminal import Terminal
from difficulty.review.audit_results import Audit, Finding, Place, Section

_HARDEST = 10
_TITLES = {
    "book_above_target": "The book is above the target",
    "stands_out": "Sections that are much harder than their neighbours",
    "above_target": "Sections above the target",
    "used_before_introduced": "Terms that are used before they are introduced",
}


@dataclass(frozen=True)
class AuditView:
    audit: Audit

    @cached_property
    def plot(self) -> Plot:
        return Plot(self.audit)

    @property
    def headline(self) -> str:
        new, everything = len(self.audit.new_findings), len(self.audit.findings)
        if new == everything:
            return _counted(new, "finding").capitalize()
        return f"{_counted(new, 'new finding').capitalize()}; {everything - new} in the baseline"

    @property
    def summary(self) -> list[str]:
        audit = self.audit
        lines = [
            f"{_counted(len(audit.sections), 'section').capitalize()} and {audit.words:,} words. "
            f"The median section scores {audit.score:z.1f}."
        ]
        if audit.target_grade is not None:
            lines.append(f"The target is grade {audit.target_grade:g}.")
        if unjudged := sum(not section.judged for section in audit.sections):
            lines.append(f"Too short to judge, or not prose: {_counted(unjudged, 'section')}.")
        if audit.skipped:
            skipped = _counted(len(audit.skipped), "more section")
            lines.append(f"Left out as a glossary, summary, exercises or the like: {skipped}.")
        return lines

    def groups(self) -> Iterator[tuple[str, list[Finding]]]:
        """The new findings by kind. Of the terms, those that are used most come first."""
        for kind, title in _TITLES.items():
            if found := [finding for finding in self.audit.new_findings if finding.kind == kind]:
                yield title, sorted(found, key=lambda finding: -finding.uses)

    @property
    def hardest(self) -> list[Section]:
        """Where to start, when the whole book is above the target."""
        if not any(finding.kind == "book_above_target" for finding in self.audit.new_findings):
            return []
        return sorted(self.plot.sections, key=lambda section: -section.score)[:_HARDEST]

    def where(self, place: Place) -> str:
        return ", ".join(filter(None, (place.file, place.source)))


def _counted(count: int, noun: str) -> str:
    return f"{count or 'no':{',' if count else ''}} {noun}{'s' * (count != 1)}"


def audit_html(view: AuditView) -> str:
    return for_terminal(templates().get_template("audit.html").render(book=view))


def print_audit(view: AuditView, file: TextIO) -> None:
    terminal, plot = Terminal(file), view.plot
    terminal.section(view.headline, [*view.summary, *(f"Note: {w}" for w in view.audit.warnings)])
    terminal.section(
        "Difficulty through the book",
        [
            f"{plot.bar(each.score, 20):<20} {each.score:z4.1f}  {shorten(each.title, 48)}"
            for each in plot.chapters
        ],
    )
    for title, findings in view.groups():
        terminal.section(title, [line for finding in findings for line in _lines(view, finding)])
    terminal.section("The hardest sections", [f"{s.score:z.1f}  {s.name}" for s in view.hardest])


def _lines(view: AuditView, finding: Finding) -> list[str]:
    if finding.use is None:
        return [finding.message]
    used = f"{finding.used_in} ({view.where(finding.use)})"
    if finding.introduction is None:
        return [used, f"    {finding.message}"]
    return [
        f"{finding.term} ({_counted(finding.uses, 'early use')})",
        f"    used in {used}",
        f"    introduced in {finding.introduced_in} ({view.where(finding.introduction)})",
    ]
