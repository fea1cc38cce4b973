"""The running prose of a book in CNXML, the format of OpenStax and Siyavula."""

from collections.abc import Iterator
from dataclasses import dataclass
from xml.etree.ElementTree import Element, fromstring

from difficulty.corpora.manifest import Manifest

# Private-use characters, left in the text so that a caller can drop a sentence with a hole in it.
MATHS = "\ue000"
REFERENCE = "\ue001"  # a link that the publisher fills in, such as "Figure 2.1"

_NOT_PROSE = frozenset(
    "definition example exercise figure footnote glossary label list media note table title".split()
)
_END_MATTER = frozenset({"critical-thinking", "multiple-choice", "summary", "visual-exercise"})


@dataclass(frozen=True)
class Section:
    """`paragraphs` and `terms` (the bold ones) are its own, without those of its `sections`."""

    id: str
    title: str
    paragraphs: tuple[str, ...]
    terms: tuple[str, ...]
    sections: tuple["Section", ...]

    def walk(self) -> Iterator["Section"]:
        """This section and all those below it, in reading order."""
        yield self
        for section in self.sections:
            yield from section.walk()


@dataclass(frozen=True)
class Chapter:
    title: str
    modules: tuple[str, ...]


def chapters(manifest: Manifest) -> list[Chapter]:
    """In reading order, with units flattened. A module outside any chapter is an untitled one."""
    (path,) = (path for path in manifest.files if path.endswith(".collection.xml"))
    return parse_collection(manifest.fetch(path).read_bytes())


def module(manifest: Manifest, module_id: str) -> Section:
    """A module, as a section that has the module's id. No other file is fetched."""
    return parse_module(manifest.fetch(f"modules/{module_id}/index.cnxml").read_bytes())


def parse_collection(xml: bytes) -> list[Chapter]:
    return list(_chapters(fromstring(xml)))


def parse_module(xml: bytes) -> Section:
    """Figures, tables, lists, notes, exercises, summaries and glossaries are left out."""
    root = fromstring(xml)
    module_id = root.findtext("{*}metadata/{*}content-id", "")
    return _section(module_id, _title(root), root.findall("{*}content/*"))


def _chapters(collection: Element) -> Iterator[Chapter]:
    children = collection.findall("{*}content/*")
    if _tag(collection) == "subcollection" and any(_tag(child) == "module" for child in children):
        modules = collection.iterfind(".//{*}module")
        yield Chapter(_title(collection), tuple(entry.attrib["document"] for entry in modules))
        return
    for child in children:
        if _tag(child) == "module":
            yield Chapter("", (child.attrib["document"],))
        else:
            yield from _chapters(child)


def _section(section_id: str, title: str, children: list[Element]) -> Section:
    paragraphs = [child for child in children if _tag(child) == "para"]
    terms = (_plain(term) for paragraph in paragraphs for term in _terms(paragraph))
    sections = (
        _section(child.get("id", ""), _title(child), list(child))
        for child in children
        if _tag(child) == "section" and _END_MATTER.isdisjoint(child.get("class", "").split())
    )
    return Section(
        section_id,
        title,
        tuple(filter(None, map(_plain, paragraphs))),
        tuple(dict.fromkeys(filter(None, terms))),
        tuple(sections),
    )


def _terms(element: Element) -> Iterator[Element]:
    for child in element:
        if _tag(child) == "term" and child.get("class") != "no-emphasis":
            yield child
        elif _tag(child) not in _NOT_PROSE:
            yield from _terms(child)


def _title(element: Element) -> str:
    title = element.find("{*}title")
    return "" if title is None else _plain(title)


def _plain(element: Element) -> str:
    return " ".join(_inner_text(element).split())


def _inner_text(element: Element) -> str:
    text = element.text or ""
    for child in element:
        # Flattened, ten to the sixth would read as 106.
        is_power = _tag(child) == "sup" and text[-1:].isdigit() and _plain(child)[-1:].isdigit()
        text += (MATHS if is_power else _inline(child)) + (child.tail or "")
    return text


def _inline(element: Element) -> str:
    tag = _tag(element)
    if tag in ("math", "equation"):
        return MATHS
    if tag == "footnote":
        return ""
    if tag in _NOT_PROSE or tag in ("newline", "space"):
        return " "
    text = _inner_text(element)
    return REFERENCE if tag == "link" and not text.strip() else text


def _tag(element: Element) -> str:
    return element.tag.rpartition("}")[2]
