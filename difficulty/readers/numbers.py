"""A researcher's own columns of numbers, joined to documents by id."""

import math
import re
import unicodedata
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from difficulty.core.errors import DifficultyError
from difficulty.core.inert import from_cell
from difficulty.readers.tables import Table, folded, read_table

_MISSING = frozenset({"", "na", "n/a", "#n/a", "nan", "null", "none", "-"})
_TRUTH = {"true": "1", "false": "0"}
# By decimal mark: a number whose thousands, if they are marked, are marked in another way.
_STYLES = {
    mark: re.compile(
        rf"[-+]?(?:\d*|[1-9]\d{{0,2}}(?:[{other} ]\d{{3}})+)(?:[{mark}]\d*)?(?:e[-+]?\d+)?"
    )
    for mark, other in (".,", ",.")
}


def read_numbers(path: Path, ids: Sequence[str], ignored: Sequence[str]) -> dict[str, np.ndarray]:
    """Every column but `id` and those `ignored`, with a value for each of `ids`. Empty is NaN."""
    table = read_table(path, "id")
    rows = _rows_of(table, ids)
    skipped = {"", "id", "unnamed: 0", *map(folded, ignored)}
    names = [name for name in table.header if folded(name) not in skipped]
    if not names:
        raise DifficultyError(f"{path} has no column of its own beside `id`.")
    cells = {name: [_plain(cell) for cell in table.column(name)] for name in names}
    shown = {name: _marks_shown(column) for name, column in cells.items()}
    anywhere = set().union(*shown.values())
    return {
        name: _numbers(table, name, cells[name], shown[name] or anywhere)[rows] for name in names
    }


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


def _plain(cell: str) -> str:
    cell = unicodedata.normalize("NFKC", cell).strip().lower().replace("−", "-")
    return _TRUTH.get(cell, cell)


def _marks_shown(cells: list[str]) -> set[str]:
    """The decimal marks of the cells that can be read in only one way."""
    fits = ([mark for mark, style in _STYLES.items() if style.fullmatch(cell)] for cell in cells)
    return {marks[0] for marks in fits if len(marks) == 1}


def _numbers(table: Table, name: str, cells: list[str], marks: set[str]) -> np.ndarray:
    values = []
    for record, cell in zip(table.records, cells, strict=True):
        values.append(math.nan if cell in _MISSING else _number(cell, marks))
        if math.isinf(values[-1]):
            raise DifficultyError(
                f"{table.path}, row {record.line}: {cell[:40]!r} in the column {name!r} is not a "
                "plain number. Write it like 1234.5, or remove the column."
            )
    return np.array(values)


def _number(cell: str, marks: set[str]) -> float:
    """Infinite if it is no number, or if it is 1,234 and nothing shows what its comma means."""
    mark = "," if marks == {","} else "."
    if not _STYLES[mark].fullmatch(cell) or ("," in cell and len(marks) != 1):
        return math.inf
    try:
        return float(re.sub(rf"[^\de+{mark}-]", "", cell).replace(",", "."))
    except ValueError:
        return math.inf
