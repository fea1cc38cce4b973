"""The INPUT of a command: files, tables, folders of them, or standard input."""

import sys
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain
from pathlib import Path

from difficulty.core.document import Document
from difficulty.core.errors import DifficultyError, DocumentError
from difficulty.readers import formats, limits, tables
from difficulty.readers.plain import read_bytes
from difficulty.readers.text_file import Position

_SUFFIXES = (*formats.SUFFIXES, *tables.SUFFIXES)


@dataclass(frozen=True)
class Columns:
    """Where a table keeps its texts. With no `id` named, a column called `id` is used if there."""

    text: str = "text"
    id: str | None = None


class Inputs:
    """The documents in order. A missing input is an error at once; a bad file is a failed one.

    In `paths`, None is standard input.
    """

    def __init__(self, inputs: Sequence[str], columns: Columns) -> None:
        self.paths = paths = [path for name in inputs for path in _expand(name)]
        self._files_read = self._documents_read = 0
        self._position = Position()
        if len(paths) == 1 and paths[0] and _is_table(paths[0]):
            self._documents = _streamed(paths[0], columns, self._position)
        else:
            self._documents = self._of_each_file(columns)

    def __iter__(self) -> Iterator[Document]:
        for document in self._documents:
            self._documents_read += 1
            yield document

    def estimate(self) -> int | None:
        """How many documents there are in all, if the rest is like what has been read."""
        share = (self._files_read + self._position.share) / len(self.paths)
        return round(self._documents_read / share) if share else None

    def _of_each_file(self, columns: Columns) -> Iterator[Document]:
        for number, path in enumerate(self.paths):
            self._files_read, self._position.share = number, 1
            yield from _one_of_many(path, columns, self._position)


def read_inputs(inputs: Sequence[str], columns: Columns) -> Iterator[Document]:
    return iter(Inputs(inputs, columns))


def files_in(folder: Path, suffixes: Sequence[str] = formats.SUFFIXES) -> list[Path]:
    """The files below a folder, 2 before 10, less the hidden ones and Office's lock files."""
    from natsort import natsorted, ns

    paths = sorted(
        path
        for path in folder.rglob("*")
        if path.suffix.lower() in suffixes
        and not path.is_dir()
        and not any(
            part.startswith((".", "~$", "__MACOSX")) for part in path.relative_to(folder).parts
        )
    )
    return natsorted(paths, alg=ns.PATH | ns.IGNORECASE)


def file_document(path: Path, name: str) -> Document:
    try:
        return formats.bytes_document(read_bytes(path), name, path.suffix)
    except DocumentError as error:
        return Document(name, error=str(error))


def table_documents(table: tables.Table, columns: Columns) -> list[Document]:
    """A document a row. Without an id, a row is named by its place among the rows, from 1."""
    return list(_started(_rows(table, table.records, columns), table.path))


def _streamed(path: Path, columns: Columns, position: Position) -> Iterator[Document]:
    return _started(_rows(*tables.stream_table(path, columns.text, position), columns), path)


def _started(documents: Iterator[Document], path: Path) -> Iterator[Document]:
    """Take the first row now, so that a wrong column is an error before any output."""
    first = next(documents, None)
    if first is None:
        raise DifficultyError(f"{path} has a header and no rows.")
    return chain([first], documents)


def _rows(
    table: tables.Header, records: Iterable[tables.Record], columns: Columns
) -> Iterator[Document]:
    text = table.place(columns.text)
    key = table.place(columns.id) if columns.id else table.find("id")
    others = [(at, name) for at, name in enumerate(table.header) if name and at not in (text, key)]
    place = 0
    try:
        for place, record in enumerate(records, 1):
            name = ("" if key is None else record.cells[key].strip()) or str(place)
            cells = tuple((heading, record.cells[at]) for at, heading in others)
            yield _within_limit(Document(name, record.cells[text], record.problem, cells=cells))
    except DocumentError as error:
        empty = tuple((heading, "") for _, heading in others)
        yield Document(str(place + 1), error=f"{error} The rest was not read.", cells=empty)


def _within_limit(document: Document) -> Document:
    try:
        limits.check(len(document.text), limits.CHARACTERS, "characters")
    except DocumentError as error:
        return replace(document, text="", error=str(error))
    return document


def _expand(name: str) -> Sequence[Path | None]:
    if name == "-":
        return [None]
    path = Path(name)
    if not path.exists():
        raise DifficultyError(f"There is no file or folder {name}.")
    found = files_in(path, _SUFFIXES) if path.is_dir() else [path]
    if not found:
        raise DifficultyError(f"{name} holds no file that ends in {', '.join(_SUFFIXES)}.")
    return found


def _is_table(path: Path) -> bool:
    return path.suffix.lower() in tables.SUFFIXES


def _one_of_many(path: Path | None, columns: Columns, position: Position) -> Iterable[Document]:
    if path is None:
        return [formats.bytes_document(sys.stdin.buffer.read(limits.FILE_BYTES + 1), "-")]
    name = path.as_posix()
    if not _is_table(path):
        return [file_document(path, name)]
    try:
        return (replace(row, id=f"{name}:{row.id}") for row in _streamed(path, columns, position))
    except DifficultyError as error:
        return [Document(name, error=str(error))]
