"""The `difficulty` command. Each command imports what it needs when it runs, to start fast."""

from typing import Annotated

import typer

from difficulty.cli import audit, compare, explain, features, kb, score, serve, train
from difficulty.cli.console import launch, new_app
from difficulty.core.version import __version__

app = new_app()
for command in (
    score.score,
    explain.explain,
    compare.compare,
    audit.audit,
    serve.serve,
    train.train,
    features.features,
):
    app.command()(command)
app.add_typer(kb.app, name="kb")


def _print_version(asked: bool) -> None:
    if asked:
        print(f"difficulty {__version__}")
        raise typer.Exit


@app.callback()
def _overview(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Print the version.")
    ] = False,
) -> None:
    """How hard an English text is, and why. For experiments, see `python -m difficulty.run`."""


def main() -> None:
    launch(app, "difficulty")
