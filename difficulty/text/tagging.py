"""Universal part-of-speech tags from a lexicon, with a few rules for the context.

The lexicon is Brill's, as TextBlob ships it. A statistical tagger would need a download and
would be several times slower than everything else in the analysis together.
"""

import re
from collections.abc import Sequence
from functools import cache
from itertools import compress, count
from operator import attrgetter
from typing import NamedTuple

from difficulty.core.locations import dependency_file
from difficulty.core.memo import remembered

_UNIVERSAL = {
    "NN": "NOUN", "FW": "NOUN", "JJ": "ADJ", "VB": "VERB", "MD": "AUX", "RB": "ADV", "WR": "ADV",
    "IN": "ADP", "RP": "ADP", "TO": "PART", "PO": "PART", "DT": "DET", "PD": "DET", "WD": "DET",
    "PR": "PRON", "WP": "PRON", "EX": "PRON", "CC": "CCONJ", "CD": "NUM", "UH": "INTJ",
}  # fmt: skip
_ENDINGS = (
    (re.compile(r"^[\d.,:/⁄-]+(?:st|nd|rd|th|s|m|bn|k)?$"), "CD"),
    (re.compile(r"[@/]"), "X"),
    (re.compile(r"n't$|'(?:ll|d|ve|re|m)$"), "MD"),
    (
        re.compile(r"^[^-]*-.*(?:ed|ing)$|(?:al|ic|ous|ive|able|ible|ful|less|ish|like|ar|ary)$"),
        "JJ",
    ),
    (re.compile(r"(?:ed|ing|i[sz]es?|ify|ifies)$"), "VBN"),
    (re.compile(r"ly$"), "RB"),
)
_BEFORE_NOUN = frozenset({"a", "an", "the", "my", "your", "his", "its", "our", "their", "of"})
_BEFORE_VERB = frozenset(
    {"i", "we", "they", "he", "she", "who", "will", "would", "could", "should", "must", "might",
     "can", "cannot", "may", "don't", "doesn't", "didn't", "can't", "won't"}
)  # fmt: skip
_OBJECT_OPENERS = frozenset(
    {"a", "an", "the", "my", "your", "his", "its", "our", "their", "me", "us", "him", "them"}
)
_AUXILIARIES = frozenset({"am", "is", "are", "be", "has", "have", "do", "does"})
_OPENERS = frozenset({'"', "'", "(", ":"})


class _WordType(NamedTuple):
    """What is known of a spelling, wherever it stands."""

    lower: str
    tag: str
    is_name: bool = False
    is_nominal: bool = False
    is_plural: bool = False
    is_noun_or_verb: bool = False
    depends_on_context: bool = True


_EDGE = _WordType("", "PUNCT")
_USUAL_TAG, _IS_OPEN = attrgetter("tag"), attrgetter("depends_on_context")


@cache
def lexicon() -> dict[str, str]:
    """Each word's most frequent Penn Treebank tag."""
    lines = dependency_file("textblob", "en/en-lexicon.txt").read_text("utf-8").splitlines()
    entries = (line.split() for line in lines if not line.startswith(";;;"))
    return {entry[0]: entry[1] for entry in entries if len(entry) == 2}


def tag(sentences: Sequence[Sequence[str]]) -> list[str]:
    """A tag for every token of these sentences. `PROPN` means a name.

    A capital in mid-sentence marks a name. Where a capital says nothing (a first word, a heading
    in title case, text in capitals), the rest of the text and then the lexicon decide.
    """
    telling = [_telling_capitals(sentence) for sentence in sentences]
    names = {s[i] for s, places in zip(sentences, telling, strict=True) for i in places}
    tags: list[str] = []
    for sentence, places in zip(sentences, telling, strict=True):
        types = list(map(_word_type, sentence))
        open_places = list(compress(count(), map(_IS_OPEN, types)))
        types.append(_EDGE)  # which is before the first word too
        own = list(map(_USUAL_TAG, types))
        for place in open_places:
            word = types[place]
            if place in places or word.is_name or (sentence[place] in names and word.is_nominal):
                own[place] = "PROPN"
            elif word.is_noun_or_verb:
                own[place] = _noun_or_verb(types[place - 1], own[place - 1], word, types[place + 1])
        tags += own[:-1]
    return tags


def _noun_or_verb(before: _WordType, before_tag: str, word: _WordType, after: _WordType) -> str:
    """The tag of a word such as `release` or `forms`."""
    if before.lower in _BEFORE_NOUN:
        return "NOUN"
    if word.tag == "VERB":
        return "NOUN" if before_tag == "ADJ" and after.lower not in _OBJECT_OPENERS else "VERB"
    takes_object = after.lower in _OBJECT_OPENERS and before_tag not in (
        "ADJ",
        "ADP",
        "DET",
        "VERB",
    )
    # "Cells need energy": a plural seldom modifies another noun.
    follows_plural = before_tag == "NOUN" and before.is_plural and not word.is_plural
    is_infinitive = before.lower == "to" and not word.is_plural and after.tag in ("NOUN", "ADJ")
    if before.lower in _BEFORE_VERB or takes_object or follows_plural or is_infinitive:
        return "VERB"
    # "The nucleus stores genes", for the same reason.
    is_third_person = word.is_plural and before_tag in ("NOUN", "PROPN") and after.is_nominal
    return "VERB" if is_third_person else "NOUN"


@remembered
def _starts_with_capital(token: str) -> bool:
    return token[0].isupper()


def _telling_capitals(sentence: Sequence[str]) -> set[int]:
    first = next((place for place, token in enumerate(sentence) if token[0].isalnum()), 0)
    places = {
        place
        for place in compress(count(), map(_starts_with_capital, sentence))
        if place > first
        and not sentence[place].isupper()
        and sentence[place - 1] not in _OPENERS
        and not sentence[place].startswith("I'")
    }
    if not places:
        return places
    is_title = sentence[-1][0].isalnum() and not any(t.islower() and len(t) > 4 for t in sentence)
    return set() if is_title and 2 * len(places) + 2 >= len(sentence) else places


@remembered
def _word_type(token: str) -> _WordType:
    lower = token.lower()
    if not token[0].isalnum():
        return _WordType(lower, "PART" if lower == "'s" else "PUNCT")
    penn = lexicon().get(lower)
    is_name = token[0].isupper() and (
        token.endswith(".")
        if token.isupper()
        else penn is None and lexicon().get(token, "").startswith("NNP")
    )
    if penn is None or lower[0].isdigit():
        penn = next((found for ending, found in _ENDINGS if ending.search(lower)), "NN")
    usual = _UNIVERSAL.get(penn[:2], "X")
    is_either = penn in ("VB", "VBP", "VBZ", "NN", "NNS") and _has_both_forms(lower, penn)
    return _WordType(
        lower,
        usual,
        is_name,
        is_nominal=usual in ("NOUN", "ADJ"),
        is_plural=penn in ("NNS", "VBZ"),
        is_noun_or_verb=is_either,
        depends_on_context=is_either or token[0].isupper(),
    )


def _has_both_forms(word: str, penn: str) -> bool:
    """Nearly any verb can be a noun; a noun can be a verb if the lexicon has its participle."""
    if penn.startswith("VB"):
        return word not in _AUXILIARIES
    base = word.removesuffix("s") if penn == "NNS" else word
    roots = (base.removesuffix("e"), base + base[-1:])
    return any(
        lexicon().get(root + ending, "").startswith("VB")
        for root in roots
        for ending in ("ed", "ing")
    )
