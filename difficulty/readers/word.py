"""Word files: the body as it reads with every tracked change accepted.

python-docx's own paragraphs leave out insertions, content controls and text boxes, so this walks
the tree that it loads.
"""

import io
import re
from collections.abc import Iterator

import docx
from docx.opc.constants import RELATIONSHIP_TYPE
from lxml import etree
from lxml.etree import _Element as Element

from difficulty.readers.assembly import Paragraph, Run
from difficulty.readers.containers import open_archive
from difficulty.readers.word_styles import Numbering, Styles, W, is_on, setting

# A text box is stored twice, the second time as a fallback for old versions of Word.
_UNSEEN = (f"{W}del", f"{W}moveFrom", f"{W}rt", "{*}Fallback")
_CHARACTERS = {
    **dict.fromkeys([f"{W}br", f"{W}cr"], "\n"),
    **dict.fromkeys([f"{W}tab", f"{W}ptab"], " "),
    f"{W}noBreakHyphen": "-",
}
_NOT_PROSE = re.compile(
    r"(?:toc|contents) (?:\d|heading)|table of figures|(?:source )?code(?: block)?"
    r"|preformatted text|html preformatted"
)
_HEADING = re.compile(r"heading ([1-9])|title")


def read(data: bytes) -> Iterator[Paragraph]:
    open_archive(data)
    file = docx.Document(io.BytesIO(data))
    styles = Styles(file.styles.element)
    numbering = Numbering(
        link.target_part.element
        for link in file.part.rels.values()
        if link.reltype == RELATIONSHIP_TYPE.NUMBERING
    )
    carried: list[Run] = []
    for number, (element, runs_on) in enumerate(_accepted(file.element.body), 1):
        holders = styles.behind(element, "pPr/pStyle")
        runs = carried + list(_runs(element, holders[1:], styles))
        carried = runs if runs_on else []
        if not runs_on and not _NOT_PROSE.fullmatch((setting(holders, "name") or "").lower()):
            yield _paragraph(f"paragraph {number}", holders, numbering, runs)


def _accepted(body: Element) -> list[tuple[Element, bool]]:
    """Each paragraph, and whether it runs on into the next because its end was deleted."""
    marks = body.xpath(".//w:p[w:pPr/w:rPr[w:del or w:moveFrom]][following-sibling::w:p]")
    deleted = set(marks)
    etree.strip_elements(body, *_UNSEEN, with_tail=False)
    return [(element, element in deleted) for element in body.iter(f"{W}p")]


def _paragraph(
    source: str, holders: list[Element], numbering: Numbering, runs: list[Run]
) -> Paragraph:
    depth = int(setting(holders, "pPr/numPr/ilvl") or 0)
    marker = numbering.next_marker(setting(holders, "pPr/numPr/numId"), depth)
    if level := _heading_level(holders):
        return Paragraph(source, "heading", level, marker, runs)
    if marker:
        return Paragraph(source, "item", depth + 1, marker, runs)
    in_table = next(holders[0].iterancestors(f"{W}tc"), None) is not None
    return Paragraph(source, "cell" if in_table else "paragraph", runs=runs)


def _heading_level(holders: list[Element]) -> int:
    if named := _HEADING.fullmatch((setting(holders, "name") or "").lower()):
        return int(named[1] or 1)
    return (int(setting(holders, "pPr/outlineLvl") or 9) + 1) % 10  # 9 is body text


def _runs(paragraph: Element, inherited: list[Element], styles: Styles) -> Iterator[Run]:
    for run in paragraph.iter(f"{W}r"):
        holders = styles.behind(run, "rPr/rStyle") + inherited
        if next(run.iterancestors(f"{W}p")) is paragraph and not _is_unread(holders):
            pieces = (
                part.text or "" if part.tag == f"{W}t" else _CHARACTERS.get(part.tag, "")
                for part in run
            )
            yield "".join(pieces), is_on(holders, "rPr/b")


def _is_unread(holders: list[Element]) -> bool:
    return any(is_on(holders, f"rPr/{name}") for name in ("vanish", "strike", "dstrike"))
