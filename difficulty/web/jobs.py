"""The jobs that the page does as someone types. It sends each field just as it was typed."""

import re
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import BaseModel, ConfigDict, Field

from difficulty.api.classroom import check_document
from difficulty.api.scorer import Scorer, explain_document
from difficulty.core.document import Document
from difficulty.core.errors import DocumentError
from difficulty.readers.glossaries import glossary_terms
from difficulty.readers.limits import check
from difficulty.readers.term_lists import listed_terms
from difficulty.reports.comparison_pages import ComparisonView
from difficulty.reports.explanation_view import View
from difficulty.reports.question_pages import QuestionsView
from difficulty.reports.sheet_pages import SheetView
from difficulty.review.comparison import Version, compare_versions
from difficulty.review.word_sheet import make_sheet
from difficulty.web import limits
from difficulty.web.questions import Grade, Term, Text


class Outcome(NamedTuple):
    """The templates of the result on the page and of the report, and what fills either."""

    body: str
    report: str
    context: dict[str, Any]


class Settings(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)

    known: Text = ""
    glossary: Text = ""
    target_grade: Grade = None

    def terms(self) -> tuple[list[str], list[str]]:
        """Those that are known, and those of the glossary."""
        known, glossary = listed_terms(self.known), glossary_terms(_checked(self.glossary))
        check(len(known) + len(glossary), limits.KNOWN_TERMS, "listed terms")
        longest = max(map(len, known), default=0)
        check(longest, limits.TERM_CHARACTERS, "characters in one known term")
        return known, glossary


class Job(Settings):
    """`bold` holds the terms that were bold in the file from which the text came."""

    job: Literal["text", "sheet", "test"] = "text"
    text: Text
    original: Text = ""
    bold: Annotated[list[Term], Field(max_length=limits.BOLD_TERMS, fail_fast=True)] = []
    taught: Text = ""
    target_cefr: Text = "B1"

    def outcome(self, scorer: Scorer) -> Outcome:
        known, glossary = self.terms()
        document = self._document(self.text)
        if self.job == "sheet":
            words = SheetView(make_sheet(document, self.target_cefr, known, glossary))
            return Outcome("word_sheet_body.html", "word_sheet.html", {"words": words})
        if self.job == "test":
            taught = _checked(self.taught).strip() or None
            found = check_document(scorer, document, taught, known, self.target_grade)
            return Outcome("questions_body.html", "questions.html", {"paper": QuestionsView(found)})
        return self._adapted(scorer, document, known, glossary)

    def _adapted(
        self, scorer: Scorer, document: Document, known: list[str], glossary: list[str]
    ) -> Outcome:
        result = explain_document(
            scorer, document, known=known, target_grade=self.target_grade, glossary=glossary
        )
        context: dict[str, Any] = {"view": View(result), "result": result, "comparison": None}
        if not (before := self._before(scorer, known, glossary)):
            return Outcome("adapted_body.html", "explanation.html", context)
        after = Version(result, document.bold, known, glossary)
        context["comparison"] = ComparisonView(compare_versions(before, after))
        return Outcome("adapted_body.html", "adapted.html", context)

    def _before(self, scorer: Scorer, known: list[str], glossary: list[str]) -> Version | None:
        """Worked out afresh for each edit: to cache it would be to keep the text."""
        if self.original.split() in ([], self.text.split()):
            return None
        original = self._document(self.original)
        try:
            result = explain_document(scorer, original, known=known, glossary=glossary)
        except DocumentError:  # it has no words, and so none to lose
            return None
        return Version(result, original.bold, known, glossary)

    def _document(self, text: str) -> Document:
        """A plain editor cannot show bold, so a term's first use stands for the bold one."""
        text = _checked(text)
        terms = (term for term in set(self.bold) if term and term in text)
        found = (re.search(rf"{re.escape(t)}(?!\w)(?<!\w.{{{len(t)}}})", text) for t in terms)
        return Document("", text, bold=tuple(sorted(match.span() for match in found if match)))


def _checked(text: str) -> str:
    check(len(text), limits.CHARACTERS, "characters")
    return text
