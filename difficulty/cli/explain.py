"""`difficulty explain`."""

import json
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, NamedTuple, TextIO

import typer
from typer import Argument, Option

from difficulty.cli import options
from difficulty.cli.console import DOCUMENT_FAILED, ending, output, say
from difficulty.core.document import Document
from difficulty.core.errors import DifficultyError, DocumentError

if TYPE_CHECKING:
    from difficulty.api.scorer import Scorer


class _Report(NamedTuple):
    """One result, ready to be written in any format."""

    data: Callable[[], dict[str, Any]]
    html: Callable[[], str]
    print: Callable[[TextIO], None]


def explain(
    file: Annotated[str, Argument(metavar="FILE", help="One document, or - for standard input.")],
    format: options.PageFormat = None,
    output_path: options.Output = None,
    model: options.Model = "default",
    known: Annotated[
        Path | None, Option(help="A list of the terms that the reader knows, one to a line.")
    ] = None,
    glossary: Annotated[
        Path | None, Option(help="A glossary that comes with the text; its terms are explained.")
    ] = None,
    target_grade: Annotated[
        float | None,
        Option(min=0, max=20, metavar="N", help="Mark what is too hard for this grade."),
    ] = None,
    questions: Annotated[
        bool, Option("--questions", help="FILE is a test: check the wording of each question.")
    ] = False,
    taught: Annotated[
        Path | None,
        Option(help="With --questions: the lesson, a folder of lessons, or a list of terms."),
    ] = None,
    target_cefr: Annotated[
        str | None,
        Option(metavar="LEVEL", help="Make a word sheet for learners at this level, A1 to C2."),
    ] = None,
    text_column: options.TextColumn = "text",
    kb: options.Kb = "wordnet",
    spotlight_url: options.SpotlightUrl = None,
    sparql_url: options.SparqlUrl = None,
) -> None:
    """Say why a document is hard and what to teach; or check a test, or make a word sheet."""
    from difficulty.api.scorer import Scorer
    from difficulty.readers.glossaries import read_glossary
    from difficulty.readers.term_lists import read_terms

    if taught and not questions:
        raise DifficultyError("--taught goes with --questions. For a text, use --known.")
    if target_cefr is not None and (questions or target_grade is not None):
        other = "--questions" if questions else "--target-grade"
        raise DifficultyError(f"--target-cefr makes a word sheet, and does not go with {other}.")
    if (kind := ending(output_path)) in ("pdf", "docx"):
        raise DifficultyError(f"Cannot write .{kind} files. Use .html, which a browser can print.")
    document = _one_document(file, text_column)
    load = partial(Scorer.load, model, kb=kb, spotlight_url=spotlight_url, sparql_url=sparql_url)
    terms = read_terms(known) if known else []
    glossed = read_glossary(glossary) if glossary else []
    try:
        if target_cefr is not None:
            report = _sheet(document, target_cefr, terms, glossed)
        elif questions:
            report = _questions(load(), document, taught, [*terms, *glossed], target_grade)
        else:
            report = _explanation(load(), document, terms, glossed, target_grade)
    except DocumentError as error:
        say(f"{document.id}: {error}")
        raise typer.Exit(DOCUMENT_FAILED) from None
    with output(output_path, [file, model, *map(str, (known, glossary, taught))]) as out:
        match format or ending(output_path):
            case "json":
                print(json.dumps(report.data(), indent=2), file=out)
            case "html" | "htm":
                out.write(report.html())
            case _:
                report.print(out)


def _one_document(file: str, text_column: str) -> Document:
    from difficulty.readers.inputs import Columns, read_inputs

    documents = read_inputs([file], Columns(text_column))
    document = next(documents)
    if next(documents, None):
        raise DifficultyError(f"{file} holds several documents. Explain one, or use `score`.")
    return document


def _explanation(
    scorer: "Scorer", document: Document, known: list[str], glossary: list[str], grade: float | None
) -> _Report:
    from difficulty.api.scorer import explain_document
    from difficulty.reports.explanation_pages import explanation_html, print_explanation
    from difficulty.reports.explanation_view import View

    result = explain_document(scorer, document, known=known, target_grade=grade, glossary=glossary)
    view = View(result)
    return _Report(
        result.to_dict, partial(explanation_html, view), partial(print_explanation, view)
    )


def _questions(
    scorer: "Scorer", document: Document, taught: Path | None, known: list[str], grade: float | None
) -> _Report:
    from difficulty.api.classroom import check_document, read_taught
    from difficulty.reports.question_pages import QuestionsView, print_questions, questions_html

    result = check_document(scorer, document, read_taught(taught) if taught else None, known, grade)
    view = QuestionsView(result)
    return _Report(result.to_dict, partial(questions_html, view), partial(print_questions, view))


def _sheet(document: Document, level: str, known: list[str], glossary: list[str]) -> _Report:
    from difficulty.reports.sheet_pages import SheetView, print_sheet, sheet_html
    from difficulty.review.word_sheet import make_sheet

    view = SheetView(make_sheet(document, level, known, glossary))
    return _Report(view.sheet.to_dict, partial(sheet_html, view), partial(print_sheet, view))
