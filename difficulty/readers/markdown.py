"""Markdown: CommonMark, with tables, footnotes, formulas and front matter."""

import re
from collections.abc import Iterator

from lxml.html import HtmlElement
from markdown_it import MarkdownIt
from markdown_it.token import Token
from mdit_py_plugins.dollarmath import dollarmath_plugin
from mdit_py_plugins.footnote import footnote_plugin
from mdit_py_plugins.front_matter import front_matter_plugin

from difficulty.readers import html, limits
from difficulty.readers.assembly import Paragraph
from difficulty.readers.markers import TYPED
from difficulty.readers.plain import decode

# Pandoc's and site generators' attributes and fences, which CommonMark would leave as text.
_DIRECTIVE = re.compile(r"\{(?::? ?[#.][A-Za-z]|width=|height=)[^{}\n]*\}|^:::.*", re.MULTILINE)


def read(data: bytes) -> Iterator[Paragraph]:
    text = decode(data).replace("\u00a0", " ")  # which would not end a marker such as "#"
    limits.check(len(text), limits.CHARACTERS, "characters")
    parser = (
        MarkdownIt("commonmark", {"maxNesting": 100})
        .enable(["table", "strikethrough"])
        .use(front_matter_plugin)
        .use(footnote_plugin)
        .use(dollarmath_plugin, allow_space=False, allow_digits=False)
    )
    tokens = parser.parse(_DIRECTIVE.sub("", text))
    for token in tokens:
        _keep_place(token)
        _keep_lettered_lines(token)
    root = html.parse(parser.renderer.render(tokens, parser.options, {}))
    return html.paragraphs(root, _lines(root).__getitem__)


def _keep_place(token: Token) -> None:
    if token.map and token.type == "html_block":
        token.content = f'<hr data-line="{token.map[0] + 1}">{token.content}'
    elif token.map:
        token.attrSet("data-line", str(token.map[0] + 1))


def _keep_lettered_lines(token: Token) -> None:
    """CommonMark has no lettered lists, and would run a question's options into one line."""
    children = token.children or []
    starts = [
        place
        for place, child in enumerate(children)
        if (place == 0 or children[place - 1].type == "softbreak") and TYPED.match(child.content)
    ]
    for place in starts:
        if place and len(starts) > 1:
            children[place - 1].type = "hardbreak"


def _lines(root: HtmlElement) -> dict[HtmlElement, str]:
    """An element with no line of its own, such as a cell, is on the last line seen."""
    line = "1"
    return {at: f"line {(line := at.get('data-line', line))}" for at in root.iter()}
