"""A score as lines of a terminal's table, of JSON Lines, or of CSV.

Each format gives the text of one result, with any header before the first. Nothing is carried from
row to row, so a job that is resumed writes the same bytes.
"""

import json
from dataclasses import fields
from typing import Any

from difficulty.core.csv_output import csv_lines
from difficulty.core.inert import for_terminal
from difficulty.core.results import Score

Cells = tuple[tuple[str, str], ...]  # the other cells of a table's row, if they are kept

_LINE = "{:>6}  {:>13}  {:<8}  {:>8}  {:>9}  {:>6}  {}"
_FIELDS = [field.name for field in fields(Score)]


def as_jsonl(result: Score, cells: Cells, is_first: bool) -> str:
    return json.dumps(result.to_dict() | ({"columns": dict(cells)} if cells else {})) + "\n"


def as_csv(result: Score, cells: Cells, is_first: bool) -> str:
    """A kept column that has a name of ours gets `input_` before it."""
    row = [round(v, 4) if isinstance(v, float) else v for v in flat_score(result).values()]
    row += [cell for _, cell in cells]
    if not is_first:
        return csv_lines(row)
    kept = (f"input_{name}" if name.lower() in _FIELDS else name for name, _ in cells)
    return csv_lines([*_FIELDS, *kept], row)


def flat_score(result: Score) -> dict[str, Any]:
    """The fields, each as one cell."""
    return {name: getattr(result, name) for name in _FIELDS} | {
        "model": f"{result.model.name} {result.model.version}",
        "warnings": " ".join(result.warnings),
    }


def as_table(result: Score, cells: Cells, is_first: bool) -> str:
    """Rows are printed as they come, so the id, which has no known width, comes last."""
    lines = [_table_header(result)] if is_first else []
    lines.append(_LINE.format(*_table_row(result), result.id))
    lines += [f"{'':8}Note: {warning}" for warning in result.warnings]
    return for_terminal("\n".join(lines)) + "\n"


FORMATS = {"table": as_table, "jsonl": as_jsonl, "csv": as_csv}


def _table_header(result: Score) -> str:
    in_grades = result.grade or (result.error and result.model.name == "default")
    first, third = ("Grade", "CEFR") if in_grades else ("Score", "Level")
    return _LINE.format(first, "80% interval", third, "Language", "Knowledge", "Words", "Text")


def _table_row(result: Score) -> list[object]:
    if result.error:
        return ["failed", *[""] * 5]
    digits = 1 if result.grade else 2
    return [
        f"{result.score:z.{digits}f}",
        f"{result.low:z.{digits}f} to {result.high:z.{digits}f}",
        result.cefr or result.level or "",
        *("" if x is None else f"{x:+z.{digits}f}" for x in (result.language, result.knowledge)),
        result.words,
    ]
