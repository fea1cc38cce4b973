"""A word sheet, for a terminal and as a page to print."""

from dataclasses import dataclass
from pathlib import PurePath
from typing import TextIO

from difficulty.core.inert import for_terminal
from difficulty.reports.highlights import highlighted
from difficulty.reports.style import templates
from difficulty.reports.terminal import Terminal
from difficulty.review.word_sheet import Entry, WordSheet


@dataclass(frozen=True)
class SheetView:
    sheet: WordSheet

    @property
    def headline(self) -> str:
        return f"Word sheet for level {self.sheet.target_cefr}"

    @property
    def source(self) -> str:
        """Pupils need not see the teacher's folders."""
        return PurePath(self.sheet.id or "").stem.strip("-")

    @property
    def groups(self) -> list[tuple[str, list[Entry]]]:
        groups = {
            "Subject terms": self.sheet.subject_terms,
            "General academic words": self.sheet.academic_words,
            "Other hard words": self.sheet.other_words,
        }
        return [(title, entries) for title, entries in groups.items() if entries]

    @property
    def summary(self) -> str:
        if count := sum(len(entries) for _, entries in self.groups):
            return f"{count} word{'s' * (count > 1)} to know, each in a sentence from the text."
        return f"The text has no terms, and no words above level {self.sheet.target_cefr}."

    def remarks(self, entry: Entry) -> str:
        """The level of a word's everyday sense would mislead."""
        first = "special meaning here" if entry.technical_sense else entry.cefr
        return first + ", defined" * entry.defines

    def pieces(self, entry: Entry) -> list[tuple[str, str]]:
        return highlighted(entry.sentence, {entry.form: "form"})


def sheet_html(view: SheetView) -> str:
    return for_terminal(templates().get_template("word_sheet.html").render(words=view))


def print_sheet(view: SheetView, file: TextIO) -> None:
    terminal = Terminal(file)
    terminal.section(view.headline, [view.summary])
    for title, entries in view.groups:
        lines = [f"{each.word} ({view.remarks(each)}): {each.sentence}" for each in entries]
        terminal.section(title, lines)
