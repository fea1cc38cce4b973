"""HTML, which Markdown and EPUB also go through."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace

from lxml import etree
from lxml.html import HtmlElement, HTMLParser

from difficulty.core.document import Kind
from difficulty.core.errors import DocumentError
from difficulty.readers.assembly import Paragraph
from difficulty.readers.main_content import main_content
from difficulty.readers.markers import BULLET, numeral
from difficulty.readers.plain import decode

_NOT_PROSE = frozenset(
    "head title script style template pre svg math nav iframe object canvas audio video noscript "
    "button select textarea del s strike rt rp dialog".split()
)
# ARIA's roles, EPUB's types, and the classes that Sphinx, MediaWiki and site themes use.
_APPARATUS = frozenset(
    "navigation toc landmarks page-list pagebreak pagenum noteref footnote footnotes endnotes "
    "backlink headerlink mw-editsection sr-only visually-hidden screen-reader-text math".split()
)
_BLOCKS = frozenset(
    "address article aside blockquote body caption center dd details div dl dt fieldset "
    "figcaption figure footer form h1 h2 h3 h4 h5 h6 header hgroup hr legend li main nav ol p pre "
    "section summary table td th tr ul".split()
)
_HIDDEN = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden", re.IGNORECASE)
_WEIGHT = re.compile(r"(?<![\w-])font-weight\s*:\s*(?:(bold|[6-9]00)|\w+)", re.IGNORECASE)
_CLASS = re.compile(r"(?:span)?\.([\w-]+)")
_LIST_STYLE = re.compile(r"list-style(?:-type)?\s*:\s*(lower|upper)-(alpha|latin|roman)")
# Browsers show what follows these tags, and libxml2 drops it.
_EARLY_END = re.compile(r"</(?:body|html)\s*>", re.IGNORECASE)
_LAST_LINE = 65535  # libxml2 counts no further
_WRAP = re.compile(r"[\r\n]")


def read(data: bytes) -> Iterator[Paragraph]:
    return paragraphs(main_content(parse(decode(data))), line_of)


def line_of(element: HtmlElement) -> str:
    line = element.sourceline or 1
    return f"line {line}" if line < _LAST_LINE else f"line {_LAST_LINE} or later"


def parse(markup: str, stylesheets: str = "") -> HtmlElement:
    """The page's tree, less all that is not prose."""
    parser = HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True)
    root = etree.fromstring(f"{_EARLY_END.sub('', markup)}<p></p>".encode(), parser)
    if root is None or parser.error_log.filter_from_fatals():
        raise DocumentError("This page's HTML is damaged. Save its text as a text file.")
    _apply_bold_classes(root, stylesheets + " ".join(root.xpath("//style/text()")))
    for element in [element for element in root.iterdescendants() if _is_not_prose(element)]:
        element.clear(keep_tail=True)
    return root


def _apply_bold_classes(root: HtmlElement, css: str) -> None:
    """LibreOffice, Google Docs and Calibre make a word bold by a class of their own."""
    rules = (rule.rpartition("{") for rule in css.split("}"))
    bold = {
        named[1]
        for selectors, _, body in rules
        if (weight := _WEIGHT.search(body)) and weight[1]
        for selector in selectors.split(",")
        if (named := _CLASS.fullmatch(selector.strip()))
    }
    for span in root.iter("span"):
        if bold.intersection(span.classes):
            span.set("style", f"{span.get('style', '')};font-weight:bold")


def paragraphs(root: HtmlElement, source: Callable[[HtmlElement], str]) -> Iterator[Paragraph]:
    contexts, current = [_Context()], Paragraph(source(root))
    for event, element in etree.iterwalk(root, events=("start", "end")):
        if event == "start":
            contexts.append(_inside(element, contexts[-1]))
            text = "\n" if element.tag == "br" else _WRAP.sub(" ", element.text or "")
        else:
            contexts.pop()
            text = "" if element is root else _WRAP.sub(" ", element.tail or "")
        context = contexts[-1]
        if element.tag in _BLOCKS:
            yield current
            current = Paragraph(source(element), context.kind, context.level)
        if text.strip() and context.marker:
            current.marker = context.marker.pop()
        current.runs.append((text, context.bold))
    yield current


@dataclass
class _Context:
    """What an element takes from those around it. An item's first text uses up its `marker`."""

    kind: Kind = "paragraph"
    level: int = 0
    bold: bool = False
    depth: int = 0
    style: str = ""
    count: list[int] = field(default_factory=lambda: [0])
    marker: list[str] = field(default_factory=list)


def _inside(element: HtmlElement, outer: _Context) -> _Context:
    tag = element.tag
    # Google Docs wraps a whole text in <b style="font-weight:normal">.
    if weight := _WEIGHT.search(element.get("style", "")):
        outer = replace(outer, bold=bool(weight[1]))
    elif tag in ("b", "strong", "dfn"):
        outer = replace(outer, bold=True)
    if tag in ("h1", "h2", "h3", "h4", "h5", "h6"):
        return replace(outer, kind="heading", level=int(tag[1]))
    if tag in ("td", "th"):
        return replace(outer, kind="cell", level=0)
    if tag in ("ol", "ul"):
        count = [_number(element, "start", 1) - 1]
        return replace(outer, depth=outer.depth + 1, style=_style(element), count=count)
    if tag == "li":
        outer.count[0] = _number(element, "value", outer.count[0] + 1)
        marker = f"{numeral(outer.count[0], outer.style)}." if outer.style else BULLET
        return replace(outer, kind="item", level=outer.depth or 1, marker=[marker])
    return outer


def _style(element: HtmlElement) -> str:
    if css := _LIST_STYLE.search(element.get("style", "")):
        letter = "i" if css[2] == "roman" else "a"
        return letter.upper() if css[1] == "upper" else letter
    return element.get("type", "1") if element.tag == "ol" else ""


def _number(element: HtmlElement, attribute: str, default: int) -> int:
    value = element.get(attribute, "").strip()
    return int(value) if value.isdecimal() else default


def _is_not_prose(element: HtmlElement) -> bool:
    if element.tag == "body":  # often hidden until a script has run
        return False
    names = " ".join(element.get(name, "") for name in ("role", "epub:type", "class")).split()
    return (
        element.tag in _NOT_PROSE
        or any(name.removeprefix("doc-") in _APPARATUS for name in names)
        or element.get("hidden") in ("", "hidden", "true")
        or bool(_HIDDEN.search(element.get("style", "")))
        or (element.tag == "sup" and (element.find("a") is not None or _is_in_link(element)))
    )


def _is_in_link(element: HtmlElement) -> bool:
    return element.getparent().tag == "a" and not element.getparent().text
