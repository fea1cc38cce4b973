"""What a Word file's styles and numbering make of a paragraph."""

import re
from collections import defaultdict
from collections.abc import Iterable

from lxml.etree import _Element as Element

from difficulty.readers.markers import BULLET, numeral

W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_NUMERALS = {"lowerLetter": "a", "upperLetter": "A", "lowerRoman": "i", "upperRoman": "I"}


def setting(holders: Iterable[Element], path: str) -> str | None:
    """The value at a path such as `rPr/b` in the first holder that has it. A bare switch is 1."""
    for holder in holders:
        if (found := holder.find(W + path.replace("/", f"/{W}"))) is not None:
            return found.get(f"{W}val", "1")
    return None


def is_on(holders: Iterable[Element], path: str) -> bool:
    return setting(holders, path) in ("1", "true", "on")


class Styles:
    def __init__(self, root: Element) -> None:
        self._by_id = {style.get(f"{W}styleId"): style for style in root.iterfind(f"{W}style")}

    def behind(self, element: Element, path: str) -> list[Element]:
        """An element, the style that it names at `path`, and those on which that is based."""
        chain = [element]
        style = self._by_id.get(setting(chain, path))
        while style is not None and style not in chain:
            chain.append(style)
            style = self._by_id.get(setting([style], "basedOn"))
        return chain


class Numbering:
    """Word stores no list's numbers, so they are counted as its paragraphs go by."""

    def __init__(self, roots: Iterable[Element]) -> None:
        parts = [part for root in roots for part in root]
        self._lists = {p.get(f"{W}numId"): p for p in parts if p.tag == f"{W}num"}
        self._schemes = {p.get(f"{W}abstractNumId"): p for p in parts if p.tag == f"{W}abstractNum"}
        # Lists that share a scheme share their count, until one of them restarts it.
        self._counts: dict[Element, dict[int, int]] = defaultdict(dict)
        self._begun: set[tuple[str, int]] = set()

    def next_marker(self, name: str | None, level: int) -> str:
        if name is None or name not in self._lists or (scheme := self._scheme(name)) is None:
            return ""
        counts = self._counts[scheme]
        restart = setting(self._overrides(name, level), "startOverride")
        if restart and (name, level) not in self._begun:
            counts[level] = int(restart)
        else:
            counts[level] = counts.get(level, self._start(name, scheme, level) - 1) + 1
        self._begun.add((name, level))
        for deeper in [other for other in counts if other > level]:
            del counts[deeper]
        formats = self._formats(name, scheme, level)
        if setting(formats, "numFmt") == "bullet":
            return BULLET
        pattern = setting(formats, "lvlText") or ""
        return re.sub(r"%(\d)", lambda m: self._shown(name, scheme, int(m[1]) - 1), pattern).strip()

    def _scheme(self, name: str) -> Element | None:
        scheme = self._schemes.get(setting([self._lists[name]], "abstractNumId"))
        if scheme is not None and (style := setting([scheme], "numStyleLink")):
            linked = (s for s in self._schemes.values() if setting([s], "styleLink") == style)
            return next(linked, scheme)
        return scheme

    def _overrides(self, name: str, level: int) -> list[Element]:
        return self._lists[name].findall(f"{W}lvlOverride[@{W}ilvl='{level}']")

    def _formats(self, name: str, scheme: Element, level: int) -> list[Element]:
        own = [lvl for over in self._overrides(name, level) for lvl in over.findall(f"{W}lvl")]
        return own + scheme.findall(f"{W}lvl[@{W}ilvl='{level}']")

    def _start(self, name: str, scheme: Element, level: int) -> int:
        restart = setting(self._overrides(name, level), "startOverride")
        return int(restart or setting(self._formats(name, scheme, level), "start") or 1)

    def _shown(self, name: str, scheme: Element, level: int) -> str:
        style = setting(self._formats(name, scheme, level), "numFmt") or ""
        count = self._counts[scheme].get(level, self._start(name, scheme, level))
        return "" if style == "none" else numeral(count, _NUMERALS.get(style, "1"))
