"""The Allen Institute for AI's science exam questions. All are reserved: test on them only."""

import csv
import io
import re
from dataclasses import dataclass

from difficulty.corpora.manifest import Manifest

# Lazy, and in the letters' order: "carbon (C)" may stand in the stem or in an option.
_PARTS = re.compile(r"(.+?) \(A\) (.+?) \(B\) (.+?) \(C\) (?!\(C\))(.+?)(?: \(D\) (.+))?")


@dataclass(frozen=True)
class Question:
    id: str
    grade: int
    stem: str
    options: tuple[str, ...]


def load() -> list[Question]:
    """Each question once. One that is listed for two grades has the lower."""
    manifest = Manifest("questions")
    tables = (io.StringIO(manifest.fetch(path).read_text("utf-8-sig")) for path in manifest.files)
    rows = [row for table in tables for row in csv.DictReader(table)]
    questions: dict[str, Question] = {}
    for row in sorted(rows, key=lambda row: int(row["schoolGrade"])):
        question = Question(row["questionID"], int(row["schoolGrade"]), *split(row["question"]))
        questions.setdefault(row["question"], question)
    return list(questions.values())


def split(question: str) -> tuple[str, tuple[str, ...]]:
    """
    >>> split("What holds carbon (C) atoms? (A) air (B) soot, or C (C) (C) both")
    ('What holds carbon (C) atoms?', ('air', 'soot, or C (C)', 'both'))
    """
    parts = _PARTS.fullmatch(" ".join(question.split()))
    if not parts:
        raise ValueError(f"No options (A) to (C) in {question!r}.")
    stem, *options = parts.groups()
    return stem, tuple(filter(None, options))
