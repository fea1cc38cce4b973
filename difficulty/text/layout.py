"""Finding the paragraphs, headings and list items of plain text.

A line break is either a hard wrap, which means nothing, or the end of a block, which ends a
sentence even without a full stop. A wrap happens only when the next word does not fit.
"""

import re
from collections.abc import Iterator
from itertools import pairwise

from difficulty.core.results import Span

_MARKER = re.compile(
    r"(?:[•◦▪▫‣⁃●○■·]\s*|(?:[-*+–—>]|#{1,6}|\(?(?:\d{1,2}|[a-hA-H])[.)])\s+)(?=\S)"
)
_SENTENCE_END = re.compile(r"[.!?](?!\w)")
_CLOSED = re.compile(r"""[.!?:]["'”’)]*$""")
_WRAP_WIDTHS = range(20, 161)
# Proportional type gives full lines of uneven length.
_FULL_SHARE = 0.75


def blocks(text: str) -> Iterator[Span]:
    """Where each block starts and ends, without its bullet or number."""
    for spans in _runs_of_lines(text):
        lines = [text[start:end] for start, end in spans]
        starts = [0, *_breaks(lines), len(lines)]
        for first, after in pairwise(starts):
            marker = _MARKER.match(lines[first])
            yield spans[first][0] + (marker.end() if marker else 0), spans[after - 1][1]


def _runs_of_lines(text: str) -> Iterator[list[Span]]:
    """The stripped lines between one blank line and the next."""
    run: list[Span] = []
    position = 0
    for line in text.splitlines(keepends=True):
        if stripped := line.strip():
            start = position + len(line) - len(line.lstrip())
            run.append((start, start + len(stripped)))
        elif run:
            yield run
            run = []
        position += len(line)
    if run:
        yield run


def _breaks(lines: list[str]) -> Iterator[int]:
    """The numbers of the lines that start a new block."""
    width = _wrap_width(lines)
    in_list = bool(_MARKER.match(lines[0]))
    for number, (above, line) in enumerate(pairwise(lines), 1):
        needed = len(above) + 1 + len(line.split(maxsplit=1)[0])
        wrapped = width is not None and needed > _FULL_SHARE * width and above[0] != "#"
        if _MARKER.match(line):
            # A wrap can also put a dash or "12." at the start of a line.
            if in_list or not wrapped or _CLOSED.search(above) or line[0] in "•*#":
                in_list = True
                yield number
        elif above[0] == "#" or not (wrapped or line[0].islower() or above[-1] in ",-"):
            in_list = False
            yield number


def _wrap_width(lines: list[str]) -> int | None:
    """The column at which the lines were wrapped; None if each is a paragraph or an item."""
    lengths = sorted(map(len, lines))
    # One long address does not set the width.
    width = lengths[len(lengths) * 4 // 5] if len(lengths) > 5 else lengths[-1]
    is_prose = any(line[0].islower() or _SENTENCE_END.search(line) for line in lines)
    return width if is_prose and width in _WRAP_WIDTHS else None
