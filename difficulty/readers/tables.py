"""Tables as people save them, read as text cells under a header that is found, not assumed."""

import csv
import io
import json
import math
import unicodedata
import warnings
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice
from pathlib import Path

from difficulty.core.errors import DifficultyError, DocumentError
from difficulty.readers import limits
from difficulty.readers.containers import open_archive, parsing
from difficulty.readers.plain import read_bytes
from difficulty.readers.text_file import Position, TextFile

SUFFIXES = (".csv", ".tsv", ".jsonl", ".xlsx", ".parquet")
_HEADER_WITHIN = 20
_PARQUET_ROWS = 32  # few, since a cell may be a book
_PARQUET_BUFFER = 2**20

Line = tuple[int, list[str]]  # the row's number in the file, and its cells


def folded(name: str) -> str:
    """A header or a label, less the differences that people do not mean."""
    name = unicodedata.normalize("NFKC", name)
    return " ".join(name.replace("_", " ").replace("\ufeff", "").split()).casefold()


@dataclass(frozen=True)
class Record:
    """A row that holds something. One that does not fit the header has a `problem`."""

    line: int
    cells: list[str]
    problem: str | None = None


@dataclass(frozen=True)
class Header:
    path: Path
    header: list[str]

    def find(self, name: str) -> int | None:
        places = [place for place, cell in enumerate(self.header) if folded(cell) == folded(name)]
        if len(places) > 1:
            raise DifficultyError(
                f"{self.path} has {len(places)} columns named {name!r}. Keep one."
            )
        return places[0] if places else None

    def place(self, name: str) -> int:
        place = self.find(name)
        if place is None:
            raise _no_column(self.path, name, self.header)
        return place


@dataclass(frozen=True)
class Table(Header):
    records: list[Record]

    def column(self, name: str) -> list[str]:
        place = self.place(name)
        return [record.cells[place] for record in self.records]


Stream = tuple[Header, Iterator[Record]]


def read_table(path: Path, key: str) -> Table:
    """Read a table. Its header is the first row that has a column named `key`."""
    header, records = stream_table(path, key, Position())
    with _naming(path):
        return Table(path, header.header, list(records))


def stream_table(path: Path, key: str, position: Position) -> Stream:
    """As `read_table`, a row at a time. Damage part of the way down is a DocumentError then."""
    suffix = path.suffix.lower()
    with _naming(path):
        if suffix == ".jsonl":
            return _json_lines(path, position)
        if suffix == ".parquet":
            return _parquet(path, position)
        readings = _sheets(path, position) if suffix == ".xlsx" else _dialects(path, key, position)
        return _under_header(path, readings, key)


@contextmanager
def _naming(path: Path) -> Iterator[None]:
    try:
        yield
    except DocumentError as error:
        raise DifficultyError(f"{path}: {error}") from error


def _under_header(path: Path, readings: Iterator[Iterator[Line]], key: str) -> Stream:
    widest: list[str] = []
    for reading in readings:
        lines = ((number, cells) for number, cells in reading if any(map(str.strip, cells)))
        # Under the wrong separator, good quoting looks broken.
        with suppress(DocumentError):
            for seen, (_, cells) in enumerate(islice(lines, _HEADER_WITHIN)):
                if folded(key) in map(folded, cells):
                    header = [cell.strip() for cell in cells]
                    return Header(path, header), _records(lines, cells)
                if seen < 3 and len(cells) > len(widest) and all(len(c) < 40 for c in cells):
                    widest = cells
    raise _no_column(path, key, widest)


def _records(lines: Iterable[Line], header: list[str]) -> Iterator[Record]:
    return (_record(number, cells, header) for number, cells in lines if cells != header)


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


def _dialects(path: Path, key: str, position: Position) -> Iterator[Iterator[Line]]:
    """The file under each separator. The right one is the one that shows the header."""
    file = TextFile(path, position)
    csv.field_size_limit(limits.ROW_CHARACTERS)
    separators = "\t,;|" if path.suffix.lower() == ".tsv" else ",;\t|"
    # Under a header of one column, an unquoted comma is part of the text.
    if folded(next(file.lines(), "").strip().strip('"')) == folded(key):
        separators = "\x1f"
    for separator in separators:
        yield _delimited(file, separator)


def _delimited(file: TextFile, separator: str) -> Iterator[Line]:
    # Tab-separated files are often written with no quoting at all.
    is_plain = separator == "\t" and not _is_well_quoted(file.lines(), separator)
    quote = None if is_plain else '"'
    own: list[str] = []
    lines = _noted(file.lines(), own)
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, quotechar=quote)
    number = 0
    try:
        for number, cells in enumerate(reader, 1):
            if len(own) > 1 and not _is_well_quoted(own, separator):
                raise _never_closed(number)
            own.clear()
            yield number, cells
    except csv.Error as error:  # the cell has passed the limit
        raise _never_closed(number + 1) from error


def _noted(lines: Iterable[str], notes: list[str]) -> Iterator[str]:
    for line in lines:
        notes.append(line)
        yield line


def _never_closed(row: int) -> DocumentError:
    return DocumentError(f"Row {row} opens a quotation mark and never closes it.")


def _is_well_quoted(lines: Iterable[str], separator: str) -> bool:
    try:
        deque(csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True), maxlen=0)
    except csv.Error:
        return False
    return True


def _sheets(path: Path, position: Position) -> Iterator[Iterator[Line]]:
    import openpyxl
    from openpyxl.utils.escape import unescape

    data = read_bytes(path)
    # The warnings are about styles, which are not read.
    with parsing("an Excel workbook"), warnings.catch_warnings(action="ignore"):
        open_archive(data)
        workbook = openpyxl.load_workbook(io.BytesIO(data), data_only=True)
    for sheet in workbook.worksheets:
        # An error such as #REF! is an empty cell.
        rows = [
            ["" if c.data_type == "e" else unescape(_cell(c.value)) for c in row]
            for row in sheet.rows
        ]
        # A cell merged down a column, such as a story's name, belongs to each of its rows.
        for merged in sheet.merged_cells.ranges:
            if merged.min_col == merged.max_col and merged.min_row > 1:
                for row in rows[merged.min_row : merged.max_row]:
                    row[merged.min_col - 1] = rows[merged.min_row - 1][merged.min_col - 1]
        yield _numbered(rows, len(rows), position)


def _numbered(rows: Iterable[list[str]], count: int, position: Position) -> Iterator[Line]:
    for number, cells in enumerate(rows, 1):
        position.share = number / count
        yield number, cells


def _parquet(path: Path, position: Position) -> Stream:
    from pyarrow import parquet

    def records() -> Iterator[Record]:
        # By default a whole row group is read at once, and it may be the whole file.
        with (
            parsing("a Parquet file"),
            parquet.ParquetFile(path, buffer_size=_PARQUET_BUFFER, pre_buffer=False) as file,
        ):
            rows = (
                [_cell(value) for value in row]
                for batch in file.iter_batches(_PARQUET_ROWS, use_threads=False)
                for row in zip(*(column.to_pylist() for column in batch.columns), strict=True)
            )
            yield from (Record(*line) for line in _numbered(rows, file.metadata.num_rows, position))

    with parsing("a Parquet file"), parquet.ParquetFile(path) as file:
        return Header(path, file.schema_arrow.names), records()


_folded_key = lru_cache(1024)(folded)


def _json_lines(path: Path, position: Position) -> Stream:
    """Two passes, since any line may bring a new column."""
    file = TextFile(path, position)
    names = {_folded_key(name): name for _, found in _objects(file) for name in found or ()}
    if not names and any(_objects(file)):
        raise DocumentError("No line is a JSON object. Write one object a line, not an array.")
    return Header(path, list(names.values())), (
        _json_record(number, found, list(names)) for number, found in _objects(file)
    )


def _json_record(number: int, found: dict[str, object] | None, keys: list[str]) -> Record:
    values = {_folded_key(name): value for name, value in (found or {}).items()}
    problem = None
    if found is None:
        problem = f"Line {number} is not a JSON object."
    elif len(values) < len(found):
        problem = f"Line {number} has two keys that differ only in case or spaces. Keep one."
    return Record(number, [_cell(values.get(key)) for key in keys], problem)


def _objects(file: TextFile) -> Iterator[tuple[int, dict[str, object] | None]]:
    for number, line in enumerate(file.lines(), 1):
        if line.strip():
            try:
                found = json.loads(line)
            except (ValueError, RecursionError):
                found = None
            yield number, found if isinstance(found, dict) else None


def _cell(value: object) -> str:
    if isinstance(value, bytes):  # Parquet's strings, from writers that do not mark them
        return value.decode(errors="replace")
    return "" if value is None or (isinstance(value, float) and math.isnan(value)) else str(value)
