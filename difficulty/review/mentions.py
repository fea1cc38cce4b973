"""What the words around a term say about one mention of it.

These cues are looser than those of a definition. They only ever hold a finding back.
"""

import re
from enum import Enum, auto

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
_NAMED = re.compile(
    r"\b(?:is|are|becomes?|to form|results? in|process of|(?:type|kind) of"
    r"|(?:plural|singular)(?: [=:,])?"
    r"|(?:known|classif\w+)(?: \w+)? as(?: either)?"
    r"|(?:called|termed|named|term)(?: \w+)?|we call(?: \w+)*)$"
)
_FOLLOWED = re.compile(r"(?:with|by|in|through) which\b|with an?\b|(?:is|are) (?:formed|produced)")
# The tags often take these for nouns.
_VERBS = frozenset("need use cause control help power release store supply".split())
_MADE_OF = frozenset("comprise comprises consist consists include includes".split())
_ASIDE_OPENERS = frozenset("which or where whereby meaning such".split())


class Role(Enum):
    GLOSSED = auto()  # the sentence says what it is
    DESCRIBED = auto()  # the sentence says what it does, or what it is a kind of
    PASSING = auto()  # the reader can go on without knowing it
    RELIED_ON = auto()


def role(s: Wording, term: range) -> Role:
    if _is_glossed(s, term):
        return Role.GLOSSED
    if _is_classed(s, term):
        return Role.DESCRIBED
    if _is_passing(s, term):
        return Role.PASSING
    return Role.DESCRIBED if _is_described(s, term) else Role.RELIED_ON


def _is_classed(s: Wording, term: range) -> bool:
    """As in "the hormone oxytocin", "a photon of light" and "ferns (bracken and horsetails)"."""
    before = term.start - 1
    if s.tags[before] == "NOUN" and s.words[before - 1] == "the" and s.tags[term.stop] != "NOUN":
        return True
    if s.words[before] in ARTICLES and s.words[term.stop] == "of":
        return s.tags[term.stop + 1] == "NOUN"
    return s.words[term.stop] == ")" and s.words[before] in ("and", "or")


def _is_described(s: Wording, term: range) -> bool:
    before = s.opening(term) - 1
    is_joined = s.words[before] in ("while", "whereas") or s.words[before - 1 : before + 1] == [
        ",",
        "and",
    ]
    return before < 0 or is_joined or ":" in s.words[max(before - 3, 0) : before + 1]


def _is_glossed(s: Wording, term: range) -> bool:
    before = s.opening(term) - 1
    after = s.past(term.stop + (s.tags[term.stop] == "NOUN"), QUOTES)
    lead = " ".join(s.words[max(before - 8, 0) : before + 1])
    if _NAMED.search(lead) or s.words[after] in ("that", "which", "such"):
        return True
    # "These spiracles" points back at what has just been described.
    if s.words[before] in ("this", "these") or _FOLLOWED.match(
        " ".join(s.words[after : after + 3])
    ):
        return True
    if s.words[before] in ("(", *DASHES) or lead.endswith(", or"):
        return s.words[after] in (")", ",", ".", "and", *DASHES)
    if s.words[before] == "," and s.words[before + 1] in ARTICLES and s.words[after] in (",", "."):
        return True
    return _has_aside(s, term, after) or _has_predicate(s, before, after)


def _has_aside(s: Wording, term: range, mark: int) -> bool:
    first = s.words[mark + 1]
    if s.words[mark] != ",":
        return s.words[mark] in ("(", ":", *DASHES) and first not in ("figure", "table", "see")
    if first in _ASIDE_OPENERS or s.words[mark + 2] == "which":
        return True
    if s.tags[term[-1]] == "ADJ" and mark == term.stop:  # "the abiotic, nonliving parts"
        return True
    if s.tags[0] == "ADP" and "," not in s.words[:mark]:
        return s.words[0] == "in" and s.opening(term) == 1  # "In osmosis, water moves ..."
    return first in ARTICLES


def _has_predicate(s: Wording, before: int, verb: int) -> bool:
    if before >= 0 and s.words[before] not in (",", ";"):
        return False
    is_noun = s.words[verb + 1] == "used" or s.noun_after(verb + 1) is not None
    return s.words[verb] in _MADE_OF or (s.words[verb] in BE and is_noun)


def _is_passing(s: Wording, term: range) -> bool:
    sentence = " ".join(s.words)
    if _PREVIEW.search(sentence) or _OBJECTIVE.match(sentence):
        return True
    lead = s.words[: term.start]
    is_in_brackets = lead.count("(") > lead.count(")")
    if s.words[s.end] == "?":
        return True
    is_in_brackets |= s.words[term.start - 1] == ")"  # after a letter that points into a figure
    is_example = bool(_EXAMPLE.search(" ".join([*lead[-8:], ""])))
    return is_in_brackets or is_example or _is_listed(s, term) or _is_part_of_more(s, term)


def _is_listed(s: Wording, term: range) -> bool:
    """One of three or more things in a row, of two qualities, or of a pair that ends a sentence."""
    before = s.opening(term) - 1
    if s.tags[term[-1]] == "ADJ" and not {"and", "or"}.isdisjoint(
        (s.words[before], s.words[term.stop])
    ):
        return True
    if s.words[before] == "and" and s.tags[before - 1] == "NOUN" and term.stop == s.end:
        return True
    if s.words[before] in ("and", "or"):
        return "," in s.words[max(before - 3, 0) : before]
    following = s.words[term.stop + 1 : term.stop + 10]
    return s.words[term.stop] == "," and (
        s.words[before] == "," or ("," in following and not {"and", "or"}.isdisjoint(following))
    )


def _is_part_of_more(s: Wording, term: range) -> bool:
    """Of a name, or of a longer term."""
    before, after = term.start - 1, term.stop
    if "PROPN" in (s.tags[before], s.tags[after]):
        return True
    return s.tags[term[-1]] in NOUNS and any(
        s.tags[at] == "NOUN" and s.words[at].removesuffix("s") not in _VERBS
        for at in (before, after)
    )
