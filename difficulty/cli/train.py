"""`difficulty train`."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated, cast

import typer
from typer import Argument, Option

from difficulty.cli import options
from difficulty.cli.console import DOCUMENT_FAILED, check_output, say
from difficulty.cli.method_options import Epochs, VectorsFile, refuse_options
from difficulty.core.errors import DifficultyError
from difficulty.models.network_settings import Kind


class Method(StrEnum):
    FEATURES = "features"
    RNN = "rnn"
    HAN = "han"
    MHA = "mha"
    BCA = "bca"


def train(
    context: typer.Context,
    path: Annotated[
        Path, Argument(metavar="INPUT", help="A table, or a folder with one subfolder a level.")
    ],
    output_path: Annotated[Path, Option("--output", "-o", help="The model file to write.")],
    label_column: options.LabelColumn = "label",
    group_column: options.GroupColumn = None,
    levels: options.Levels = "",
    text_column: options.TextColumn = "text",
    id_column: options.IdColumn = None,
    method: Annotated[
        Method,
        Option(help="A model of features, or an attention network, which needs the neural extra."),
    ] = Method.FEATURES,
    vectors: VectorsFile = None,
    epochs: Epochs = None,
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

    if method == Method.FEATURES:
        refuse_options(context, "vectors epochs", "goes with a network, such as --method bca")
    else:
        of_features = "features kb spotlight_url sparql_url keyphrases"
        refuse_options(context, of_features, "goes with --method features, not with a network")
    if not path.exists():
        raise DifficultyError(f"There is no file or folder {path}.")
    check_output(output_path, [str(name) for name in (path, vectors) if name])
    items = read_labelled(
        path, Labelling(Columns(text_column, id_column), label_column, group_column)
    )
    if method == Method.FEATURES:
        from difficulty.training.trainer import train as fit

        source = ConceptSource(kb, spotlight_url, sparql_url, keyphrases)
        trained = fit(items, output_path.stem, levels, feature_set(features), source, seed, jobs)
    else:
        from difficulty.training.network_trainer import Request, train_on_texts

        request = Request(cast(Kind, method.value), vectors, epochs, seed)
        trained = train_on_texts(items, output_path.stem, levels, request, jobs)
    trained.model.write(output_path)
    print_training(
        trained.model.scale, trained.documents, trained.groups, trained.protocol, trained.scores
    )
    for name, error in trained.failed.items():
        say(f"Left out {name}: {error}")
    for leak in trained.leaks:
        say(f"Possible leak ({leak.kind}): {leak.message}")
    if not trained.leaks:
        say("The leak audit found nothing.")
    say(f"The model is {output_path}")
    if trained.failed:
        raise typer.Exit(DOCUMENT_FAILED)
