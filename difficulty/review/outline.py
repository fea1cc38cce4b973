"""A book cut into sections at its headings."""

import re
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from pathlib import PurePosixPath

from difficulty.core.document import Block, Document
from difficulty.review.headings import blocks_with_headings, without_number

SEPARATOR = " > "
_APPARATUS = re.compile(
    r"""(?:(?:end.of.)?(?:chapter|section|lesson|unit)\ )?
    (?: glossary(?:\ of\ .*)? | index | vocabulary | key\ ?(?:terms|words|concepts|points|ideas)
      | (?:table\ of\ )?contents | outline | references | bibliography | further\ reading
      | acknowledge?ments? | preface | foreword | about\ th(?:e|is)\ (?:authors?|book) | copyright
      | summary | review | recap | (?:learning\ )?(?:objectives|outcomes|goals)
      | (?:[\w-]+\ ){0,2}(?:questions|exercises) | exercise\ [\d.-]+ | question\ \d+ | practice
      | multiple.choice | quiz | answers | answer\ key
    )\W*""",
    re.IGNORECASE | re.VERBOSE,
)
# A text with no headings is cut into stretches of about this many characters.
_STRETCH = 6000


@dataclass(frozen=True)
class Heading:
    """`number` tells two headings with one title apart."""

    number: int
    level: int
    title: str


@dataclass(frozen=True)
class Part:
    """The text between one heading and the next. `document.id` names its file.

    `path` holds the headings that it is under, outermost first.
    """

    name: str
    path: tuple[Heading, ...]
    document: Document

    @property
    def is_apparatus(self) -> bool:
        """Whether it is a glossary, a summary or the like, and no part of the exposition."""
        return any(_APPARATUS.fullmatch(without_number(each.title)) for each in self.path)

    def block_at(self, offset: int) -> Block:
        blocks = self.document.blocks
        return blocks[bisect_right(blocks, offset, key=lambda block: block.start) - 1]


def outline(documents: Sequence[Document]) -> list[Part]:
    """The parts that have words, in reading order, each with a name of its own."""
    parts = _without_book_title(list(_parts(documents)))
    if len(parts) == 1:
        parts = list(_stretches(parts[0]))
    seen: Counter[str] = Counter()
    named = []
    for part in parts:
        name = SEPARATOR.join(heading.title for heading in part.path)
        seen[name] += 1
        named.append(replace(part, name=name if seen[name] == 1 else f"{name} ({seen[name]})"))
    return named


def _parts(documents: Sequence[Document]) -> Iterator[Part]:
    path: tuple[Heading, ...] = ()
    number = 0
    for document in documents:
        blocks = blocks_with_headings(document)
        if blocks and blocks[0].kind != "heading":
            path = (Heading(number := number + 1, _LEVEL_OF_A_FILE, _file_title(document.id)),)
        for is_heading, run in groupby(blocks, lambda block: block.kind == "heading"):
            if not is_heading:
                own = _slice(document, list(run))
                if any(map(str.isalpha, own.text)):
                    yield Part("", path, own)
                continue
            for block in run:
                title = document.text[block.start : block.end].replace("\n", " ")
                heading = Heading(number := number + 1, block.level, title)
                path = (*(outer for outer in path if outer.level < block.level), heading)


# Deeper than any heading, so that the first heading in the file takes its place.
_LEVEL_OF_A_FILE = 99


def _file_title(name: str) -> str:
    return name.removesuffix(PurePosixPath(name).suffix) if name.strip("-") else "Start"


def _slice(document: Document, blocks: Sequence[Block]) -> Document:
    start, end = blocks[0].start, blocks[-1].end
    bold = document.bold[bisect_left(document.bold, (start,)) : bisect_left(document.bold, (end,))]
    return Document(
        document.id,
        document.text[start:end],
        blocks=tuple(replace(b, start=b.start - start, end=b.end - start) for b in blocks),
        bold=tuple((first - start, after - start) for first, after in bold),
    )


def _without_book_title(parts: list[Part]) -> list[Part]:
    """A heading that all the rest are under says nothing of where they are."""
    roots = {part.path[0] for part in parts if part.path[0].level != _LEVEL_OF_A_FILE}
    if len(roots) != 1:
        return parts
    return [replace(part, path=part.path[1:] or part.path) for part in parts]


def _stretches(part: Part) -> Iterator[Part]:
    if len(part.document.text) < 3 * _STRETCH:
        yield part
        return
    runs = groupby(part.document.blocks, lambda block: block.start // _STRETCH)
    for number, (_, blocks) in enumerate(runs, 1):
        own = _slice(part.document, list(blocks))
        if any(map(str.isalpha, own.text)):
            yield Part("", (Heading(number, 1, f"Stretch {number}"),), own)
