"""The terms that a book relies on before it introduces them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from difficulty.explanation.introductions import Introduced, Introductions
from difficulty.explanation.terms import Key, key_of, typed_key
from difficulty.review.audit_results import Finding, Place
from difficulty.review.headings import without_number
from difficulty.review.mentions import Role, role
from difficulty.review.outline import Part
from difficulty.text.analysis import Analysis, analyse
from difficulty.text.vocabulary import word_facts
from difficulty.text.wording import Wording

_OPENINGS = ("introduction", "overview", "preview")
_EVERYDAY = 3.9


@dataclass(frozen=True)
class _Read:
    """A part of the book, analysed. `number` is its place in reading order."""

    number: int
    part: Part
    analysis: Analysis
    introductions: Introductions

    def written(self, tokens: range) -> str:
        spans = self.analysis.spans
        return " ".join(self.analysis.text[spans[tokens[0]][0] : spans[tokens[-1]][1]].split())

    def place(self, sentence: range) -> Place:
        block = self.part.block_at(self.analysis.spans[sentence.start][0])
        return Place(self.part.document.id, block.source, self.written(sentence))


class _Mention(NamedTuple):
    read: _Read
    sentence: range
    term: range


class _Term(NamedTuple):
    read: _Read
    introduced: Introduced


def early_uses(parts: Sequence[Part], given: Iterable[str] = ()) -> list[Finding]:
    """A finding for each such term, at its first use. The reader is `given` some terms."""
    book = [_read(number, part) for number, part in enumerate(parts)]
    terms = _terms(book)
    for key in map(typed_key, given):
        terms.pop(key, None)
    found = [
        (uses[0].read.number, uses[0].term.start, _finding(terms[key], uses))
        for key, mentions in _earlier_mentions(book, terms).items()
        if (uses := list(_unaided(terms[key], mentions)))
    ]
    return [finding for *_, finding in sorted(found, key=lambda each: each[:2])]


def _read(number: int, part: Part) -> _Read:
    analysis = analyse(part.document.text)
    return _Read(number, part, analysis, Introductions(analysis, part.document.bold))


def _terms(book: Sequence[_Read]) -> dict[Key, _Term]:
    """Each term that the exposition sets out to teach, at the first place where it does."""
    terms: dict[Key, _Term] = {}
    for read in book:
        for each in () if read.part.is_apparatus else read.introductions.all:
            if each.key not in terms and _is_taught(read, each):
                terms[each.key] = _Term(read, each)
    return terms


def _is_taught(read: _Read, each: Introduced) -> bool:
    facts = [word_facts(word) for word in each.key]
    if not facts or read.analysis.tags[each.term[-1]] == "PROPN":
        return False
    if len(facts) == 1 and (facts[0].frequency >= _EVERYDAY or facts[0].is_listed):
        return False
    return each.how in ("bold", "definition")


def _earlier_mentions(book: Sequence[_Read], terms: dict[Key, _Term]) -> dict[Key, list[_Mention]]:
    """The mentions in parts before the one that introduces the term."""
    starting: dict[str, list[Key]] = defaultdict(list)
    for key in terms:
        starting[key[0]].append(key)
    found: dict[Key, list[_Mention]] = defaultdict(list)
    for read in book:
        words = key_of(read.analysis.tokens)
        for sentence in read.analysis.sentences:
            for at in sentence:
                for key in starting.get(words[at], ()):
                    term = range(at, min(at + len(key), sentence.stop))
                    if words[at : term.stop] == key and read.number < terms[key].read.number:
                        found[key].append(_Mention(read, sentence, term))
    return found


def _unaided(term: _Term, mentions: Sequence[_Mention]) -> Iterator[_Mention]:
    """The uses that rely on the term, up to the first part that gives the reader any help."""
    key = term.introduced.key
    for _, group in groupby(mentions, lambda mention: mention.read.number):
        own = list(group)
        read, roles = own[0].read, list(map(_role, own))
        if Role.GLOSSED in roles or read.introductions.of(key) or _is_heading(key, read.part):
            return
        if not read.part.is_apparatus and not _is_preview(read.part, term.read.part):
            yield from (m for m, its in zip(own, roles, strict=True) if its is Role.RELIED_ON)


def _role(mention: _Mention) -> Role:
    read, sentence, term = mention
    analysis = read.analysis
    is_name = analysis.tags[term[-1]] == "PROPN"
    is_fragment = analysis.tokens[sentence[-1]][0].isalnum() and len(sentence) < 12
    if is_name or is_fragment or read.part.block_at(analysis.spans[term[0]][0]).kind == "cell":
        return Role.PASSING
    own = range(term.start - sentence.start, term.stop - sentence.start)
    return role(Wording(analysis, sentence), own)


def _is_heading(key: Key, part: Part) -> bool:
    return typed_key(without_number(part.path[-1].title)) == key


def _is_preview(using: Part, introducing: Part) -> bool:
    """Whether the first leads into the second, or both belong to one section of a chapter."""
    path = using.path
    if len(path) > 1 and without_number(path[-1].title).lower().startswith(_OPENINGS):
        path = path[:-1]
    return introducing.path[: len(path[:2])] == path[:2]


def _finding(term: _Term, uses: Sequence[_Mention]) -> Finding:
    first, name = uses[0], term.read.written(term.introduced.term)
    if name[1:].islower() and term.read.analysis.tags[term.introduced.term[0]] != "PROPN":
        name = name.lower()
    times = {1: "once", 2: "twice"}.get(len(uses), f"{len(uses)} times")
    return Finding(
        kind="used_before_introduced",
        term=name,
        used_in=first.read.part.name,
        introduced_in=term.read.part.name,
        message=f"It is used {times} before it is introduced.",
        use=first.read.place(first.sentence),
        introduction=term.read.place(term.introduced.sentence),
        uses=len(uses),
    )
