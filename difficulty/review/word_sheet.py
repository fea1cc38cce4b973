"""The words of a text that a learner at one CEFR level needs to be given."""

from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import asdict, dataclass
from typing import Any

from difficulty.core.document import Document
from difficulty.core.errors import DifficultyError, DocumentError
from difficulty.core.results import CEFR_LEVELS
from difficulty.explanation.lesson import Known
from difficulty.review.vocabulary import Vocabulary, Word
from difficulty.text.analysis import Analysis, analyse


@dataclass(frozen=True)
class Entry:
    """`sentence` is the text's own: the one that `defines` the word, or else the first to use it.

    `cefr` is the word's estimated level. For one with a `technical_sense`, that is the level of
    its everyday sense. `form` is the word as the sentence has it.
    """

    word: str
    cefr: str
    count: int
    sentence: str
    form: str
    defines: bool
    technical_sense: bool


@dataclass(frozen=True)
class WordSheet:
    """Each list is in alphabetical order."""

    id: str | None
    target_cefr: str
    subject_terms: list[Entry]
    academic_words: list[Entry]
    other_words: list[Entry]

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)


def make_sheet(
    document: Document, target_cefr: str, known: Iterable[str] = (), glossary: Iterable[str] = ()
) -> WordSheet:
    """The words above the level, and at any level the terms on which the text turns."""
    target = str(target_cefr).strip().upper()
    if target not in CEFR_LEVELS:
        raise DifficultyError(f"{target_cefr!r} is no CEFR level. Give {', '.join(CEFR_LEVELS)}.")
    if document.error:
        raise DocumentError(document.error)
    analysis, reader = analyse(document.text), Known(known)
    vocabulary = Vocabulary(analysis, document.bold, glossary)
    wanted = [
        word
        for word in sorted(vocabulary.words, key=lambda word: word.name.casefold())
        if (word.is_central or round(word.level) > CEFR_LEVELS.index(target))
        and word.name not in reader
    ]
    groups = (
        [_entry(analysis, vocabulary, word) for word in wanted if word.group == group]
        for group in ("subject", "academic", "other")
    )
    return WordSheet(document.id or None, target, *groups)


def _entry(analysis: Analysis, vocabulary: Vocabulary, word: Word) -> Entry:
    use, tokens = _first_use(analysis, word)
    sentence, form = _words(analysis, tokens), _words(analysis, use)
    found, defines = vocabulary.introductions.of(word.key), False
    if found and found.span and found.sentence and len(found.sentence.split()) > len(word.key) + 2:
        sentence, defines = found.sentence, found.how != "bold"
        if form.lower() not in sentence.lower():
            form = " ".join(analysis.text[slice(*found.span)].split())
    cefr = CEFR_LEVELS[min(round(word.level), len(CEFR_LEVELS) - 1)]
    return Entry(word.name, cefr, len(word.uses), sentence, form, defines, word.has_everyday_sense)


def _first_use(analysis: Analysis, word: Word) -> tuple[range, range]:
    """A heading shows nothing of a word's meaning, so a full sentence is preferred."""
    sentences = analysis.sentences
    found = [
        (use, sentences[bisect_right(sentences, use.start, key=lambda each: each.start) - 1])
        for use in word.uses[:20]
    ]
    is_full = (pair for pair in found if not analysis.tokens[pair[1][-1]][0].isalnum())
    return next(is_full, found[0])


def _words(analysis: Analysis, tokens: range) -> str:
    start, end = analysis.spans[tokens[0]][0], analysis.spans[tokens[-1]][1]
    return " ".join(analysis.text[start:end].split())
