"""Putting what any reader finds together as a Document's text, blocks and bold spans."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace

from difficulty.core.document import Block, Document, Kind
from difficulty.readers import limits
from difficulty.readers.markers import BULLET, TYPED

Run = tuple[str, bool]  # a stretch of text, and whether it is bold

_PLAIN = str.maketrans(
    {
        **dict(zip("ﬀﬁﬂﬃﬄﬅﬆ", ("ff", "fi", "fl", "ffi", "ffl", "st", "st"), strict=True)),
        **dict.fromkeys("\u00ad\u200b\ufeff"),
    }
)
_LINE = re.compile(r"\S(?:[^\n]*\S)?")
_SPACES = re.compile(r"(\s{2,}|[^\S \n])")
_BOLD = re.compile("1+")


@dataclass
class Paragraph:
    """A block as a reader finds it. In its runs, a newline is a break that the author made."""

    source: str
    kind: Kind = "paragraph"
    level: int = 0
    marker: str = ""
    runs: list[Run] = field(default_factory=list)


def assemble(name: str, paragraphs: Iterable[Paragraph]) -> Document:
    texts: list[str] = []
    blocks: list[Block] = []
    bold: list[tuple[int, int]] = []
    start = 0
    for paragraph in paragraphs:
        for part, text, weights in _parts(paragraph):
            end = start + len(text)
            limits.check(end, limits.CHARACTERS, "characters")
            texts.append(text)
            blocks.append(Block(part.kind, start, end, part.source, part.level, part.marker))
            if part.kind != "heading":
                bold += [(start + first, start + after) for first, after in _bold(text, weights)]
            start = end + 2
    return Document(name, "\n\n".join(texts), blocks=tuple(blocks), bold=tuple(bold))


def _parts(paragraph: Paragraph) -> Iterator[tuple[Paragraph, str, str]]:
    """A paragraph ends early at an empty line, and at a list that was typed, not formatted.

    With each text come its weights: a 1 for each bold character and a 0 for each other.
    """
    runs = [(text.translate(_PLAIN), bold) for text, bold in paragraph.runs]
    text = "".join(text for text, _ in runs)
    weights = "".join("01"[bold] * len(text) for text, bold in runs)
    parts: list[tuple[Paragraph, int, int]] = []
    for line in _LINE.finditer(text):
        typed = TYPED.match(line[0]) if parts or not paragraph.marker else None
        if typed and paragraph.kind != "heading":
            level, marker = paragraph.level or 1, typed["number"] or BULLET
            item = Paragraph(paragraph.source, "item", level, marker)
            parts.append((item, line.start() + typed.end(), line.end()))
        elif parts and text.count("\n", parts[-1][2], line.start()) == 1:
            parts[-1] = (*parts[-1][:2], line.end())
        else:
            parts.append((replace(paragraph, marker="") if parts else paragraph, *line.span()))
    for part, start, end in parts:
        yield part, *_single_spaced(text[start:end], weights[start:end], part.kind == "heading")


def _single_spaced(text: str, weights: str, one_line: bool) -> tuple[str, str]:
    pieces, kept, position = [], [], 0
    for place, piece in enumerate(_SPACES.split(text.replace("\n", " ") if one_line else text)):
        pieces.append(("\n" if "\n" in piece else " ") if place % 2 else piece)
        kept.append(weights[position : position + len(pieces[-1])])
        position += len(piece)
    return "".join(pieces), "".join(kept)


def _bold(text: str, weights: str) -> list[tuple[int, int]]:
    """Bold words with only a space between them are one term."""
    spans: list[tuple[int, int]] = []
    for match in _BOLD.finditer(weights):
        found = text[match.start() : match.end()]
        if found.strip():
            start = match.end() - len(found.lstrip())
            if spans and text[spans[-1][1] : start] == " ":
                start = spans.pop()[0]
            spans.append((start, match.start() + len(found.rstrip())))
    return spans
