"""Finding a web page's own text among its menus, sidebars and footers.

The page's landmarks and names decide. Extractors that go by the density of text rebuild the tree
without its line numbers and list styles, and drop the short lines of a worksheet.
"""

import re
from collections import Counter

from lxml.html import HtmlElement

_ROLES = frozenset("banner complementary contentinfo dialog alertdialog menu search".split())
_NAMES = re.compile(
    r"(?<![a-z])(?:nav|navbar|navbox|navigation|menu|breadcrumbs?|sidebar|footer|masthead|toc|"
    r"cookies?|consent|comments?|related|share|sharing|social|newsletter|subscribe|promo|ads?|"
    r"advert|advertisement|pagination|pager|skip|popup|modal|respond|commentlist|"
    r"sharedaddy|author-bio|widget-area)(?![a-z])"
)
_BOXES = ("div", "section", "ul", "ol", "table", "td", "p", "form", "header", "aside", "footer")
_LEAST = 0.05
_MOST = 0.5
_ARTICLE_LETTERS = 1000
_MOSTLY_LINKS = 0.8
_LABEL_LETTERS = 100


def main_content(root: HtmlElement) -> HtmlElement:
    root = _landmark(root)
    whole = _prose(root)
    title = None if root.tag == "html" else root.find(".//h1")
    # A wrapper around the text is often named for what is beside it: "has-sidebar".
    wrappers = {*([] if title is None else title.iterancestors()), *_around_text(root)}
    for element in list(root.iterdescendants(*_BOXES)):
        is_furniture = element not in wrappers and _is_furniture(element, root)
        if is_furniture and _prose(element) <= _MOST * whole:
            element.clear(keep_tail=True)
    for element in list(root.iterdescendants("ul", "ol", "div", "p", "td")):
        if _is_links(element) and whole:
            element.clear(keep_tail=True)
    return root


def _landmark(root: HtmlElement) -> HtmlElement:
    mains = root.xpath(".//main | .//*[@role='main']")
    if mains and _prose(main := max(mains, key=_prose)) > _LEAST * _prose(root):
        root = main
    articles = root.xpath(".//article[not(ancestor::article)]")
    # Several articles are the parts of one page, unless one is far longer than the teasers.
    if articles:
        longest = max(articles, key=_prose)
        share = 0.25 if longest.find(".//h1") is not None else 0.75
        if _prose(longest) > max(share * _prose(root), 0.7 * sum(map(_prose, articles))):
            return longest
    return root


def _around_text(root: HtmlElement) -> list[HtmlElement]:
    """The element with the longest run of paragraphs, and those around it."""
    lengths: Counter[HtmlElement] = Counter()
    for paragraph in root.iter("p"):
        lengths[paragraph.getparent()] += _prose(paragraph)
    for element, length in lengths.most_common(1):
        if length > _ARTICLE_LETTERS:
            return [element, *element.iterancestors()]
    return []


def _is_furniture(element: HtmlElement, root: HtmlElement) -> bool:
    if element.tag == "header":
        is_the_texts = root.tag != "html" or element.xpath("ancestor::article | ancestor::section")
        return not is_the_texts and element.xpath(".//a | .//nav | .//img") != []
    if element.tag in ("aside", "footer") or element.get("role") in _ROLES:
        return True
    if element.tag == "div" and element.get("title") in ("header", "footer"):  # LibreOffice's
        return True
    # Generators make a section's id from its heading: "social-insects".
    identifier = element.get("id", "")
    heading = element.xpath("string(*[1][self::h2 or self::h3 or self::h4])")
    is_prose = heading and element.find("p") is not None and element.find(".//a[@href]") is None
    if element.tag == "section" or "section" in element.classes or is_prose:
        identifier = identifier if identifier == "comments" else ""
    names = f"{element.get('class', '')} {identifier}".lower()
    return bool(_NAMES.search(names)) or identifier == "header"


def _is_links(element: HtmlElement) -> bool:
    """A menu or a lone link, as against a sentence with links in it."""
    if element.find(".//a[@href]") is None or element.xpath(".//h1 | .//p | ancestor::li"):
        return False
    is_sentence = element.tag == "p" and element.text_content().strip().endswith(tuple(".?!"))
    labels = min(_LABEL_LETTERS, (1 - _MOSTLY_LINKS) * _letters(element))
    return not is_sentence and _prose(element) < labels


def _prose(element: HtmlElement) -> int:
    return _letters(element) - sum(map(_letters, element.iterfind(".//a[@href]")))


def _letters(element: HtmlElement) -> int:
    return sum(map(str.isalnum, element.text_content()))
