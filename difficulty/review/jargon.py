"""Which terms belong to a subject, and not to everyday English."""

import re
from functools import lru_cache

from difficulty.concepts.profiles import Kind, profiles
from difficulty.explanation.terms import Term
from difficulty.text.stems import stem
from difficulty.text.tagging import lexicon
from difficulty.text.vocabulary import word_facts

# "Membrane" and "erosion" are just above it; "scaffold" and "ash" are below.
_BAR = 2.5
_COMMON = 4.2
_AS_IN_DIVIDE = re.compile(r"(?<=\w[^aeiou][iou])d$")  # and in "erode", to match "erosion"
_LEARNED_ENDING = re.compile(r"(?<=\w{3})(?:a|ae|al|i|on|um|us?)$|(?<=\w{4}o)(?:si?|t)$")


@lru_cache(maxsize=100_000)
def root(word: str) -> str:
    """One form for a family of technical words.

    >>> root("mycelium") == root("mycelia"), root("symbiosis") == root("symbiotic")
    (True, True)
    """
    base = _AS_IN_DIVIDE.sub("s", stem(word))
    return base if word_facts(word).frequency >= _COMMON else _LEARNED_ENDING.sub("", base)[:9]


def is_jargon(term: Term) -> bool:
    """By its hardness, its tie to the academic subjects, and its distance from a child's world."""
    facts, table = [word_facts(word) for word in term.key], profiles()
    rarest = min(facts, key=lambda fact: fact.frequency)
    is_verb = term.tags[-1] == "VERB" or lexicon().get(term.key[-1]) == "VB"
    if is_verb or rarest.is_listed or rarest.frequency > _COMMON:
        return False
    if term.entity is None:
        is_compound = len(facts) > 1 or "-" in term.key[0] or term.key[0].startswith(("un", "non"))
        if term.tags == ["PROPN", "NOUN"]:  # such as "Calvin cycle"
            return facts[0].frequency < 4 and facts[1].grown_up > 0.8
        return not is_compound and rarest.frequency < 2.8 and rarest.grown_up > 0.9
    if table.kinds[term.entity] in (Kind.MEASURE, Kind.NAMED):
        return False
    return bool(term.hardness + table.specialism[term.entity] + 2 * (rarest.grown_up - 1) > _BAR)
