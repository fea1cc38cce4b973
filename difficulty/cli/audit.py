"""`difficulty audit`."""

import json
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, TextIO

import typer
from typer import Argument, Option

from difficulty.cli import options
from difficulty.cli.console import DOCUMENT_FAILED, ending, output, say
from difficulty.core.document import Document
from difficulty.core.errors import DifficultyError, DocumentError

if TYPE_CHECKING:
    from difficulty.review.audit_results import Audit

NEW_FINDINGS = 3


def audit(
    book: Annotated[
        str, Argument(metavar="BOOK", help="An EPUB, a long document, or a folder of chapters.")
    ],
    format: options.PageFormat = None,
    output_path: options.Output = None,
    target_grade: Annotated[
        float | None,
        Option(min=0, max=20, metavar="N", help="Name the sections clearly above this grade."),
    ] = None,
    baseline: Annotated[
        Path | None, Option(metavar="FILE", help="A file of findings that you have accepted.")
    ] = None,
    update_baseline: Annotated[
        bool, Option("--update-baseline", help="Accept today's findings: write them to --baseline.")
    ] = False,
    known: Annotated[Path | None, Option(help="A list of the terms that the reader knows.")] = None,
    glossary: Annotated[
        Path | None, Option(help="A glossary that comes with the book; its terms are explained.")
    ] = None,
    model: options.Model = "default",
    kb: options.Kb = "wordnet",
    spotlight_url: options.SpotlightUrl = None,
    sparql_url: options.SparqlUrl = None,
) -> None:
    """Find a book's hard sections, and terms used before they are introduced. Exits 3 if any."""
    from difficulty.api.audit import audit_documents
    from difficulty.api.scorer import Scorer
    from difficulty.readers.glossaries import read_glossary
    from difficulty.readers.term_lists import read_terms
    from difficulty.review.baseline import Baseline

    if update_baseline and not baseline:
        raise DifficultyError("--update-baseline needs --baseline, to name the file to write.")
    # Reading it first also keeps an update from writing over a file that is no baseline.
    is_first = update_baseline and baseline and not baseline.exists()
    accepted = Baseline.read(baseline) if baseline and not is_first else None
    given = [*(read_terms(known) if known else []), *(read_glossary(glossary) if glossary else [])]
    scorer = Scorer.load(model, kb=kb, spotlight_url=spotlight_url, sparql_url=sparql_url)
    documents = _chapters(book, [path for path in (known, glossary) if path], output_path)
    try:
        with output(output_path, [book, model, *map(str, (known, glossary, baseline))]) as out:
            result = audit_documents(
                scorer,
                documents,
                name=book,
                target_grade=target_grade,
                baseline=None if update_baseline else accepted,
                given=given,
            )
            if update_baseline and baseline:
                result = _accept(result, baseline)
            _write(result, format or ending(output_path), out)
    except DocumentError as error:
        say(str(error))
        raise typer.Exit(DOCUMENT_FAILED) from None
    for line in result.errors:
        say(line)
    if output_path and str(output_path) != "-" and result.new_findings:
        say(f"Wrote {output_path}. New findings: {len(result.new_findings)}.")
    raise typer.Exit(DOCUMENT_FAILED if result.errors else NEW_FINDINGS * bool(result.new_findings))


def _chapters(book: str, term_lists: list[Path], report: Path | None) -> list[Document]:
    """A list of terms that is kept in the book's folder is no chapter, and nor is a report."""
    from difficulty.readers.books import read_book
    from difficulty.readers.formats import SUFFIXES

    folder = Path(book).expanduser().resolve()
    if not folder.is_dir():
        return read_book(book)
    if report and report.suffix.lower() in SUFFIXES and report.resolve().is_relative_to(folder):
        raise DifficultyError(
            f"{report} is in the book's folder, so the next audit would read it as a chapter. "
            "Give -o another place."
        )
    lists = {path.resolve() for path in term_lists}
    return [each for each in read_book(book) if (folder / each.id).resolve() not in lists]


def _accept(result: "Audit", path: Path) -> "Audit":
    from difficulty.review.baseline import write_baseline

    if result.errors:
        say(f"{path} was not written, because part of the book could not be read.")
        return result
    write_baseline(path, result.findings)
    say(f"Wrote {path}. Findings accepted: {len(result.findings)}.")
    return replace(result, findings=[replace(each, new=False) for each in result.findings])


def _write(result: "Audit", format: str, out: TextIO) -> None:
    from difficulty.reports.audit_pages import AuditView, audit_html, print_audit

    match format:
        case "json":
            print(json.dumps(result.to_dict(), indent=2), file=out)
        case "html" | "htm":
            out.write(audit_html(AuditView(result)))
        case _:
            print_audit(AuditView(result), out)
