"""Options of `train` and `run` that only some methods or corpora take."""

from pathlib import Path
from typing import Annotated

from typer import Context, Option

from difficulty.core.errors import DifficultyError

VectorsFile = Annotated[
    Path | None,
    Option(
        metavar="GLOVE_FILE",
        exists=True,
        dir_okay=False,
        help="Word vectors for a network; by default MiniLM's token table, from Hugging Face.",
    ),
]
Epochs = Annotated[
    int | None,
    Option(min=1, metavar="N", help="The most epochs in a stage of a network's training."),
]


def refuse_options(context: Context, parameters: str, reason: str) -> None:
    """Stop if the user typed any of these, which would have no effect."""
    for name in parameters.split():
        source = context.get_parameter_source(name)
        if source and source.name == "COMMANDLINE":
            raise DifficultyError(f"--{name.replace('_', '-')} {reason}.")
