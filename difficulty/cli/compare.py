"""`difficulty compare`."""

import json
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from difficulty.cli import options
from difficulty.cli.console import DOCUMENT_FAILED, ending, output, say
from difficulty.core.document import Document
from difficulty.core.errors import DifficultyError, DocumentError


def compare(
    before: Annotated[
        str, Argument(metavar="BEFORE", help="The original, or - for standard input.")
    ],
    after: Annotated[str, Argument(metavar="AFTER", help="The rewrite, or - for standard input.")],
    format: options.PageFormat = None,
    output_path: options.Output = None,
    model: options.Model = "default",
    known: Annotated[Path | None, Option(help="A list of the terms that the reader knows.")] = None,
    glossary: Annotated[
        Path | None, Option(help="A glossary that comes with the text; its terms are explained.")
    ] = None,
    kb: options.Kb = "wordnet",
    spotlight_url: options.SpotlightUrl = None,
    sparql_url: options.SparqlUrl = None,
) -> None:
    """Say what a rewrite changed: the grade, the concepts dropped, and new unexplained terms."""
    from difficulty.api.compare import compare_documents
    from difficulty.api.scorer import Scorer
    from difficulty.readers.glossaries import read_glossary
    from difficulty.readers.term_lists import read_terms
    from difficulty.reports.comparison_pages import (
        ComparisonView,
        comparison_html,
        print_comparison,
    )

    if before == after == "-":
        raise DifficultyError("Only one of the two versions can come from standard input.")
    documents = _one_document(before), _one_document(after)
    scorer = Scorer.load(model, kb=kb, spotlight_url=spotlight_url, sparql_url=sparql_url)
    terms = read_terms(known) if known else []
    glossed = read_glossary(glossary) if glossary else []
    try:
        result = compare_documents(scorer, *documents, known=terms, glossary=glossed)
    except DocumentError as error:
        say(str(error))
        raise typer.Exit(DOCUMENT_FAILED) from None
    with output(output_path, [before, after, model, str(known), str(glossary)]) as out:
        match format or ending(output_path):
            case "json":
                print(json.dumps(result.to_dict(), indent=2), file=out)
            case "html" | "htm":
                out.write(comparison_html(ComparisonView(result)))
            case _:
                print_comparison(ComparisonView(result), out)


def _one_document(name: str) -> Document:
    from difficulty.readers.inputs import Columns, read_inputs

    documents = read_inputs([name], Columns())
    document = next(documents)
    if next(documents, None):
        raise DifficultyError(f"{name} holds several documents. Compare one with one.")
    return document
