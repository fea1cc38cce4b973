"""Glossaries: lists of terms, with or without their definitions."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import takewhile
from pathlib import Path

from difficulty.core.document import Document
from difficulty.core.errors import DifficultyError, DocumentError
from difficulty.readers import tables
from difficulty.readers.inputs import file_document
from difficulty.readers.markers import TYPED
from difficulty.readers.plain import decode, read_bytes

_COLUMNS = ("term", "terms", "word", "words", "key term", "keyword", "vocabulary")
_TITLE = re.compile(
    r"(?:key |new )?(?:terms?|words?|vocabulary|glossary|definitions?|meanings?)", re.IGNORECASE
)
_BOLD = re.compile(r"(\*\*|__)(.+?)\1(?!\s*[,;])")
_DEFINITION = re.compile(r"[:=|—]|\s[-–]+\s|\s(?:is|are|means|refers to)\s")
_PROSE = re.compile(
    r"(?:an?|the|to|when|how|any|which|that) [a-z]{2}|(?:\S+\s+){5}\S", re.IGNORECASE
)
_GRAMMAR = re.compile(r"\((?:n|v|adj|adv|pl|noun|verb|adjective|adverb|plural)\.?\)")


def read_glossary(path: Path) -> list[str]:
    """The terms of a text file, a document, or a table with a column such as `term`."""
    if not path.is_file():
        raise DifficultyError(f"There is no glossary file {path}.")
    try:
        terms = glossary_terms(_entries(path))
    except DocumentError as error:
        raise DifficultyError(f"{path}: {error}") from error
    if not terms:
        raise DifficultyError(f"{path} lists no terms. Put each at the start of its own line.")
    return terms


def glossary_terms(text: str) -> list[str]:
    r"""What stands before each definition. A line with no definition may list several terms.

    >>> glossary_terms("1. Osmosis: how water moves, in cells\nATP (a fuel), stomata")
    ['Osmosis', 'ATP', 'stomata']
    """
    return list(dict.fromkeys(term for line in text.splitlines() for term in _terms(line)))


def _entries(path: Path) -> str:
    suffix = path.suffix.lower()
    if suffix in tables.SUFFIXES:
        for name in _COLUMNS:
            with suppress(DifficultyError):
                return "\n".join(tables.read_table(path, name).column(name))
        if suffix not in (".csv", ".tsv"):
            raise DocumentError("Put the terms in a column that is headed 'term'.")
    if suffix in (".csv", ".tsv", ".md", ".markdown"):
        return decode(read_bytes(path))
    document = file_document(path, str(path))
    if document.error:
        raise DocumentError(document.error)
    return _with_bold_marked(document)


def _with_bold_marked(document: Document) -> str:
    pieces, position = [], 0
    for start, end in document.bold:
        pieces += [document.text[position:start], f"**{document.text[start:end]}**"]
        position = end
    return "".join([*pieces, document.text[position:]])


def _terms(line: str) -> Iterator[str]:
    line = line.strip().lstrip("#|> ")
    line = _GRAMMAR.sub("", line[marker.end() :] if (marker := TYPED.match(line)) else line)
    head, *rest = _DEFINITION.split(line, maxsplit=1)
    if line.startswith(f"{head}:") and _TITLE.fullmatch(head.strip("*_ ")):
        head = rest[0]
    elif bold := _BOLD.match(line):
        head = bold[2]
    elif rest:
        head = re.sub(r"^(?:An?|The) (?=[a-z]{2})", "", head)
    for entry in takewhile(lambda piece: not _PROSE.match(piece), _pieces(head)):
        names = (name.strip() for name in re.split(r"[()]", entry))
        yield from (
            name
            for name in names
            if re.search(r"[^\W\d_]{2}", name)
            and not (_PROSE.match(name) or _TITLE.fullmatch(name))
        )


def _pieces(head: str) -> list[str]:
    """Between commas, semicolons or tabs, with any bracket that holds prose left out."""
    head = re.sub(r"\(([^()]*)\)", lambda inner: "" if _PROSE.match(inner[1]) else inner[0], head)
    return [piece.strip(' *_"“”.:\u00a0') for piece in re.split(r"[,;\t]", head)]
