"""The words and passages with CEFR levels on which the GCN is trained. 0 is A1 and 5 is C2."""

import csv
import re
from pathlib import Path
from typing import Literal

from difficulty.core.errors import DifficultyError
from difficulty.core.results import CEFR_LEVELS
from difficulty.corpora.manifest import Manifest
from difficulty.corpora.reserve import reserved
from difficulty.readers.tables import read_table

LEVELS = CEFR_LEVELS
Passage = tuple[str, tuple[int, ...]]  # the text, and each rater's level

_SPACE_BEFORE = re.compile(r" (?=[.,;:!?%)]|n't\b|'(?:s|re|ve|ll|d|m)\b)|(?<=[($]) ")


def word_levels() -> dict[str, int]:
    """CEFR-J and Octanove. A word listed for several parts of speech gets its lowest level."""
    manifest = Manifest("cefr-words")
    levels: dict[str, int] = {}
    for path in manifest.files:
        for row in csv.DictReader(manifest.fetch(path).read_text("utf-8-sig").splitlines()):
            level = LEVELS.index(row["CEFR"].strip())
            for word in row["headword"].strip().lower().split("/"):
                if word and " " not in word:
                    levels[word] = min(level, levels.get(word, level))
    return levels


def sentences(part: Literal["train", "dev", "test"], permissive: bool = False) -> list[Passage]:
    """CEFR-SP; with `permissive`, less its non-commercial SCoRE part.

    `test` is the files that `manifests/reserved.json` lists: nothing trains or selects on them.
    """
    manifest, test_files = Manifest("cefr-sp"), reserved("cefr-sp")
    rows = (
        line.split("\t")
        for path, facts in manifest.files.items()
        if ("test" if path in test_files else facts["part"]) == part
        and not (permissive and "SCoRE" in path)
        for line in manifest.fetch(path).read_text("utf-8").splitlines()
    )
    return [(_SPACE_BEFORE.sub("", text), (int(a) - 1, int(b) - 1)) for text, a, b in rows]


def own_passages(path: Path) -> list[Passage]:
    """A user's table, with the columns `text` and `level` (A1 to C2)."""
    table = read_table(path, "text")
    passages: list[Passage] = []
    for record, text, level in zip(
        table.records, table.column("text"), table.column("level"), strict=True
    ):
        if record.problem:
            raise DifficultyError(f"{path}: {record.problem}")
        if level.strip().upper() not in LEVELS or not any(map(str.isalpha, text)):
            raise DifficultyError(
                f"{path}, row {record.line}: a row needs a text and a level from A1 to C2. "
                f"Its level is {level!r}."
            )
        passages.append((text, (LEVELS.index(level.strip().upper()),)))
    if not passages:
        raise DifficultyError(f"{path} has a header and no rows.")
    return passages
