"""The lessons of CK-12's Concepts books, from PDF text that keeps the printed lines."""

import re
from collections.abc import Iterator

from wordfreq import zipf_frequency

from difficulty.corpora.lesson import Lesson
from difficulty.corpora.manifest import Manifest

# A lesson opens a page, below the running head. Elsewhere "2.1 Million" is a table's cell.
_HEADING = re.compile(r"\f(?:[^\n\f]*\n){0,8}?(\d+)\.(\d+) (?=[^\n\d]*[A-Z])([^\n]+)")
_END_MATTER = re.compile(
    r"^\f?(?:Summary|Review|Practice|Explore More|Vocabulary|Questions|Making Connections)$",
    re.MULTILINE,
)
_NOT_PROSE = re.compile(r"[•–]|\d+\. |[a-z]\. |[QA]: |Step \d|FIGURE|TABLE")
_SENTENCE_END = re.compile(r"""[.?!:]["”’)]?$""")
_BROKEN_WORD = re.compile(r"(\w+)-\n(\w+)")
# In characters. A full line of the body has 100 to 125, and one of a caption about 40.
_FULL_LINE = 100
_NARROWEST_BODY = 85


def lessons(book: str) -> list[Lesson]:
    manifest = Manifest("ck12-concepts")
    (path,) = (path for path, facts in manifest.files.items() if facts["book"] == book)
    return parse(manifest.fetch(path).read_text("utf-8"))


def parse(book: str) -> list[Lesson]:
    """Each lesson up to its summary or exercises. A chapter's "References" are picture credits."""
    headings = list(_headings(book))
    ends = [heading.start() for heading in headings[1:]] + [len(book)]
    return [
        Lesson(heading[1], f"{heading[1]}.{heading[2]}", _body(book[heading.end() : end]))
        for heading, end in zip(headings, ends, strict=False)
        if heading[3] != "References"
    ]


def _headings(book: str) -> Iterator[re.Match[str]]:
    chapter, lesson = 0, 0
    for heading in _HEADING.finditer(book):
        number = int(heading[1]), int(heading[2])
        is_next = (chapter, lesson) < number <= (chapter, lesson + 3) or number == (chapter + 1, 1)
        if is_next and ". . ." not in heading.string[heading.start() : heading.end() + 200]:
            chapter, lesson = number
            yield heading


def _body(lesson: str) -> tuple[str, ...]:
    blocks = _END_MATTER.split(lesson, maxsplit=1)[0].replace("\f", "").split("\n\n")
    return tuple(
        _BROKEN_WORD.sub(_rejoin, "\n".join(lines)).replace("\n", " ")
        for block in blocks
        for lines in _paragraphs(block.strip().split("\n"))
        if len(lines[0]) >= _NARROWEST_BODY
        and not _NOT_PROSE.match(lines[0])
        and not lines[0][0].islower()  # the rest of a bullet, or of a paragraph cut by a page
    )


def _paragraphs(lines: list[str]) -> Iterator[list[str]]:
    """Nothing marks a paragraph's end but a line that stops short."""
    start = 0
    for end, line in enumerate(lines, 1):
        stops_short = len(line) < (_FULL_LINE if _SENTENCE_END.search(line) else _NARROWEST_BODY)
        if stops_short or end == len(lines) or _NOT_PROSE.match(lines[end]):
            yield lines[start:end]
            start = end


def _rejoin(match: re.Match[str]) -> str:
    """Close "mole-cule", and leave "single-celled" its hyphen."""
    head, tail = match.groups()
    is_compound = zipf_frequency(head + tail, "en") < 1.5 and all(
        zipf_frequency(part, "en") > 2.5 for part in (head, tail)
    )
    return f"{head}-{tail}" if is_compound else head + tail
