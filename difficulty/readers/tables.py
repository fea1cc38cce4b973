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
from itertools import islice
from pathlib import Path

from difficulty.core.errors import DifficultyError, DocumentError
from difficulty.readers import limits
from difficulty.readers.containers import open_archive, parsing
from difficulty.readers.plain import decode, read_bytes

SUFFIXES = (".csv", ".tsv", ".jsonl", ".xlsx", ".parquet")
_HEADER_WITHIN = 20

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
    header, records = stream_table(path, key)
    with _naming(path):
        return Table(path, header.header, list(records))


def stream_table(path: Path, key: str) -> Stream:
    """As `read_table`, a row at a time. Damage part of the way down is a DocumentError then."""
    suffix = path.suffix.lower()
    with _naming(path):
        if suffix == ".jsonl":
            return _json_lines(path)
        if suffix == ".parquet":
            return _parquet(path)
        return _under_header(
            path, _sheets(path) if suffix == ".xlsx" else _dialects(path, key), key
        )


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


def _dialects(path: Path, key: str) -> Iterator[Iterator[Line]]:
    """The file under each separator. The right one is the one that shows the header."""
    text = decode(read_bytes(path, limits.TABLE_BYTES))
    csv.field_size_limit(2**31 - 1)
    lines = io.StringIO(text, newline="").readlines()
    separators = "\t,;|" if path.suffix.lower() == ".tsv" else ",;\t|"
    # Under a header of one column, an unquoted comma is part of the text.
    if lines and folded(lines[0].strip().strip('"')) == folded(key):
        separators = "\x1f"
    for separator in separators:
        yield _delimited(lines, separator)


def _delimited(lines: list[str], separator: str) -> Iterator[Line]:
    # Tab-separated files are often written with no quoting at all.
    is_plain = separator == "\t" and not _is_well_quoted(lines, separator)
    quote = None if is_plain else '"'
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, quotechar=quote)
    start = 0
    for number, cells in enumerate(reader, 1):
        own, start = lines[start : reader.line_num], reader.line_num
        if len(own) > 1 and not _is_well_quoted(own, separator):
            raise DocumentError(f"Row {number} opens a quotation mark and never closes it.")
        yield number, cells


def _is_well_quoted(lines: list[str], separator: str) -> bool:
    try:
        deque(csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True), maxlen=0)
    except csv.Error:
        return False
    return True


def _sheets(path: Path) -> Iterator[Iterator[Line]]:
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
        yield enumerate(rows, 1)


def _parquet(path: Path) -> Stream:
    from pyarrow import parquet

    def records() -> Iterator[Record]:
        with parsing("a Parquet file"), parquet.ParquetFile(path) as file:
            batches = file.iter_batches(batch_size=1024)
            rows = (
                [_cell(value) for value in row]
                for batch in batches
                for row in zip(*(column.to_pylist() for column in batch.columns), strict=True)
            )
            yield from (Record(*line) for line in enumerate(rows, 1))

    with parsing("a Parquet file"), parquet.ParquetFile(path) as file:
        return Header(path, file.schema_arrow.names), records()


def _json_lines(path: Path) -> Stream:
    """Two passes, since any line may bring a new column."""
    text = decode(read_bytes(path, limits.TABLE_BYTES))
    names = {folded(name): name for _, found in _objects(text) for name in found or ()}
    if not names and text.strip():
        raise DocumentError("No line is a JSON object. Write one object a line, not an array.")
    return Header(path, list(names.values())), (
        _json_record(number, found, list(names)) for number, found in _objects(text)
    )


def _json_record(number: int, found: dict[str, object] | None, keys: list[str]) -> Record:
    values = {folded(name): value for name, value in (found or {}).items()}
    problem = None
    if found is None:
        problem = f"Line {number} is not a JSON object."
    elif len(values) < len(found):
        problem = f"Line {number} has two keys that differ only in case or spaces. Keep one."
    return Record(number, [_cell(values.get(key)) for key in keys], problem)


def _objects(text: str) -> Iterator[tuple[int, dict[str, object] | None]]:
    for number, line in enumerate(io.StringIO(text, newline=None), 1):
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
