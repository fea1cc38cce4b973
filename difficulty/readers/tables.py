"""Tables as people save them, read as text cells under a header that is found, not assumed."""

import csv
import io
import json
import warnings
import zipfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from difficulty.core.errors import DifficultyError, DocumentError
from difficulty.readers.plain import read_bytes, read_text

SUFFIXES = (".csv", ".tsv", ".jsonl", ".xlsx")
_HEADER_WITHIN = 20

Line = tuple[int, list[str]]  # the row's number in the file, and its cells


def folded(name: str) -> str:
    """A header or a label, less the differences that people do not mean."""
    return " ".join(name.replace("_", " ").replace("\ufeff", "").split()).casefold()


@dataclass(frozen=True)
class Record:
    """A row that holds something. One that does not fit the header has a `problem`."""

    line: int
    cells: list[str]
    problem: str | None = None


@dataclass(frozen=True)
class Table:
    path: Path
    header: list[str]
    records: list[Record]

    def find(self, name: str) -> int | None:
        places = [place for place, cell in enumerate(self.header) if folded(cell) == folded(name)]
        if len(places) > 1:
            raise DifficultyError(
                f"{self.path} has {len(places)} columns named {name!r}. Keep one."
            )
        return places[0] if places else None

    def column(self, name: str) -> list[str]:
        place = self.find(name)
        if place is None:
            raise _no_column(self.path, name, self.header)
        return [record.cells[place] for record in self.records]


def read_table(path: Path, key: str) -> Table:
    """Read a table. Its header is the first row that has a column named `key`."""
    try:
        if path.suffix.lower() == ".jsonl":
            return _json_lines(path)
        is_workbook = path.suffix.lower() == ".xlsx"
        return _under_header(path, _sheets(path) if is_workbook else _dialects(path), key)
    except DocumentError as error:
        raise DifficultyError(f"{path}: {error}") from error


def _under_header(path: Path, readings: Iterator[Iterator[Line]], key: str) -> Table:
    widest: list[str] = []
    for reading in readings:
        lines = ((number, cells) for number, cells in reading if any(map(str.strip, cells)))
        for seen, (_, cells) in enumerate(islice(lines, _HEADER_WITHIN)):
            if folded(key) in map(folded, cells):
                header = [cell.strip() for cell in cells]
                records = [_record(number, row, header) for number, row in lines if row != cells]
                return Table(path, header, records)
            if seen < 3 and len(cells) > len(widest) and all(len(cell) < 40 for cell in cells):
                widest = cells
    raise _no_column(path, key, widest)


def _record(line: int, cells: list[str], header: list[str]) -> Record:
    problem = None
    if any(map(str.strip, cells[len(header) :])):
        problem = (
            f"Row {line} has {len(cells)} cells under {len(header)} headings. "
            "Put double quotes around a cell that holds the separator."
        )
    return Record(line, (cells + [""] * len(header))[: len(header)], problem)


def _no_column(path: Path, name: str, header: Sequence[str]) -> DifficultyError:
    found = ", ".join(repr(cell.strip()) for cell in header if cell.strip()) or "none"
    return DifficultyError(f"{path} has no column {name!r}. Columns found: {found}.")


def _dialects(path: Path) -> Iterator[Iterator[Line]]:
    """The file under each separator. The right one is the one that shows the header."""
    text = read_text(path)
    csv.field_size_limit(2**31 - 1)
    for separator in "\t,;|" if path.suffix.lower() == ".tsv" else ",;\t|":
        yield _delimited(text, separator)


def _delimited(text: str, separator: str) -> Iterator[Line]:
    # The extra line is swallowed if a quotation mark is never closed, which gives that away.
    source = io.StringIO(text + "\n\0", newline="")
    reader = csv.reader(source, delimiter=separator, skipinitialspace=True)
    for number, cells in enumerate(reader, 1):
        if cells == ["\0"]:
            return
        if cells and cells[-1].endswith("\0"):
            raise DocumentError(f"Row {number} opens a quotation mark and never closes it.")
        yield number, cells


def _sheets(path: Path) -> Iterator[Iterator[Line]]:
    import openpyxl

    try:
        with warnings.catch_warnings(action="ignore"):  # about styles, which are not read
            workbook = openpyxl.load_workbook(io.BytesIO(read_bytes(path)), data_only=True)
    except (zipfile.BadZipFile, KeyError, ValueError, SyntaxError) as error:
        raise DocumentError("This is not an Excel workbook, or it has a password.") from error
    for sheet in workbook.worksheets:
        yield enumerate(([_cell(value) for value in row] for row in sheet.values), 1)


def _json_lines(path: Path) -> Table:
    objects: dict[int, dict[str, object] | None] = {}
    for number, line in enumerate(io.StringIO(read_text(path), newline=None), 1):
        if line.strip():
            try:
                found = json.loads(line)
            except ValueError:
                found = None
            objects[number] = found if isinstance(found, dict) else None
    header = list(dict.fromkeys(name for found in objects.values() for name in found or ()))
    records = [
        Record(
            number,
            [_cell((found or {}).get(name)) for name in header],
            f"Line {number} is not a JSON object." if found is None else None,
        )
        for number, found in objects.items()
    ]
    return Table(path, header, records)


def _cell(value: object) -> str:
    return "" if value is None else str(value)
