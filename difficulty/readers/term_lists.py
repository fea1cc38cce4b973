"""Lists of terms, as people type them."""

import re
from pathlib import Path

from difficulty.core.document import Document
from difficulty.core.errors import DifficultyError
from difficulty.readers.inputs import file_document
from difficulty.readers.plain import decode, read_bytes
from difficulty.readers.tables import SUFFIXES

_BULLET = re.compile(r"^\s*(?:[-*•]|\d+[.)])\s+")
_DEFINITION = re.compile(r":|\s[-–—=]\s")


def read_terms(path: Path) -> list[str]:
    """The `listed_terms` of a text file or a document."""
    if path.suffix.lower() in set(SUFFIXES) - {".csv", ".tsv"}:
        raise DifficultyError(f"{path}: save the list as text or CSV, with one term to a line.")
    is_plain = path.suffix.lower() in (".csv", ".tsv", ".md")
    document = (
        Document(str(path), decode(read_bytes(path)))
        if is_plain
        else file_document(path, str(path))
    )
    if document.error:
        raise DifficultyError(f"{path}: {document.error}")
    return listed_terms(document.text)


def listed_terms(text: str) -> list[str]:
    """Terms on their own lines, or between commas, semicolons or tabs.

    Bullets are dropped, and so is a definition after a colon or a dash. `DNA (deoxyribonucleic
    acid)` gives both names.
    """
    lines = (_DEFINITION.split(_BULLET.sub("", line))[0] for line in text.splitlines())
    return [term.strip() for line in lines for term in re.split(r"[,;\t()]", line) if term.strip()]
