"""What the words around a term say about one mention of it.

These cues are looser than those of a definition. They only ever hold a finding back.
"""

import re
from enum import Enum

from difficulty.text.wording import ARTICLES, BE, DASHES, NOUNS, QUOTES, Wording

_PREVIEW = re.compile(
    r"\b(?:(?:we|you) (?:will|shall)|(?:we|you)'ll|later (?:in|on)|(?:this|next|later|another"
    r"|following|coming) (?:chapter|section|unit|lesson|module|book)s?|(?:chapter|section|unit"
    r"|lesson|page) \d|(?:discuss|describe|explain|cover|examine|explore)e?d (?:below|later|in"
    r"|elsewhere|further)|see (?:the )?(?:chapter|section|below)|by the end of"
    r"|learn (?:more|about))"
)
_OBJECTIVE = re.compile(
    r"(?:describe|explain|define|identify|list|discuss|compare|understand|distinguish|name|state"
    r"|summari[sz]e|differentiate|recogni[sz]e|outline|visit|watch|view|click|explore) "
)
_EXAMPLE = re.compile(r"\b(?:such as|like|including|includes?|for example|for instance|e\.g\.) ")
_CLASSED = re.compile(r"\b(?:is|are|process of|classified as(?: either)?|(?:type|kind) of)$")
_MADE_OF = frozenset("comprise comprises consist consists include includes".split())
_NAMING = frozenset({"called", "termed", "named", "term", "call"})


class Role(Enum):
    """The value is how much of a use it is."""

    GLOSSED = -1  # the sentence says what it is
    PASSING = 0  # the reader can go on without knowing it
    SLIGHT = 0.5  # it is one of a pair, or the sentence says what it does
    RELIED_ON = 1


def role(s: Wording, term: range) -> Role:
    if _is_glossed(s, term):
        return Role.GLOSSED
    if _is_passing(s, term):
        return Role.PASSING
    is_paired = s.words[s.opening(term) - 1] in ("and", "or") or s.words[term.stop] in ("and", "or")
    return Role.SLIGHT if is_paired or term.start == 0 else Role.RELIED_ON


def _is_glossed(s: Wording, term: range) -> bool:
    before = s.opening(term) - 1
    after = s.past(term.stop + (s.tags[term.stop] == "NOUN"), QUOTES)
    mark, first = s.words[after], s.words[after + 1]
    if s.words[before] in _NAMING or s.words[before - 1 : before + 1] == ["known", "as"]:
        return True
    lead = " ".join(s.words[max(before - 2, 0) : before + 1])
    if _CLASSED.search(lead) or s.words[after : after + 2] == ["such", "as"]:
        return True
    if mark in ("that", "which") or (s.words[before - 1] in _NAMING and s.tags[before] == "ADJ"):
        return True
    if s.words[before] == "," and s.words[before + 1] in ARTICLES and mark in (",", "."):
        return True
    if s.words[before] in ("(", *DASHES) or s.words[before - 1 : before + 1] == [",", "or"]:
        return mark in (")", ",", ".", *DASHES)
    if mark in ("(", ":", *DASHES):
        return first not in ("figure", "table", "see")
    if mark == ",":
        is_aside = first in ("which", "or", "where", "whereby", "meaning", "such")
        is_led_into = s.tags[0] == "ADP" and "," not in s.words[:after]
        is_about = is_led_into and before == 0 and s.words[0] == "in"
        is_restated = (
            s.words[after + 2] == "which" or s.tags[term[-1]] == s.tags[after + 1] == "ADJ"
        )
        return is_aside or is_restated or is_about or (first in ARTICLES and not is_led_into)
    is_subject = before < 0 or s.words[before] in (",", ";")
    is_described = mark in BE and (first == "used" or s.noun_after(after + 1) is not None)
    return is_subject and (mark in _MADE_OF or is_described)


def _is_passing(s: Wording, term: range) -> bool:
    sentence = " ".join(s.words)
    if _PREVIEW.search(sentence) or _OBJECTIVE.match(sentence):
        return True
    lead = s.words[: term.start]
    is_in_brackets = lead.count("(") > lead.count(")")
    is_in_brackets |= s.words[term.start - 1] == ")"  # after a letter that points into a figure
    is_example = bool(_EXAMPLE.search(" ".join([*lead[-8:], ""])))
    return is_in_brackets or is_example or _is_listed(s, term) or _is_part_of_more(s, term)


def _is_listed(s: Wording, term: range) -> bool:
    """One of three or more things in a row."""
    before = s.opening(term) - 1
    if s.words[before] in ("and", "or"):
        return "," in s.words[max(before - 3, 0) : before]
    following = s.words[term.stop + 1 : term.stop + 6]
    return s.words[term.stop] == "," and (
        s.words[before] == "," or ("," in following and not {"and", "or"}.isdisjoint(following))
    )


def _is_part_of_more(s: Wording, term: range) -> bool:
    """Of a name, or of a longer term."""
    before, after = term.start - 1, term.stop
    if "PROPN" in (s.tags[before], s.tags[after]):
        return True
    return s.tags[term[-1]] in NOUNS and "NOUN" in (s.tags[before], s.tags[after])
