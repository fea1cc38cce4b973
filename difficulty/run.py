"""`python -m difficulty.run CORPUS`: the thesis's experiment."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from difficulty.cli import options
from difficulty.cli.console import DOCUMENT_FAILED, launch, new_app, say
from difficulty.core.errors import DifficultyError

app = new_app()


class GcnMode(StrEnum):
    SHIPPED = "shipped"
    TRANSDUCTIVE = "transductive"


@app.command(no_args_is_help=True)
def run(
    corpus: Annotated[str, Argument(help="newsela, onestop, or sample (model-written).")],
    out: Annotated[Path | None, Option(help="The run's folder; by default runs/CORPUS.")] = None,
    data: Annotated[
        Path | None, Option(help="Newsela's folder; by default datasets/newsela.")
    ] = None,
    kb: options.Kb = "wordnet",
    features: options.Features = "thesis",
    gcn: Annotated[
        GcnMode, Option(help="transductive trains the thesis's GCN with the corpus in its graph.")
    ] = GcnMode.SHIPPED,
    gcn_passages: Annotated[
        Path | None, Option(help="A table of `text` and `level` (A1 to C2) to train that GCN on.")
    ] = None,
    seed: Annotated[
        int, Option(min=0, max=2**31, metavar="N", help="Fixes every random choice.")
    ] = 0,
    jobs: options.Jobs = -1,
) -> None:
    """Train and test the stacked ensemble of Erdal (2022) and its baselines on a corpus."""
    from difficulty.concepts.backends import ConceptSource
    from difficulty.corpora.registry import load_corpus
    from difficulty.experiments.settings import Settings
    from difficulty.experiments.thesis import run_thesis
    from difficulty.reports.run_summary import print_summary

    if gcn_passages and gcn != GcnMode.TRANSDUCTIVE:
        raise DifficultyError("--gcn-passages goes with --gcn transductive.")
    settings = Settings(
        features, ConceptSource(kb), gcn == GcnMode.TRANSDUCTIVE, gcn_passages, seed, jobs
    )
    loaded = load_corpus(corpus, data)
    folder = out or Path("runs", loaded.name)
    metrics = run_thesis(loaded, settings, folder)
    print_summary(metrics)
    for name, error in metrics["failed"].items():
        say(f"Left out {name}: {error}")
    say(f"The run is in {folder}")
    if metrics["failed"]:
        raise typer.Exit(DOCUMENT_FAILED)


if __name__ == "__main__":
    launch(app, "python -m difficulty.run")
