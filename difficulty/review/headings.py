"""Headings that were typed and not formatted, as in plain text."""

import re
from collections.abc import Iterator
from dataclasses import replace

from difficulty.core.document import Block, Document
from difficulty.text import layout

_NUMBER = (
    r"(?:\d+(?:\.\d+)*|[IVXLC]+|[A-Z]|(?i:one|two|three|four|five|six|seven|eight|nine|ten))\b"
)
_DIVISIONS = {"part": 1, "unit": 1, "chapter": 2, "appendix": 2, "lesson": 3, "section": 3}
_NUMBERING = re.compile(
    rf"(?:(?P<division>(?i:{'|'.join(_DIVISIONS)}))\s+{_NUMBER}|(?P<digits>\d+(?:\.\d+)*+)(?=[\s.:)]))"
    r"[\s.:)–—-]*"
)
_UNDERLINE = re.compile(r"\s*\n\s*(={3,}|-{3,})\s*?(?=\n|$)")
_WORDS_AT_MOST = 12
_LOWEST = 6


def without_number(title: str) -> str:
    """A title that renumbering does not change.

    >>> without_number("Chapter 2: Cells"), without_number("4.1 Roots"), without_number("Unit 3")
    ('Cells', 'Roots', 'Unit 3')
    >>> without_number("3.1")
    '3.1'
    """
    number = _NUMBERING.match(title)
    return title[number.end() if number else 0 :] or title


def blocks_with_headings(document: Document) -> list[Block]:
    """The document's blocks. If under two are headings, those that look like one become one."""
    blocks = list(document.blocks or _plain_blocks(document.text))
    if sum(block.kind == "heading" for block in blocks) > 1:
        return blocks
    return list(_promoted(document.text, blocks))


def _promoted(text: str, blocks: list[Block]) -> Iterator[Block]:
    lines, chapter = [*(text[block.start : block.end] for block in blocks), ""], ""
    for at, block in enumerate(blocks):
        is_in_list = at > 0 and block.kind == blocks[at - 1].kind == "item"
        is_open = block.kind != "heading" and not is_in_list
        level = _level(block, lines[at], lines[at + 1]) if is_open else 0
        if level == _DIVISIONS["chapter"]:
            if lines[at] == chapter:
                continue  # a running head
            chapter = lines[at]
        yield replace(block, kind="heading", level=level) if level else block


def _plain_blocks(text: str) -> Iterator[Block]:
    line, position = 1, 0
    for start, end in layout.blocks(text):
        line += text.count("\n", position, start)
        marker = text[position:start].rpartition("\n")[2].strip()
        position, source = start, f"line {line}"
        first_line_end = text.find("\n", start, end)
        rule = _UNDERLINE.match(text, end if first_line_end < 0 else first_line_end)
        if rule and text[rule.start() - 1] != ".":
            yield Block("heading", start, rule.start(), source, 1 + (rule[1][0] == "-"))
            yield Block("paragraph", min(rule.end(), end), end, source)
        elif marker and not marker.strip("#"):
            yield Block("heading", start, end, source, len(marker))
        elif len(marker) < 5 and marker:
            yield Block("item", start, end, source, 1, marker)
        elif text[start:end].strip("=-"):
            yield Block("paragraph", start, end, source)


def _level(block: Block, text: str, following: str) -> int:
    """0 unless it is a short, unpunctuated line that has a number or stands above a paragraph."""
    title = without_number(text)
    is_line = len(text.split()) <= _WORDS_AT_MOST and title[:1].isupper() and block.kind != "cell"
    if not is_line or ". ." in text or (text[-1] in '.,;:!"”' and title != text[:-1] + "."):
        return 0
    number = _NUMBERING.match(text)
    if number and number["division"]:
        return _DIVISIONS[number["division"].lower()]
    is_above_title = following[:1].isupper() and following[-1].isalpha() and number
    if len(following.split()) <= _WORDS_AT_MOST and not (
        is_above_title or _NUMBERING.match(following)
    ):
        return 0
    if number or block.marker[:1].isdigit():
        depth = (number["digits"] if number else "").count(".")
        return min(2 + depth, _LOWEST) if text[-1] != "?" else 0
    return _LOWEST if block.kind == "paragraph" and text[-1] != "." else 0
