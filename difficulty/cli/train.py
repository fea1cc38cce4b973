"""`difficulty train`."""

from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from difficulty.cli import options
from difficulty.cli.console import DOCUMENT_FAILED, check_output, say
from difficulty.core.errors import DifficultyError


def train(
    path: Annotated[
        Path, Argument(metavar="INPUT", help="A table, or a folder with one subfolder a level.")
    ],
    output_path: Annotated[Path, Option("--output", "-o", help="The model file to write.")],
    label_column: options.LabelColumn = "label",
    group_column: options.GroupColumn = None,
    levels: options.Levels = "",
    text_column: options.TextColumn = "text",
    id_column: options.IdColumn = None,
    features: options.Features = "all",
    kb: options.Kb = "wordnet",
    spotlight_url: options.SpotlightUrl = None,
    sparql_url: options.SparqlUrl = None,
    keyphrases: options.Keyphrases = "topicrank",
    seed: options.Seed = 0,
    jobs: options.Jobs = -1,
) -> None:
    """Train a model on your own levels, grades or scores, to use with --model."""
    from difficulty.concepts.backends import ConceptSource
    from difficulty.corpora.own import Labelling, read_labelled
    from difficulty.features.catalogue import feature_set
    from difficulty.readers.inputs import Columns
    from difficulty.reports.training_summary import print_training
    from difficulty.training.trainer import train as fit

    if not path.exists():
        raise DifficultyError(f"There is no file or folder {path}.")
    check_output(output_path, [str(path)])
    source = ConceptSource(kb, spotlight_url, sparql_url, keyphrases)
    items = read_labelled(
        path, Labelling(Columns(text_column, id_column), label_column, group_column)
    )
    trained = fit(items, output_path.stem, levels, feature_set(features), source, seed, jobs)
    trained.model.write(output_path)
    print_training(trained.model.scale, trained.documents, trained.groups, trained.scores)
    for name, error in trained.failed.items():
        say(f"Left out {name}: {error}")
    for leak in trained.leaks:
        say(f"Possible leak ({leak.kind}): {leak.message}")
    if not trained.leaks:
        say("The leak audit found nothing.")
    say(f"The model is {output_path}")
    if trained.failed:
        raise typer.Exit(DOCUMENT_FAILED)
