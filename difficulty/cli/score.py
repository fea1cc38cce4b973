"""`difficulty score`."""

from collections import deque
from collections.abc import Iterator
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer
from typer import Option

from difficulty.cli import options
from difficulty.cli.console import DOCUMENT_FAILED, ending, output, say
from difficulty.core.document import Document
from difficulty.core.errors import DifficultyError


class ScoreFormat(StrEnum):
    TABLE = "table"
    JSONL = "jsonl"
    CSV = "csv"


def score(
    inputs: options.Inputs,
    format: Annotated[ScoreFormat | None, Option(help="By default, -o's ending, or table.")] = None,
    output_path: options.Output = None,
    model: options.Model = "default",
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
    from difficulty.api.batch import score_documents
    from difficulty.api.scorer import Scorer
    from difficulty.core.progress import track
    from difficulty.readers.inputs import Columns, read_inputs
    from difficulty.reports import score_output

    writers = {"csv": score_output.write_scores_csv, "jsonl": score_output.write_jsonl}
    write = writers.get(format or ending(output_path), score_output.write_table)
    if not format and ending(output_path) in ("json", "tsv", "html"):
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
