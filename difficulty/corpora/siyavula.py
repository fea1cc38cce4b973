"""The lessons of Siyavula's science books, from CNXML."""

import re
from collections.abc import Iterator

from difficulty.corpora import cnxml
from difficulty.corpora.lesson import Lesson
from difficulty.corpora.manifest import Manifest

_TERM = re.compile(r"Term \d")
_FOR_TEACHERS = re.compile(r"\W*(?:memorandum|educator section)\W*", re.IGNORECASE)
_FOR_PUPILS = re.compile(r"lear?ner section|content$|activity", re.IGNORECASE)  # often "Leaner"
_NOT_PROSE = re.compile(
    r"\b(?:exercises?|summary|questions|glossary|references|bibliography|acknowledge?ments?)\b"
    r"|^assessment\W*$",
    re.IGNORECASE,
)


def lessons(book: str) -> list[Lesson]:
    """A school term is no unit of content, so there each module is a chapter of its own."""
    manifest = Manifest(book)
    return [
        Lesson(
            chapter=module if _TERM.fullmatch(chapter.title) else chapter.modules[0],
            id=module,
            paragraphs=tuple(for_pupils(cnxml.module(manifest, module))),
        )
        for chapter in cnxml.chapters(manifest)
        for module in chapter.modules
    ]


def for_pupils(module: cnxml.Section) -> Iterator[str]:
    """The paragraphs outside exercises, summaries and the teacher's notes.

    The notes are a run of sections: the last ones, or an "educator section" before the pupil's.
    """
    in_notes = notes_come_first = False
    for section in _prose_sections(module):
        notes_come_first |= section.title.lower().startswith("educator section")
        if _FOR_TEACHERS.fullmatch(section.title):
            in_notes = True
        elif notes_come_first and _FOR_PUPILS.match(section.title):
            in_notes = False
        for paragraph in section.paragraphs:
            in_notes |= bool(_FOR_TEACHERS.fullmatch(paragraph))
            if not in_notes:
                yield paragraph


def _prose_sections(section: cnxml.Section) -> Iterator[cnxml.Section]:
    if not _NOT_PROSE.search(section.title):
        yield section
        for child in section.sections:
            yield from _prose_sections(child)
