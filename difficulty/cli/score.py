"""`difficulty score` and `difficulty explain`."""

import json
from collections import deque
from collections.abc import Iterator
from dataclasses import replace
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from difficulty.cli import options
from difficulty.cli.console import DOCUMENT_FAILED, output, say
from difficulty.core.document import Document
from difficulty.core.errors import DifficultyError, DocumentError

Model = Annotated[
    str,
    Option(metavar="FILE", help="A model file or a run's folder, in place of the shipped model."),
]


class ScoreFormat(StrEnum):
    TABLE = "table"
    JSONL = "jsonl"
    CSV = "csv"


class PageFormat(StrEnum):
    TEXT = "text"
    JSON = "json"
    HTML = "html"


def _ending(path: Path | None) -> str:
    return path.suffix.lower().lstrip(".") if path else ""


def score(
    inputs: options.Inputs,
    format: Annotated[ScoreFormat | None, Option(help="By default, -o's ending, or table.")] = None,
    output_path: options.Output = None,
    model: Model = "default",
    text_column: options.TextColumn = "text",
    id_column: options.IdColumn = None,
    keep_columns: Annotated[
        bool,
        Option("--keep-columns", help="Copy one table's other columns into CSV or JSON Lines."),
    ] = False,
    kb: options.Kb = "wordnet",
    spotlight_url: options.SpotlightUrl = None,
    sparql_url: options.SparqlUrl = None,
    jobs: options.Jobs = -1,
) -> None:
    """Say how hard each document is: its US grade, CEFR level, and language against knowledge."""
    from difficulty.api.scorer import Scorer, score_documents
    from difficulty.core.progress import track
    from difficulty.readers.inputs import Columns, read_inputs
    from difficulty.reports import score_output

    writers = {"csv": score_output.write_scores_csv, "jsonl": score_output.write_jsonl}
    write = writers.get(format or _ending(output_path), score_output.write_table)
    if not format and _ending(output_path) in ("json", "tsv", "html"):
        raise DifficultyError("Scores are written as .csv, .jsonl or .txt. Give -o one of those.")
    if keep_columns and (
        write is score_output.write_table or len(inputs) > 1 or Path(inputs[0]).is_dir()
    ):
        raise DifficultyError("--keep-columns needs one table as input, and --format csv or jsonl.")
    scorer = Scorer.load(model, kb=kb, spotlight_url=spotlight_url, sparql_url=sparql_url)
    documents = read_inputs(inputs, Columns(text_column, id_column))
    waiting: deque[score_output.Cells] = deque()
    failures = 0

    def remembered() -> Iterator[Document]:
        for document in documents:
            waiting.append(document.cells if keep_columns else ())
            yield Document(document.id, document.text, document.error)

    def results() -> score_output.Scored:
        nonlocal failures
        scores = score_documents(scorer, remembered(), jobs)
        for result in track(scores, "Scoring") if output_path else scores:
            if result.error:
                say(f"{result.id}: {result.error}")
                failures += 1
            yield result, waiting.popleft()

    with output(output_path, [*inputs, model]) as file:
        write(file, results())
    if failures:
        raise typer.Exit(DOCUMENT_FAILED)


def explain(
    file: Annotated[str, Argument(metavar="FILE", help="One document, or - for standard input.")],
    format: Annotated[PageFormat | None, Option(help="By default, -o's ending, or text.")] = None,
    output_path: options.Output = None,
    model: Model = "default",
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
        match format or _ending(output_path):
            case "json":
                print(json.dumps(view.explanation.to_dict(), indent=2), file=out)
            case "html" | "htm":
                out.write(explanation_html(view))
            case _:
                print_explanation(view, out)
