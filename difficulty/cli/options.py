"""Options that mean the same in every command."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

from typer import Argument, BadParameter, Option


def _checked_jobs(jobs: int) -> int:
    if jobs < 1 and jobs != -1:
        raise BadParameter("give 1 or more, or -1 for every core.")
    return jobs


class _PageFormat(StrEnum):
    TEXT = "text"
    JSON = "json"
    HTML = "html"


PageFormat = Annotated[_PageFormat | None, Option(help="By default, -o's ending, or text.")]
Model = Annotated[
    str,
    Option(
        metavar="FILE",
        help="accurate (slower; needs the encoder extra), a model file, or a run's folder.",
    ),
]
Inputs = Annotated[
    list[str],
    Argument(metavar="INPUT...", help="Documents, tables, folders, or - for standard input."),
]
Output = Annotated[Path | None, Option("--output", "-o", help="Write to this file.")]
TextColumn = Annotated[str, Option(help="The column of a table that holds the texts.")]
IdColumn = Annotated[
    str | None, Option(help="The column that names each row; by default `id`, if there is one.")
]
LabelColumn = Annotated[str, Option(help="The column that holds each text's level.")]
GroupColumn = Annotated[
    str | None,
    Option(
        help="The column that ties versions of one text together; by default `group`, if there."
    ),
]
Levels = Annotated[
    str, Option(metavar="EASY,...,HARD", help="The levels in order. For numbers, higher is harder.")
]
Features = Annotated[str, Option(help="The feature set: thesis (its 20), or all.")]
Kb = Annotated[str, Option(help="The knowledge base: wordnet, dbpedia, or a snapshot's path.")]
SpotlightUrl = Annotated[
    str | None,
    Option(
        metavar="URL",
        help="Spotlight for --kb dbpedia, such as http://localhost:2222/rest; by default "
        "DIFFICULTY_SPOTLIGHT_URL, else the public service, which is sent your texts.",
    ),
]
SparqlUrl = Annotated[
    str | None,
    Option(
        metavar="URL",
        help="SPARQL for --kb dbpedia; by default DIFFICULTY_SPARQL_URL, else the public one.",
    ),
]
Keyphrases = Annotated[str, Option(help="topicrank, or pke if you have installed it.")]
Seed = Annotated[int, Option(min=0, max=2**31, metavar="N", help="Fixes every random choice.")]
Jobs = Annotated[int, Option(help="Processes to use; -1 for every core.", callback=_checked_jobs)]
Scheduler = Annotated[
    str | None,
    Option(
        metavar="ADDRESS",
        help="Analyse the texts on this Dask cluster, such as tcp://HOST:8786.",
    ),
]
Resume = Annotated[
    bool, Option("--resume", help="Go on from where a job with the same -o was stopped.")
]
