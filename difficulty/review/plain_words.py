"""New words that a rewrite need not define, though they are rare in print.

Someone who writes for children reaches for homely words, likenesses and loose explanations.
"""

import re
from bisect import bisect_right
from collections.abc import Sequence

from difficulty.concepts.profiles import profiles
from difficulty.explanation.terms import Term
from difficulty.text.analysis import Analysis
from difficulty.text.vocabulary import syllables, word_facts
from difficulty.text.wording import Wording

# Subject terms are mostly Greek or Latin, and are spelt so.
_LEARNED = re.compile(r"ph|^[xz]|[^aeiou]y[^aeiou]|eu|i[ao]")
_NATIVE_ENDING = re.compile(r"(?:er|[^l]et|llet|[^aeiouc]le|ow|y|ing|ock|out)$")
_HARD = 2.75  # "spore" and "quark" are above it; "strand" and "blob" are below
_LIKENESS = re.compile(r"\b(?:like an?|(?:think of|picture) .* as an?|imagine an?)(?: \w+){0,2}$")
_GOES_ON = re.compile(
    r"(?:it|they|this|that|these|those) (?:(?:is|are|'s|'re) (?:an?|the|when|how|what|where"
    r"|like|tiny|small|little)) "
)
_RESTATES = re.compile(r"(?:this|that|it) means |in other words ")
_BEFORE = re.compile(r"\b(?:called|named|known as|name(?: for \w+)? is|call \w+)(?: an?| the)?$")
_AFTER = re.compile(
    r"[(:—–] (?!see |fig)[a-z]|, (?:or|which|where|in which|meaning|such as|like) "
    r"|(?:is|are) (?:an?|the|when|how|what|where|like|made of|tiny|small|little) "
)


def is_homely(term: Term) -> bool:
    """Made of short native words, such as "speck", or of easy ones, such as "bloodstream"."""
    if len(term.key) > 1:
        return False  # "food web" and "fault line" are terms, for all their easy words
    word = term.key[0]
    if _is_made_of_easy_words(word):
        return True
    is_short = syllables(word) <= 1 + bool(_NATIVE_ENDING.search(word))
    if not is_short or _LEARNED.search(word) or term.entity is None:
        return False
    # WordNet has "gullet" under "esophagus", and "tweezers" under "pincer".
    return term.hardness < _HARD or profiles().label(term.entity) != word


def _is_made_of_easy_words(word: str) -> bool:
    return any(
        word_facts(word[:cut]).is_listed
        and (word[cut:] in ("er", "ling", "like") or _is_easy(word[cut:].lstrip("-")))
        for cut in range(4, len(word) - 1)
    )


def _is_easy(part: str) -> bool:
    return len(part) > 3 and word_facts(part).is_listed


def is_clear_in_place(analysis: Analysis, places: Sequence[range]) -> bool:
    """Whether the term first comes as a likeness, or any use has some words of explanation."""
    first, term = _in_sentence(analysis, places[0])[:2]
    if _LIKENESS.search(" ".join(first.words[: term.start])):
        return True
    return any(_is_explained(*_in_sentence(analysis, place)) for place in places)


def _in_sentence(analysis: Analysis, place: range) -> tuple[Wording, range, str]:
    """The sentence, the term's place in it, and the next sentence's opening."""
    number = bisect_right(analysis.sentences, place.start, key=lambda each: each.start) - 1
    sentence = analysis.sentences[number]
    following = " ".join(analysis.tokens[sentence.stop : sentence.stop + 4]).lower()
    term = range(place.start - sentence.start, place.stop - sentence.start)
    return Wording(analysis, sentence), term, following


def _is_explained(s: Wording, term: range, following: str) -> bool:
    """Looser than a definition, since it only ever holds a warning back."""
    if term.stop == s.end and _GOES_ON.match(following):  # "They have cilia. These are tiny ..."
        return True
    if s.end - term.stop < 4 and _RESTATES.match(following):
        return True
    after = " ".join(s.words[term.stop :])
    is_subject = s.opening(term) == 0
    is_followed = _AFTER.match(after) and (is_subject or s.tags[term.stop] == "PUNCT")
    return bool(is_followed or _BEFORE.search(" ".join(s.words[: term.start])))
