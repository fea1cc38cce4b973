"""Paragraphs of school science books with their grades, after Nadeem and Ostendorf (2018)."""

from collections.abc import Iterator
from dataclasses import dataclass

from difficulty.core.progress import track
from difficulty.corpora import ck12_concepts, siyavula
from difficulty.corpora.duplicates import distinct
from difficulty.corpora.exposition import exposition
from difficulty.corpora.lesson import Lesson
from difficulty.corpora.reserve import reserved


@dataclass(frozen=True)
class Paragraph:
    """`chapter` and `section` are unique across books. `grades` is the lowest and the highest."""

    text: str
    publisher: str
    book: str
    chapter: str
    section: str
    grades: tuple[int, int]
    reserved: bool


@dataclass(frozen=True)
class Book:
    name: str
    publisher: str
    grades: tuple[int, int]

    def lessons(self) -> list[Lesson]:
        """In reading order, with the book's name before each id."""
        read = siyavula.lessons if self.publisher == "Siyavula" else ck12_concepts.lessons
        return [
            Lesson(f"{self.name}/{each.chapter}", f"{self.name}/{each.id}", each.paragraphs)
            for each in read(self.name)
        ]


BOOKS = (
    *(Book(f"siyavula-natural-sciences-{n}", "Siyavula", (n, n)) for n in range(4, 10)),
    Book("siyavula-life-sciences-10", "Siyavula", (10, 10)),
    *(Book(f"siyavula-physical-science-{n}", "Siyavula", (n, n)) for n in range(10, 13)),
    Book("ck12-earth-science-middle", "CK-12", (6, 8)),
    Book("ck12-life-science-middle", "CK-12", (6, 8)),
    Book("ck12-physical-science-middle", "CK-12", (6, 8)),
    Book("ck12-biology-high", "CK-12", (9, 12)),
    Book("ck12-chemistry-high", "CK-12", (9, 12)),
    Book("ck12-earth-science-high", "CK-12", (9, 12)),
    Book("ck12-physics-high", "CK-12", (9, 12)),
)


def paragraphs(permissive: bool = False) -> list[Paragraph]:
    """In reading order; with `permissive`, less CK-12's non-commercial books.

    Nothing trains or selects on those that are `reserved`.
    """
    books = [book for book in BOOKS if book.publisher == "Siyavula" or not permissive]
    found = [each for book in track(books, "Reading textbooks") for each in _paragraphs(book)]
    kept = distinct([each.text for each in found], [each.grades for each in found])
    return [found[index] for index in kept]


def _paragraphs(book: Book) -> Iterator[Paragraph]:
    test_chapters = reserved("textbooks")
    for lesson in book.lessons():
        is_reserved = lesson.chapter in test_chapters
        for text in filter(None, map(exposition, lesson.paragraphs)):
            yield Paragraph(
                text, book.publisher, book.name, lesson.chapter, lesson.id, book.grades, is_reserved
            )
