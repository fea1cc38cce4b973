"""`python -m difficulty.run CORPUS`: the thesis's experiment, or the one on short science texts."""

from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Argument, Option

from difficulty.cli import options
from difficulty.cli.console import DOCUMENT_FAILED, launch, new_app, say
from difficulty.cli.method_options import Epochs, VectorsFile, refuse_options
from difficulty.core.errors import DifficultyError

if TYPE_CHECKING:
    from difficulty.experiments.settings import Settings

app = new_app()
_NOT_FOR_SCIENCE = (
    "data kb spotlight_url sparql_url keyphrases features extra_features text_column id_column "
    "label_column group_column levels gcn gcn_passages"
)


class GcnMode(StrEnum):
    SHIPPED = "shipped"
    TRANSDUCTIVE = "transductive"


@app.command(no_args_is_help=True)
def run(
    context: typer.Context,
    corpus: Annotated[
        str,
        Argument(
            help="newsela, onestop, bio, sample (model-written), science, or the path of your own "
            "table, or of a folder with one subfolder a level."
        ),
    ],
    out: Annotated[Path | None, Option(help="The run's folder; by default runs/CORPUS.")] = None,
    data: Annotated[
        Path | None, Option(help="Newsela's folder; by default datasets/newsela.")
    ] = None,
    kb: options.Kb = "wordnet",
    spotlight_url: options.SpotlightUrl = None,
    sparql_url: options.SparqlUrl = None,
    keyphrases: options.Keyphrases = "topicrank",
    features: options.Features = "thesis",
    extra_features: Annotated[
        Path | None, Option(help="A table of your own features, joined on `id`, to test each.")
    ] = None,
    text_column: options.TextColumn = "text",
    id_column: options.IdColumn = None,
    label_column: options.LabelColumn = "label",
    group_column: options.GroupColumn = None,
    levels: options.Levels = "",
    gcn: Annotated[
        GcnMode, Option(help="transductive trains the thesis's GCN with the corpus in its graph.")
    ] = GcnMode.SHIPPED,
    gcn_passages: Annotated[
        Path | None, Option(help="A table of `text` and `level` (A1 to C2) to train that GCN on.")
    ] = None,
    networks: Annotated[
        str,
        Option(metavar="NAME,...", help="For science: some of RNN, RNN-600, HAN, BCA and MHA."),
    ] = "",
    epochs: Epochs = None,
    vectors: VectorsFile = None,
    seed: options.Seed = 0,
    jobs: options.Jobs = -1,
    scheduler: options.Scheduler = None,
) -> None:
    """Train and test the stacked ensemble of Erdal (2022) and its baselines on a corpus.

    On science, train and test the attention networks of Nadeem and Ostendorf (2018).
    """
    from difficulty.concepts.backends import ConceptSource
    from difficulty.corpora.own import Labelling
    from difficulty.corpora.registry import load_corpus
    from difficulty.experiments.settings import Settings
    from difficulty.experiments.thesis import run_thesis
    from difficulty.readers.inputs import Columns
    from difficulty.reports.run_summary import print_summary

    if corpus == "science":
        refuse_options(context, _NOT_FOR_SCIENCE, "does not apply to the science corpus")
    else:
        refuse_options(context, "networks epochs vectors", "goes with the science corpus only")
    if gcn_passages and gcn != GcnMode.TRANSDUCTIVE:
        raise DifficultyError("--gcn-passages goes with --gcn transductive.")
    settings = Settings(
        features,
        ConceptSource(kb, spotlight_url, sparql_url, keyphrases),
        gcn == GcnMode.TRANSDUCTIVE,
        gcn_passages,
        extra_features,
        seed,
        jobs,
        scheduler,
    )
    if corpus == "science":
        _run_science(networks, epochs, vectors, settings, out or Path("runs", corpus))
        return
    labelling = Labelling(Columns(text_column, id_column), label_column, group_column, levels)
    loaded = load_corpus(corpus, data, labelling)
    folder = out or Path("runs", loaded.name)
    metrics = run_thesis(loaded, settings, folder)
    print_summary(metrics)
    for name, error in metrics["failed"].items():
        say(f"Left out {name}: {error}")
    if metrics["uninformative"]:
        say(f"Undefined or constant for every document: {', '.join(metrics['uninformative'])}")
    for leak in metrics["leaks"]:
        say(f"Possible leak ({leak['kind']}): {leak['message']}")
    say(f"The report is {folder / 'report.html'}")
    if metrics["failed"]:
        raise typer.Exit(DOCUMENT_FAILED)


def _run_science(
    networks: str, epochs: int | None, vectors: Path | None, settings: "Settings", folder: Path
) -> None:
    from difficulty.experiments.science import run_science
    from difficulty.experiments.science_networks import Plan
    from difficulty.models.word_vectors import Vectors
    from difficulty.reports.science_tables import print_science

    print_science(run_science(Plan(networks, epochs, Vectors(vectors)), settings, folder))
    say(f"The report is {folder / 'report.html'}")


if __name__ == "__main__":
    launch(app, "python -m difficulty.run")
