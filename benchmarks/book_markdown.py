"""Write a CNXML book from the corpora as Markdown, a file a chapter, to try `difficulty audit` on.

    python benchmarks/book_markdown.py biology-2e biology

The whole book is kept, as an editor would have it: preface, objectives, boxes, captions, tables,
summaries, questions and glossaries. Pictures and formulas are left out.
"""

import re
import sys
from collections.abc import Iterator
from pathlib import Path
from xml.etree.ElementTree import Element, fromstring

from difficulty.corpora import cnxml
from difficulty.corpora.manifest import Manifest

_LEFT_OUT = frozenset("media math equation footnote label solution metadata title".split())
_INLINE = frozenset("term emphasis link sub sup foreign span cite quote newline space".split())
_PROSE = frozenset("para caption item entry meaning".split())


def write_book(name: str, folder: Path) -> list[Path]:
    manifest, paths, number = Manifest(name), [], 0
    folder.mkdir(parents=True, exist_ok=True)
    for place, chapter in enumerate(cnxml.chapters(manifest)):
        number += bool(chapter.title)
        blocks = [f"# {number} {chapter.title}"] if chapter.title else []
        for module in chapter.modules:
            root = fromstring(manifest.fetch(f"modules/{module}/index.cnxml").read_bytes())
            blocks += _module(root, 1 + bool(chapter.title))
        paths.append(folder / f"chapter-{place}.md")
        paths[-1].write_text("\n\n".join(filter(None, blocks)) + "\n", "utf-8")
    return paths


def _module(root: Element, level: int) -> Iterator[str]:
    yield f"{'#' * level} {_title(root)}"
    for part in (*root.iterfind("{*}metadata/{*}abstract"), *root.iterfind("{*}content")):
        yield from _blocks(part, level)
    if entries := root.findall("{*}glossary/{*}definition"):
        yield f"{'#' * (level + 1)} Glossary"
        yield from (_text(entry) for entry in entries)


def _blocks(element: Element, level: int) -> Iterator[str]:
    tag, title = _tag(element), _title(element)
    if tag == "section" and title:
        level = min(level + 1, 6)
        yield f"{'#' * level} {title}"
    elif tag == "row":
        cells = "".join(f"<td>{_text(cell).replace('**', '')}</td>" for cell in element)
        yield f"<table><tr>{cells}</tr></table>"
        return
    if tag in _PROSE or (tag == "definition" and element.find("{*}meaning") is not None):
        yield ("- " if tag == "item" else "") + _text(element)
    for child in element:
        if _tag(child) not in _LEFT_OUT | _INLINE and _tag(child) != "meaning":
            yield from _blocks(child, level)


def _text(element: Element) -> str:
    return " ".join(_inline(element).split())


def _inline(element: Element) -> str:
    text = _escaped(element.text)
    for child in element:
        tag, inner = _tag(child), _inline(child)
        if (tag == "term" or child.get("effect") == "bold") and inner.strip():
            text += inner.replace(inner.strip(), f"**{inner.strip().replace('**', '')}**")
        elif tag == "link" and not inner.strip():
            text += "Figure"
        elif tag in _INLINE or tag == "meaning":
            text += inner or " "
        text += _escaped(child.tail)
    return text


def _escaped(text: str | None) -> str:
    return re.sub(r"[*_<$`\[]", r"\\\g<0>", text or "")


def _title(element: Element) -> str:
    title = element.find("{*}title")
    return "" if title is None else " ".join("".join(title.itertext()).split())


def _tag(element: Element) -> str:
    return element.tag.rpartition("}")[2]


if __name__ == "__main__":
    written = write_book(sys.argv[1], Path(sys.argv[2]))
    words = sum(len(path.read_text("utf-8").split()) for path in written)
    print(f"{len(written)} files, {words:,} words")
