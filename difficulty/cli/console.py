"""What every command shares: messages, the output file, and the exit status."""

import io
import os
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
# What a shell reports for a command that SIGINT or SIGPIPE ended.
INTERRUPTED = 130
PIPE_CLOSED = 141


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
        say(f"Error: {cause(error)}")
        sys.exit(WRONG_CALL)


def cause(error: OSError) -> str:
    return f"{error.strerror or error}{f': {error.filename}' if error.filename else ''}."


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


def check_text_output(path: Path, inputs: Sequence[str]) -> None:
    check_output(path, inputs)
    if path.suffix.lower() in (".xlsx", ".docx", ".pdf", ".parquet"):
        raise DifficultyError(
            f"Cannot write {path.suffix} files. Use .csv, which spreadsheets open."
        )


@contextmanager
def output(path: Path | None, inputs: Sequence[str] = ()) -> Iterator[TextIO]:
    """Standard output, or a file that replaces an earlier one only once it is whole."""
    try:
        if path is None or str(path) == "-":
            try:
                yield sys.stdout
            finally:
                _flush_standard_output()
            return
        check_text_output(path, inputs)
        with replacing(path) as scratch, scratch.open("w", encoding="utf-8", newline="") as file:
            yield file
    except BrokenPipeError:
        raise typer.Exit(PIPE_CLOSED) from None


def _flush_standard_output() -> None:
    try:
        sys.stdout.flush()
    except OSError:
        # Python would try again as it exits, and complain.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        raise
