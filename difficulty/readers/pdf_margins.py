"""What a PDF's pages carry beside the text: running heads, page numbers and footnotes."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise, takewhile

from difficulty.readers.pdf_lines import Line

_PAGE_NUMBER = re.compile(
    r"\W*(?:(?:page|p\.)\W*)?(?:\d{1,4}|x{0,3}(?:ix|iv|v?i{0,3}))(?:\s*(?:of|/)\s*\d+)?[^\w.]*",
    re.IGNORECASE,
)
_CONTENTS_ENTRY = re.compile(r"(?:\. ?){5}\s*\w{1,4}$")
_NOTE = re.compile(r"[\d*†‡](?!\d*[.)])")


def body_lines(pages: list[list[Line]], size: float) -> Iterator[Line]:
    """`size` is that of the body's type."""
    margins = [list(_in_margins(page, size)) for page in pages]
    seen_on = defaultdict(set)
    for line in (line for margin in margins for line in margin):
        seen_on[_pattern(line)].add(line.page)
    for page, margin in zip(pages, margins, strict=True):
        running = [
            line
            for line in margin
            if len(seen_on[_pattern(line)]) > 1
            or _PAGE_NUMBER.fullmatch(line.text)
            or not 0.065 < line.rise < 0.945  # where a word processor puts its header and footer
        ]
        kept = [line for line in page if line not in running]
        notes = _footnotes(kept, size)
        yield from (
            line for line in kept if line not in notes and not _CONTENTS_ENTRY.search(line.text)
        )


def _in_margins(page: list[Line], size: float) -> Iterator[Line]:
    """Up to two rows at the top and at the bottom, if a gap sets them off from the rest."""
    for from_top in (True, False):
        lines = sorted(page, key=lambda line: line.baseline, reverse=from_top)
        for count, line in enumerate(lines, 1):
            is_outer = line.rise > 0.85 if from_top else line.rise < 0.2
            if not is_outer or abs(line.baseline - lines[0].baseline) > 1.6 * size:
                break
            if count == len(lines) or abs(lines[count].baseline - line.baseline) > 1.7 * size:
                yield from (outer for outer in lines[:count] if outer.size < 1.15 * size)
                break


def _pattern(line: Line) -> tuple[str, bool]:
    return re.sub(r"[\d\s]+", "", line.text), line.rise > 0.5


def _footnotes(page: list[Line], size: float) -> list[Line]:
    upward = sorted(page, key=lambda line: line.baseline)
    small = list(takewhile(lambda line: line.size < 0.93 * size and line.rise < 0.4, upward))
    while small and not _NOTE.match(small[-1].text):
        small.pop()
    # Notes in the body's own size show only by a raised number, and the gap above it.
    for count, (line, above) in enumerate(pairwise(upward), 1):
        if line.opens_note and line.rise < 0.3 and above.baseline - line.baseline > 1.5 * size:
            small = max(small, upward[:count], key=len)
    return small
