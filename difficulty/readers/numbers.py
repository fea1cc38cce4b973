"""A researcher's own columns of numbers, joined to documents by id."""

import math
import re
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from difficulty.core.errors import DifficultyError
from difficulty.core.inert import from_cell
from difficulty.readers.tables import Table, folded, read_table

_MISSING = frozenset({"", "na", "n/a", "#n/a", "nan", "null", "none", "-"})
_TRUTH = {"true": "1", "false": "0"}
_THOUSANDS = re.compile(r"-?[1-9]\d{0,2},\d{3}")


def read_numbers(path: Path, ids: Sequence[str], ignored: Sequence[str]) -> dict[str, np.ndarray]:
    """Every column but `id` and those `ignored`, with a value for each of `ids`. Empty is NaN."""
    table = read_table(path, "id")
    rows = _rows_of(table, ids)
    skipped = {"", "id", "unnamed: 0", *map(folded, ignored)}
    names = [name for name in table.header if folded(name) not in skipped]
    if not names:
        raise DifficultyError(f"{path} has no column of its own beside `id`.")
    return {name: _numbers(table, name)[rows] for name in names}


def _rows_of(table: Table, ids: Sequence[str]) -> list[int]:
    rows: dict[str, int] = {}
    for row, (record, name) in enumerate(zip(table.records, table.column("id"), strict=True)):
        if record.problem:
            raise DifficultyError(f"{table.path}: {record.problem}")
        if rows.setdefault(from_cell(name.strip()), row) != row and name.strip():
            raise DifficultyError(f"{table.path}, row {record.line}: the id {name!r} is repeated.")
    if missing := [name for name in ids if name not in rows]:
        raise DifficultyError(
            f"{table.path} has no row for {len(missing)} of the {len(ids)} documents, such as "
            f"{missing[0]!r}. Use the ids of the run's features.csv."
        )
    return [rows[name] for name in ids]


def _numbers(table: Table, name: str) -> np.ndarray:
    cells = [cell.strip().lower().replace("−", "-") for cell in table.column(name)]
    commas = [cell for cell in cells if "," in cell]
    # A comma is a decimal mark if some cell can be read in no other way.
    is_decimal = not all(map(_THOUSANDS.fullmatch, commas)) and not any("." in c for c in cells)
    values = []
    for record, cell in zip(table.records, cells, strict=True):
        try:
            plain = _TRUTH.get(cell) or (cell.replace(",", ".") if is_decimal else cell)
            values.append(math.nan if cell in _MISSING else float(plain))
        except ValueError:
            values.append(math.inf)
        if math.isinf(values[-1]):
            raise DifficultyError(
                f"{table.path}, row {record.line}: {cell[:40]!r} in the column {name!r} is not a "
                "plain number. Write it like 1234.5, or remove the column."
            )
    return np.array(values)
