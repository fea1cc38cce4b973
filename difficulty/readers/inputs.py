"""The INPUT of a command: files, tables, folders of them, or standard input."""

import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from difficulty.core.document import Document
from difficulty.core.errors import DifficultyError, DocumentError
from difficulty.readers import tables
from difficulty.readers.plain import decode, read_text

_TEXT_SUFFIXES = (".txt", ".text", ".md")
_SUFFIXES = (*_TEXT_SUFFIXES, *tables.SUFFIXES)


@dataclass(frozen=True)
class Columns:
    """Where a table keeps its texts. With no `id` named, a column called `id` is used if there."""

    text: str = "text"
    id: str | None = None


def read_inputs(inputs: Sequence[str], columns: Columns) -> Iterator[Document]:
    """The documents in order. A missing input is an error at once; a bad file is a failed one."""
    paths = [path for name in inputs for path in _expand(name)]
    if len(paths) == 1 and paths[0] and _is_table(paths[0]):
        return iter(table_documents(tables.read_table(paths[0], columns.text), columns))
    return (document for path in paths for document in _one_of_many(path, columns))


def files_in(folder: Path, suffixes: Sequence[str] = _TEXT_SUFFIXES) -> list[Path]:
    """The files below a folder, by name, less the hidden ones and Office's lock files."""
    return sorted(
        path
        for path in folder.rglob("*")
        if path.suffix.lower() in suffixes
        and not path.is_dir()
        and not any(
            part.startswith((".", "~$", "__MACOSX")) for part in path.relative_to(folder).parts
        )
    )


def file_document(path: Path, name: str) -> Document:
    try:
        return Document(name, read_text(path))
    except DocumentError as error:
        return Document(name, error=str(error))


def table_documents(table: tables.Table, columns: Columns) -> list[Document]:
    """A document a row. Without an id, a row is named by its place among the rows, from 1."""
    texts = table.column(columns.text)
    if not texts:
        raise DifficultyError(f"{table.path} has a header and no rows.")
    has_ids = columns.id or table.find("id") is not None
    ids = table.column(columns.id or "id") if has_ids else [""] * len(texts)
    return [
        Document(name.strip() or str(place), text, record.problem)
        for place, (name, text, record) in enumerate(zip(ids, texts, table.records, strict=True), 1)
    ]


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


def _one_of_many(path: Path | None, columns: Columns) -> list[Document]:
    name = path.as_posix() if path else "-"
    try:
        if path is None:
            return [Document(name, decode(sys.stdin.buffer.read()))]
        if not _is_table(path):
            return [file_document(path, name)]
        documents = table_documents(tables.read_table(path, columns.text), columns)
        return [replace(document, id=f"{name}:{document.id}") for document in documents]
    except DifficultyError as error:
        return [Document(name, error=str(error))]
