"""`difficulty explain`."""

import json
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from difficulty.cli import options
from difficulty.cli.console import DOCUMENT_FAILED, ending, output, say
from difficulty.core.errors import DifficultyError, DocumentError


def explain(
    file: Annotated[str, Argument(metavar="FILE", help="One document, or - for standard input.")],
    format: options.PageFormat = None,
    output_path: options.Output = None,
    model: options.Model = "default",
    known: Annotated[
        Path | None, Option(help="A list of the terms that the reader knows, one to a line.")
    ] = None,
    target_grade: Annotated[
        float | None,
        Option(min=0, max=20, metavar="N", help="Mark what is too hard for this grade."),
    ] = None,
    text_column: options.TextColumn = "text",
    kb: options.Kb = "wordnet",
    spotlight_url: options.SpotlightUrl = None,
    sparql_url: options.SparqlUrl = None,
) -> None:
    """Say why a document is hard: reasons, hard sentences and words, and concepts to teach."""
    from difficulty.api.scorer import Scorer
    from difficulty.readers.inputs import Columns, read_inputs
    from difficulty.readers.term_lists import read_terms
    from difficulty.reports.explanation_pages import explanation_html, print_explanation
    from difficulty.reports.explanation_view import View

    documents = read_inputs([file], Columns(text_column))
    document = next(documents)
    if next(documents, None):
        raise DifficultyError(f"{file} holds several documents. Explain one, or use `score`.")
    scorer = Scorer.load(model, kb=kb, spotlight_url=spotlight_url, sparql_url=sparql_url)
    terms = read_terms(known) if known else []
    try:
        if document.error:
            raise DocumentError(document.error)
        result = scorer.explain(document.text, known=terms, target_grade=target_grade)
    except DocumentError as error:
        say(f"{document.id}: {error}")
        raise typer.Exit(DOCUMENT_FAILED) from None
    view = View(replace(result, id=document.id))
    with output(output_path, [file, model, str(known)]) as out:
        match format or ending(output_path):
            case "json":
                print(json.dumps(view.explanation.to_dict(), indent=2), file=out)
            case "html" | "htm":
                out.write(explanation_html(view))
            case _:
                print_explanation(view, out)
