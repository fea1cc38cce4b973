"""Scores as a table for a terminal, as JSON Lines, or as CSV."""

import json
from collections.abc import Iterable
from dataclasses import fields
from itertools import chain
from typing import Any, TextIO

from difficulty.core.csv_output import write_csv
from difficulty.core.inert import for_terminal
from difficulty.core.results import Score

Cells = tuple[tuple[str, str], ...]
Scored = Iterable[tuple[Score, Cells]]  # each score with the other cells of its row, if kept

_LINE = "{:>6}  {:>13}  {:<8}  {:>8}  {:>9}  {:>6}  {}"
_FIELDS = [field.name for field in fields(Score)]


def write_jsonl(file: TextIO, results: Scored) -> None:
    for result, cells in results:
        print(json.dumps(result.to_dict() | ({"columns": dict(cells)} if cells else {})), file=file)


def write_scores_csv(file: TextIO, results: Scored) -> None:
    """The first row's columns are kept. One that has a name of ours gets `input_` before it."""
    remaining = iter(results)
    first = next(remaining)
    kept = [name for name, _ in first[1]]
    header = [*_FIELDS, *(f"input_{name}" if name.lower() in _FIELDS else name for name in kept)]
    rows = (
        _csv_row(result) + ([cell for _, cell in cells] or [""] * len(kept))
        for result, cells in chain([first], remaining)
    )
    write_csv(file, header, rows)


def _csv_row(result: Score) -> list[object]:
    flat: dict[str, Any] = vars(result) | {
        "model": f"{result.model.name} {result.model.version}",
        "warnings": " ".join(result.warnings),
    }
    return [round(flat[n], 4) if isinstance(flat[n], float) else flat[n] for n in _FIELDS]


def write_table(file: TextIO, results: Scored) -> None:
    """Rows are printed as they come, so the id, which has no known width, comes last."""
    for number, (result, _) in enumerate(results):
        if not number:
            in_grades = result.grade or (result.error and result.model.name == "default")
            first, third = ("Grade", "CEFR") if in_grades else ("Score", "Level")
            header = (first, "80% interval", third, "Language", "Knowledge", "Words", "Text")
            print(_LINE.format(*header), file=file)
        notes = (f"{'':8}Note: {warning}" for warning in result.warnings)
        print(
            for_terminal("\n".join([_LINE.format(*_table_row(result), result.id), *notes])),
            file=file,
        )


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
