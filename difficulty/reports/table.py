"""A table as plain data, and its form in a terminal."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from rich import box
from rich.table import Table as RichTable
from rich.text import Text

from difficulty.core.inert import for_terminal


@dataclass(frozen=True)
class Table:
    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[object]]

    def is_numeric(self, column: int) -> bool:
        return all(not isinstance(row[column], str) for row in self.rows)

    def in_terminal(self) -> RichTable:
        table = RichTable(
            title=Text(for_terminal(self.title)), title_justify="left", box=box.SIMPLE_HEAD
        )
        for column, heading in enumerate(self.header):
            table.add_column(Text(heading), justify="right" if self.is_numeric(column) else "left")
        for row in self.rows:
            table.add_row(*(Text(for_terminal(shown(cell))) for cell in row))
        return table


def shown(cell: object) -> str:
    """A cell for a reader.

    >>> shown(0.51234), shown(float("nan")), shown(12)
    ('0.512', 'n/a', '12')
    """
    if cell is None or (isinstance(cell, float) and math.isnan(cell)):
        return "n/a"
    return f"{cell:z.3f}" if isinstance(cell, float) else str(cell)
