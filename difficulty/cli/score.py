"""`difficulty score`."""

from enum import StrEnum
from functools import partial
from pathlib import Path
from typing import Annotated

from typer import Option

from difficulty.cli import options
from difficulty.cli.console import ending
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
    scheduler: options.Scheduler = None,
    resume: options.Resume = False,
) -> None:
    """Say how hard each document is: its US grade, CEFR level, and language against knowledge."""
    from difficulty.api.batch import score_documents
    from difficulty.api.scorer import Scorer
    from difficulty.cli.streaming import Job, run_job
    from difficulty.concepts.pinning import absolute_kb, pin
    from difficulty.readers.inputs import Columns, Inputs
    from difficulty.reports.score_output import FORMATS

    chosen = _chosen_format(format, output_path)
    if keep_columns and (
        chosen == ScoreFormat.TABLE or len(inputs) > 1 or Path(inputs[0]).is_dir()
    ):
        raise DifficultyError("--keep-columns needs one table as input, and --format csv or jsonl.")
    kb = absolute_kb(kb) if scheduler else kb
    scorer = Scorer.load(model, kb=kb, spotlight_url=spotlight_url, sparql_url=sparql_url)
    job = Job(
        title="Scoring",
        inputs=Inputs(inputs, Columns(text_column, id_column)),
        keep_columns=keep_columns,
        compute=partial(score_documents, scorer, jobs=jobs, scheduler=scheduler),
        render=FORMATS[chosen],
        settings={
            "the command": "score",
            "the model": f"{scorer.model.name} {scorer.model.version}",
            "the knowledge base": pin(scorer._source),
            "--format": chosen,
            "--text-column": text_column,
            "--id-column": id_column,
            "--keep-columns": "given" if keep_columns else None,
        },
    )
    run_job(job, output_path, [*inputs, model], resume)


def _chosen_format(given: ScoreFormat | None, output_path: Path | None) -> ScoreFormat:
    suffix = ending(output_path)
    if not given and suffix in ("json", "tsv", "html"):
        raise DifficultyError("Scores are written as .csv, .jsonl or .txt. Give -o one of those.")
    return given or (ScoreFormat(suffix) if suffix in ("csv", "jsonl") else ScoreFormat.TABLE)
