"""CSV in which text stays text and an undefined number is an empty cell."""

import csv
import io
import math
from collections.abc import Iterable, Sequence
from typing import TextIO

from difficulty.core.inert import to_cell


def write_csv(file: TextIO, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    writer = csv.writer(file, lineterminator="\n")
    writer.writerow(map(_cell, header))
    writer.writerows(map(_cell, row) for row in rows)


def csv_lines(*rows: Sequence[object]) -> str:
    """The same text, for a caller that writes it a row at a time."""
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(map(_cell, row) for row in rows)
    return text.getvalue()


def _cell(value: object) -> object:
    if isinstance(value, float):
        return "" if math.isnan(value) else float(value)
    return to_cell(value) if isinstance(value, str) else value
