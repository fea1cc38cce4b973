"""The terms that a book relies on before it introduces them."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from difficulty.explanation.terms import Key, typed_key
from difficulty.review.audit_results import Finding
from difficulty.review.book_terms import BookTerm, Read, book_terms
from difficulty.review.headings import without_number
from difficulty.review.jargon import root
from difficulty.review.mentions import Role, role
from difficulty.review.outline import Part
from difficulty.review.senses import priors
from difficulty.text.stems import is_content
from difficulty.text.vocabulary import word_facts
from difficulty.text.wording import Wording

_OPENINGS = ("introduction", "overview", "preview")
_REACH = 40  # tokens on each side, which say what sense a word has


class _Mention(NamedTuple):
    read: Read
    sentence: range
    term: range


def early_uses(parts: Sequence[Part], given: Iterable[str] = ()) -> list[Finding]:
    """A finding for each such term, at its first use. The reader is `given` some terms."""
    book = [Read.of(number, part) for number, part in enumerate(parts)]
    terms, topics, found = book_terms(book), _Topics(book), []
    met = {  # where each term, or a word of its family, is first explained in any way
        _roots(each.key): read.number for read in reversed(book) for each in read.introductions.all
    }
    for key in map(typed_key, given):
        terms.pop(key, None)
    for key, mentions in _earlier_mentions(book, terms).items():
        term = terms[key]
        uses = [use for use in _unaided(term, mentions) if topics.agree(term, use)]
        if len(uses) >= term.uses_needed and uses[0].read.number < met.get(_roots(key), len(book)):
            found.append((uses[0].read.number, uses[0].term.start, _finding(term, uses)))
    return [finding for *_, finding in sorted(found, key=lambda each: each[:2])]


class _Topics:
    """Tells a stem's nodes from a family tree's, by the words that stand near each."""

    def __init__(self, book: Sequence[Read]) -> None:
        self._parts_with = Counter(word for read in book for word in set(read.words))
        self._few = max(4, len(book) / 10)

    def agree(self, term: BookTerm, use: _Mention) -> bool:
        """The more senses a word has, the more telling words the two places must share."""
        key = term.introduced.key
        is_common = len(key) == 1 and word_facts(key[0]).frequency > 3.9
        needed = min((len(priors(" ".join(key))) + is_common) // 3, 2)
        if not needed:
            return True
        shared = self._near(term.read, term.introduced.term) & self._near(use.read, use.term)
        return len(shared - set(key)) >= needed

    def _near(self, read: Read, term: range) -> set[str]:
        words = read.words[max(term.start - _REACH, 0) : term.stop + _REACH]
        return {word for word in words if is_content(word) and self._parts_with[word] <= self._few}


def _earlier_mentions(
    book: Sequence[Read], terms: dict[Key, BookTerm]
) -> dict[Key, list[_Mention]]:
    """The mentions in parts before the one that introduces the term."""
    starting: dict[str, list[Key]] = defaultdict(list)
    for key in terms:
        starting[key[0]].append(key)
    found: dict[Key, list[_Mention]] = defaultdict(list)
    for read in book:
        words = read.words
        for sentence in read.analysis.sentences:
            for at in sentence:
                for key in starting.get(words[at], ()):
                    term = range(at, min(at + len(key), sentence.stop))
                    if words[at : term.stop] == key and read.number < terms[key].read.number:
                        found[key].append(_Mention(read, sentence, term))
    return found


def _unaided(term: BookTerm, mentions: Sequence[_Mention]) -> Iterator[_Mention]:
    """The uses that rely on the term, up to the first part that gives the reader any help."""
    key = term.introduced.key
    for _, group in groupby(mentions, lambda mention: mention.read.number):
        own = list(group)
        read, roles = own[0].read, list(map(_role, own))
        if Role.GLOSSED in roles or read.introductions.of(key) or _is_heading(key, read.part):
            return
        if read.part.is_apparatus or _is_preview(read, term):
            continue
        # An advanced reader can work a term out from a passage that is about it.
        if term.is_in_advanced_book and Role.DESCRIBED in roles:
            return
        yield from (m for m, its in zip(own, roles, strict=True) if its is not Role.PASSING)


def _role(mention: _Mention) -> Role:
    read, sentence, term = mention
    analysis = read.analysis
    is_label = analysis.tokens[sentence[-1]][0].isalnum() and len(sentence) < 12
    is_cell = read.part.block_at(analysis.spans[term[0]][0]).kind == "cell"
    if is_label or is_cell or read.is_name(term, sentence):
        return Role.PASSING
    own = range(term.start - sentence.start, term.stop - sentence.start)
    return role(Wording(analysis, sentence), own)


def _is_heading(key: Key, part: Part) -> bool:
    """A section that is about the term teaches it, in whatever words."""
    title, key = _roots(typed_key(part.path[-1].title)), _roots(key)
    return any(title[at : at + len(key)] == key for at in range(len(title)))


def _roots(key: Key) -> Key:
    return tuple(map(root, key))


def _is_preview(using: Read, term: BookTerm) -> bool:
    """Whether the part leads into the term's own, or is in the same section of a chapter."""
    path = using.part.path
    if len(path) > 1 and without_number(path[-1].title).lower().startswith(_OPENINGS):
        path = path[:-1]
    return term.read.part.path[: len(path[:2])] == path[:2]


def _finding(term: BookTerm, uses: Sequence[_Mention]) -> Finding:
    first = uses[0]
    times = {1: "once", 2: "twice"}.get(len(uses), f"{len(uses)} times")
    return Finding(
        kind="used_before_introduced",
        term=term.name,
        used_in=first.read.part.name,
        introduced_in=term.read.part.name,
        message=f"It is used {times} before it is introduced.",
        use=first.read.place(first.sentence),
        introduction=term.read.place(term.introduced.sentence),
        uses=len(uses),
    )
