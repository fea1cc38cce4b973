"""What `score` and `features` share: a row out for each document, and going on after a stop."""

import sys
import zlib
from collections import deque
from collections.abc import Callable, Generator, Iterator
from contextlib import closing, nullcontext
from dataclasses import dataclass
from os import fsencode
from pathlib import Path
from typing import Generic, Protocol, TypeVar

import typer

from difficulty.cli.console import (
    DOCUMENT_FAILED,
    INTERRUPTED,
    cause,
    check_text_output,
    output,
    say,
)
from difficulty.core.document import Document
from difficulty.core.errors import DifficultyError
from difficulty.core.progress import meter
from difficulty.core.resumable import ResumableOutput, Settings, claim
from difficulty.readers.inputs import Inputs


class Result(Protocol):
    @property
    def error(self) -> str | None: ...


R = TypeVar("R", bound=Result)


@dataclass(frozen=True, kw_only=True)
class Job(Generic[R]):
    """`render` takes a result, its row's kept cells, and whether it is the first.

    `settings` names all that the output depends on, but for the inputs and this release.
    """

    title: str
    inputs: Inputs
    compute: Callable[[Iterator[Document]], Generator[R, None, None]]
    render: Callable[[R, tuple[tuple[str, str], ...], bool], str]
    settings: Settings
    keep_columns: bool = False

    def documents(self) -> Iterator[Document]:
        for d in self.inputs:
            yield Document(d.id, d.text, d.error, cells=d.cells if self.keep_columns else ())


def run_job(job: Job[R], path: Path | None, protected: list[str], resume: bool) -> None:
    """Write to `path`, which may not be one of `protected`, and exit with the job's status."""
    if path and str(path) != "-" and not (path.is_char_device() or path.is_fifo()):
        check_text_output(path, protected)
        failed = _to_file(job, path, resume)
    elif resume:
        raise DifficultyError("--resume needs -o and the file that the stopped job was given.")
    else:
        failed = _to_stream(job, path, protected)
    if failed:
        raise typer.Exit(DOCUMENT_FAILED)


def _to_stream(job: Job[R], path: Path | None, protected: list[str]) -> int:
    try:
        with output(path, protected) as file:
            # A bar would garble rows that are printed to the same terminal.
            quiet = file.isatty() or not sys.stderr.isatty()
            return _write_rows(job, job.documents(), lambda _, text, __: file.write(text), 0, quiet)
    except KeyboardInterrupt:
        say("Stopped. With -o FILE, a job that is stopped can go on with --resume.")
        raise typer.Exit(INTERRUPTED) from None


def _to_file(job: Job[R], path: Path, resume: bool) -> int:
    settings, documents = _all_settings(job), job.documents()
    with claim(path) as file:
        if resume:
            file.resume(settings, documents)
            say(_resumed(file))
        else:
            file.start(settings)
        try:
            _write_rows(job, documents, file.add, file.done.rows)
            file.finish()
        except KeyboardInterrupt:
            say(f"Stopped. {_way_on(file)}")
            raise typer.Exit(INTERRUPTED) from None
        except OSError as error:
            raise DifficultyError(f"Cannot write {path}: {cause(error)} {_way_on(file)}") from error
        except DifficultyError as error:
            raise DifficultyError(f"{error}\n{_way_on(file)}") from error
        return file.done.failed


def _write_rows(
    job: Job[R],
    documents: Iterator[Document],
    write: Callable[[Document, str, bool], object],
    done: int,
    quiet: bool = False,
) -> int:
    """Return how many failed."""
    waiting: deque[Document] = deque()
    failed = 0

    def noted() -> Iterator[Document]:
        for document in documents:
            waiting.append(document)
            yield document

    progress = nullcontext(None) if quiet else meter(job.title, job.inputs.estimate)
    with progress as reached, closing(job.compute(noted())) as results:
        for number, result in enumerate(results, done):
            document = waiting.popleft()
            if result.error:
                say(f"{document.id}: {result.error}")
                failed += 1
            write(document, job.render(result, document.cells, number == 0), bool(result.error))
            if reached:
                reached(number + 1)
    return failed


def _all_settings(job: Job[R]) -> Settings:
    from difficulty.core.release import release

    versions = {f"the version of {name}": version for name, version in release().items()}
    return {**job.settings, "the input": _described(job.inputs.paths), **versions}


def _described(paths: list[Path | None]) -> str:
    """Names and sizes. Dates are left out, so that a job can be moved to another machine."""
    size = crc = 0
    for path in paths:
        own = path.stat().st_size if path and path.is_file() else 0
        size, crc = size + own, zlib.crc32(fsencode(f"{path and path.name} {own}/"), crc)
    if len(paths) > 1:
        return f"{len(paths):,} files of {size:,} bytes (list {crc:08x})"
    return f"{paths[0].name} of {size:,} bytes" if paths[0] else "standard input"


def _resumed(file: ResumableOutput) -> str:
    if not file.done.rows:
        return "There is no stopped job to resume, so this one starts at the first row."
    failed = f", of which {file.done.failed:,} failed" if file.done.failed else ""
    return f"Going on after {file.done.rows:,} rows{failed}."


def _way_on(file: ResumableOutput) -> str:
    earlier = f" The earlier {file.path.name} is unchanged." if file.path.exists() else ""
    if not (rows := file.stop()):
        return f"No row was saved.{earlier}"
    return (
        f"{rows:,} rows are saved in {file.part}.{earlier} "
        "To go on, run the same command with --resume."
    )
