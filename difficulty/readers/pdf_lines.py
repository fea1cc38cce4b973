"""The lines of type on a PDF's pages, in the order in which they were set.

That is the reading order in what word processors, browsers and TeX write, columns included.
"""

import io
import logging
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby, islice, pairwise
from statistics import median_high

from pdfminer.converter import PDFPageAggregator
from pdfminer.layout import LTChar, LTContainer, LTImage, LTItem
from pdfminer.pdfdocument import PDFEncryptionError
from pdfminer.pdfinterp import PDFPageInterpreter, PDFResourceManager
from pdfminer.pdfpage import PDFPage

from difficulty.core.errors import DocumentError
from difficulty.readers import limits
from difficulty.readers.assembly import Run
from difficulty.readers.containers import LOCKED
from difficulty.readers.markers import TYPED

# It warns of every flaw that it can read past.
logging.getLogger("pdfminer").setLevel(logging.ERROR)

_BOLD = re.compile(r"bold|black|heavy|demi|-medi$|cmbx|sfbx|(?-i:[a-z][OT]B\b)", re.IGNORECASE)
_FIXED_WIDTH = re.compile(r"mono(?!type)|courier|consolas|menlo|cmtt|sftt", re.IGNORECASE)
_NO_GLYPH = re.compile(r"\(cid:\d+\)")
# In units of the type's size:
_SPACE = 0.15
_GUTTER = 2.0


@dataclass(frozen=True)
class Line:
    """Lengths are in points, from the page's bottom left. `rise` is a share of its height."""

    page: int
    text: str
    runs: list[Run]
    left: float
    right: float
    baseline: float
    rise: float
    size: float
    bold: bool
    fixed_width: bool
    opens_note: bool


def pages_of_lines(data: bytes) -> list[list[Line]]:
    resources = PDFResourceManager()
    device = PDFPageAggregator(resources)
    pages, pictured, characters, unknown = [], 0, 0, 0
    for number, page in enumerate(_pages(data), 1):
        PDFPageInterpreter(resources, device).process_page(page)
        layout = device.get_result()
        items = list(_leaves(layout))
        glyphs = [item for item in items if isinstance(item, LTChar) and _is_level(item)]
        characters += len(glyphs)
        limits.check(characters, limits.CHARACTERS, "characters")
        unknown += sum(bool(_NO_GLYPH.match(glyph.get_text())) for glyph in glyphs)
        # A scanner may stamp its name or a number on each page.
        pictured += len(glyphs) < 50 and any(_fills(item, layout.height) for item in items)
        pages.append([_line(number, row, layout.height) for row in _rows(glyphs)])
    if (pictured > len(pages) / 2 and characters < 100 * len(pages)) or not any(pages):
        raise DocumentError(
            "This PDF has no text to read: it looks scanned. Run text recognition (OCR) on it."
        )
    if unknown > characters / 5:
        raise DocumentError(
            "This PDF's fonts do not say which letters they show. Export it again, or run text "
            "recognition (OCR) on it."
        )
    return pages


def _pages(data: bytes) -> list[PDFPage]:
    try:
        pages = list(islice(PDFPage.get_pages(io.BytesIO(data)), limits.PAGES + 1))
    except PDFEncryptionError as error:
        raise DocumentError(LOCKED) from error
    limits.check(len(pages), limits.PAGES, "pages")
    return pages


def _leaves(item: LTItem) -> Iterator[LTItem]:
    if isinstance(item, LTContainer):
        for child in item:
            yield from _leaves(child)
    else:
        yield item


def _fills(item: LTItem, height: float) -> bool:
    return isinstance(item, LTImage) and item.height > height / 2


def _is_level(glyph: LTChar) -> bool:
    """Slanted and sideways type is a watermark, a stamp or the label of an axis."""
    return glyph.size > 0 and abs(glyph.matrix[1]) < 0.2 * abs(glyph.matrix[0])


def _rows(glyphs: list[LTChar]) -> Iterator[list[LTChar]]:
    """A wide gap parts two cells of a table, but not a list's number from its item."""
    row: list[LTChar] = []
    for glyph in glyphs:
        if row:
            last = row[-1]
            size, gap = max(last.size, glyph.size), glyph.x0 - last.x1
            is_apart = gap > _GUTTER * size and not _is_marker(row)
            if is_apart or gap < -_GUTTER * size or abs(glyph.y0 - last.y0) > 0.7 * size:
                yield row
                row = []
        if row or glyph.get_text().strip():
            row.append(glyph)
    if row:
        yield row


def _is_marker(row: list[LTChar]) -> bool:
    text = "".join(glyph.get_text() for glyph in row)
    return bool((typed := TYPED.match(f"{text} x")) and typed.end() > len(text))


def _line(page: int, row: list[LTChar], height: float) -> Line:
    inked = [glyph for glyph in row if glyph.get_text().strip()]
    size = median_high(glyph.size for glyph in inked)
    baseline = median_high(glyph.matrix[5] for glyph in inked)
    pieces = [(row[0].get_text(), row[0].fontname)]
    for last, glyph in pairwise(row):
        shown = "" if _is_note_mark(glyph, baseline, size) else glyph.get_text()
        space = " " if glyph.x0 - last.x1 > _SPACE * size else ""
        pieces.append((space + shown, glyph.fontname))
    fonts = [
        (_NO_GLYPH.sub("", "".join(text for text, _ in group)), str(font))
        for font, group in groupby(pieces, key=lambda piece: piece[1])
    ]
    runs = [(text, bool(_BOLD.search(font))) for text, font in fonts]
    return Line(
        page=page,
        text="".join(text for text, _ in runs).strip(),
        runs=runs,
        left=row[0].x0,
        right=inked[-1].x1,
        baseline=baseline,
        rise=baseline / height,
        size=round(size, 1),
        bold=all(bold for text, bold in runs if text.strip()),
        fixed_width=all(_FIXED_WIDTH.search(font) for text, font in fonts if text.strip()),
        opens_note=_is_note_mark(row[0], baseline, size),
    )


def _is_note_mark(glyph: LTChar, baseline: float, size: float) -> bool:
    return glyph.matrix[5] - baseline > size / 4 and glyph.get_text().isdigit()
