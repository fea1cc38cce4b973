"""The unit of input."""

from dataclasses import dataclass
from typing import Literal

Kind = Literal["paragraph", "heading", "item", "cell"]


@dataclass(frozen=True, slots=True)
class Block:
    """A paragraph of a Document's text, `text[start:end]`.

    `source` is its place in the file, in words: "line 3", "page 2", "paragraph 7", or an EPUB's
    file and line. `level` counts from 1 for headings and list items, and is 0 otherwise.
    `marker` is the number or bullet that a reader sees, such as "B."; it is not in the text.
    """

    kind: Kind
    start: int
    end: int
    source: str
    level: int = 0
    marker: str = ""


@dataclass(frozen=True, slots=True)
class Document:
    """A text and its name. One that could not be read keeps its place, with an `error`.

    `text` is the prose that is scored, and `bold` holds spans of it outside headings. Plain text
    has no `blocks`. A table's row has its other `cells`, each with its column's name.
    """

    id: str
    text: str = ""
    error: str | None = None
    blocks: tuple[Block, ...] = ()
    bold: tuple[tuple[int, int], ...] = ()
    cells: tuple[tuple[str, str], ...] = ()
