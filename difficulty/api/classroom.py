"""Checking a test, and making a word sheet."""

from collections.abc import Iterable
from functools import partial
from os import PathLike, fspath
from pathlib import Path

from difficulty.api.scorer import Scorer, score_batch
from difficulty.api.texts import as_document, listed
from difficulty.core.document import Document
from difficulty.core.errors import DifficultyError
from difficulty.readers import tables
from difficulty.readers.books import read_book
from difficulty.readers.glossaries import read_glossary
from difficulty.readers.inputs import file_document
from difficulty.review.questions import QuestionCheck, check_test
from difficulty.review.taught import Taught
from difficulty.review.word_sheet import WordSheet, make_sheet


def check_questions(
    test: str | PathLike[str],
    *,
    taught: str | PathLike[str] | Iterable[str] | None = None,
    known: Iterable[str] = (),
    target_grade: float | None = None,
    scorer: Scorer | None = None,
) -> QuestionCheck:
    """Split a test into items, and flag hard wording and terms that were never `taught`.

    A string is the text itself, and a `Path` names a file. `taught` is a lesson or a list of terms.

    >>> check = check_questions("1. What do roots utilise? a) osmosis b) air", taught=["root"])
    >>> check.items[0].options, check.items[0].flags[0].text, check.untaught
    (['osmosis', 'air'], 'utilise', ['osmosis'])
    """
    if isinstance(taught, PathLike):
        taught = read_taught(Path(taught))
    lesson = None if taught is None else "\n\n".join(listed(taught))
    return check_document(scorer or Scorer.load(), _document(test), lesson, known, target_grade)


def check_document(
    scorer: Scorer,
    document: Document,
    taught: str | None,
    known: Iterable[str],
    target_grade: float | None,
) -> QuestionCheck:
    lesson = None if taught is None else Taught(taught)
    return check_test(document, partial(score_batch, scorer), lesson, listed(known), target_grade)


def word_sheet(
    text: str | PathLike[str],
    target_cefr: str,
    *,
    known: Iterable[str] = (),
    glossary: Iterable[str] = (),
) -> WordSheet:
    """The words to give a learner at this level. A `Path` names a file, and keeps its bold terms.

    >>> sheet = word_sheet("A parasite feeds on its host, and subsequently leaves.", "A2")
    >>> [entry.word for entry in sheet.subject_terms], sheet.academic_words[0].word
    (['host', 'parasite'], 'subsequently')
    """
    return make_sheet(_document(text), target_cefr, listed(known), listed(glossary))


def read_taught(path: Path) -> str:
    """The words of a lesson, of a folder of lessons, or of a table of terms."""
    if path.suffix.lower() in tables.SUFFIXES:
        return "\n\n".join(read_glossary(path))
    documents = read_book(str(path))
    if failed := next((document for document in documents if document.error), None):
        raise DifficultyError(f"{failed.id}: {failed.error}")
    return "\n\n".join(document.text for document in documents)


def _document(source: str | PathLike[str]) -> Document:
    if isinstance(source, PathLike):
        return file_document(Path(source).expanduser(), fspath(source))
    return as_document("", source)
