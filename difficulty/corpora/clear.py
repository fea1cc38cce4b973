"""CLEAR (Crossley et al., 2021): 4,724 excerpts, whose ease teachers compared in pairs."""

import re
from contextlib import closing
from dataclasses import dataclass
from statistics import fmean
from typing import Any
from urllib.parse import urlsplit

from openpyxl import load_workbook

from difficulty.corpora.manifest import Manifest

_GUTENBERG_BOOK = re.compile(r"gutenberg\.org/\D*(\d+)")


@dataclass(frozen=True)
class Excerpt:
    """`easiness` is the Bradley-Terry score: higher is easier. A `group` shares a source."""

    id: str
    text: str
    easiness: float
    standard_error: float
    lexile: float
    group: str


def load() -> list[Excerpt]:
    manifest = Manifest("clear")
    (path,) = manifest.files
    with closing(load_workbook(manifest.fetch(path), read_only=True, data_only=True)) as workbook:
        header, *rows = workbook.worksheets[0].values
    return [_excerpt(dict(zip(header, row, strict=False))) for row in rows if any(row)]


def _excerpt(row: dict[str, Any]) -> Excerpt:
    return Excerpt(
        id=str(row["ID"]),
        text=row["Excerpt"].strip(),
        easiness=float(row["BT_easiness"]),
        standard_error=float(row["s.e."]),
        lexile=band_middle(str(row["Lexile Band"])),
        group=source(row["URL"] or "", row["Anthology"] or "", str(row["Title"])),
    )


def band_middle(band: str) -> float:
    """
    >>> band_middle("900"), band_middle("410L - 600L")
    (900.0, 505.0)
    """
    return fmean(map(int, re.findall(r"\d+", band)))


def source(url: str, anthology: str, title: str) -> str:
    """The book or page that an excerpt comes from."""
    if book := _GUTENBERG_BOOK.search(url):
        return f"gutenberg.org/{book[1]}"
    address = urlsplit(url.strip())
    page = address.path.rstrip("/") + (f"?{address.query}" if address.query else "")
    if address.netloc and page:
        return address.netloc.removeprefix("www.") + page
    # A bare site's anthologies are reading levels, and it tells one story at several of them.
    name = title if address.netloc else anthology or title
    return " ".join(re.findall(r"\w+", name.casefold()))
