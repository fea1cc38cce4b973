"""The numbered sections of OpenStax Biology 2e as plain text, each with its bold terms."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from difficulty.corpora import cnxml
from difficulty.corpora.manifest import Manifest

_HOLES = re.compile(rf" ?\([{cnxml.REFERENCE}a-z]{{1,2}}\)|[{cnxml.MATHS}{cnxml.REFERENCE}]")


@dataclass(frozen=True)
class Section:
    title: str
    text: str
    terms: list[str]


def running_text(paragraphs: Iterable[str]) -> str:
    """Without the marks that stand for formulas and links."""
    return _HOLES.sub("", "\n\n".join(paragraphs))


def sections(part: Literal["train", "test"]) -> list[Section]:
    """Odd chapters are for training and even ones for testing. Headings are left out."""
    manifest, found = Manifest("biology-2e"), []
    chapters = [chapter for chapter in cnxml.chapters(manifest) if chapter.title]
    for chapter in chapters[part == "test" :: 2]:
        for module in (cnxml.module(manifest, name) for name in chapter.modules):
            text = running_text(each for part in module.walk() for each in part.paragraphs)
            # "Adenosine triphosphate (ATP)" is found by its words.
            terms = [
                re.sub(r" ?\(.*?\)", "", term) for each in module.walk() for term in each.terms
            ]
            if terms:
                found.append(Section(module.title, text, list(dict.fromkeys(terms))))
    return found
