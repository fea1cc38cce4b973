"""CK-12 Biology, from a PDF's text that has one section a line: a heading, a tab and the body."""

import re
from dataclasses import dataclass

from difficulty.corpora.manifest import Manifest

# What follows a table's caption is its cells, run together.
_TABLE = re.compile(r"\bTable \d+\.\d+:.*")


@dataclass(frozen=True)
class Section:
    """A heading may be damaged, or be the start of a sentence, so it only serves for matching."""

    heading: str
    text: str


def sections() -> dict[int, Section]:
    manifest = Manifest("ck12-biology")
    (path,) = manifest.files
    return parse(manifest.fetch(path).read_text("utf-8"))


def parse(book: str) -> dict[int, Section]:
    """The sections by line number, from 1."""
    lines = (line.partition("\t") for line in book.split("\n"))
    return {
        number: Section(" ".join(heading.split()), _TABLE.sub("", body).strip())
        for number, (heading, tab, body) in enumerate(lines, 1)
        if tab
    }
