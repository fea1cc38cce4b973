"""What every command shares: messages, the output file, and the exit status."""

import io
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

import typer

from difficulty.core import progress
from difficulty.core.atomic import replacing
from difficulty.core.errors import DifficultyError
from difficulty.core.inert import for_terminal

DOCUMENT_FAILED = 1
WRONG_CALL = 2


def new_app() -> typer.Typer:
    return typer.Typer(
        add_completion=False,
        no_args_is_help=True,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"]},
    )


def say(message: str) -> None:
    print(for_terminal(message), file=sys.stderr)


def launch(app: typer.Typer, name: str) -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    try:
        with progress.shown():
            app(prog_name=name)
    except DifficultyError as error:
        say(f"Error: {error}")
        sys.exit(WRONG_CALL)
    except OSError as error:
        say(f"Error: {error.strerror or error}{f': {error.filename}' if error.filename else ''}.")
        sys.exit(WRONG_CALL)


def ending(path: Path | None) -> str:
    return path.suffix.lower().lstrip(".") if path else ""


def check_output(path: Path, inputs: Sequence[str]) -> None:
    if path.is_dir():
        raise DifficultyError(f"{path} is a folder. Give -o the name of a file.")
    if path.resolve() in (Path(name).resolve() for name in inputs):
        raise DifficultyError(f"{path} is also an input. Give -o another name.")
    folders = (Path(name).resolve() for name in inputs if Path(name).is_dir())
    if (
        path.exists()
        and path.suffix != ".model"
        and any(map(path.resolve().is_relative_to, folders))
    ):
        raise DifficultyError(
            f"{path} is in an input folder, so it is an input. Give -o another place."
        )


@contextmanager
def output(path: Path | None, inputs: Sequence[str] = ()) -> Iterator[TextIO]:
    """Standard output, or a file that replaces an earlier one only once it is whole."""
    if path is None or str(path) == "-":
        yield sys.stdout
        return
    check_output(path, inputs)
    if path.suffix.lower() in (".xlsx", ".docx", ".pdf", ".parquet"):
        raise DifficultyError(
            f"Cannot write {path.suffix} files. Use .csv, which spreadsheets open."
        )
    with replacing(path) as scratch, scratch.open("w", encoding="utf-8", newline="") as file:
        yield file
