"""Which words Dale and Chall count as familiar."""

import re
from collections.abc import Iterator
from functools import cache

from difficulty.core.locations import dependency_file
from difficulty.text.tagging import lexicon

_SHORT_SYLLABLE = re.compile(r"(?:^|[^aeiou]|qu)[aeiou][^aeiouwxy]$")
_CONSONANT_Y = re.compile(r"[^aeiou]y$")


def is_listed(word: str) -> bool:
    """Whether the word, in lower case, is on the list or is a regular form of one that is."""
    forms = _familiar_forms()
    return word in forms or all(part in forms or part.isdigit() for part in word.split("-"))


@cache
def _familiar_forms() -> frozenset[str]:
    listed = dependency_file("textstat", "resources/en/easy_words.txt").read_text("utf-8").split()
    return frozenset(form for word in listed for form in inflections(word.rstrip(".")))


def inflections(word: str) -> Iterator[str]:
    """The word and its regular forms.

    They are built forwards, by the rules of spelling: stripping endings from the text's words
    would take `pining` for a form of `pin`, and `wares` for one of `war`.
    """
    yield word
    if len(word) < 2:
        return
    if _CONSONANT_Y.search(word):
        yield word[:-1] + "ies"
    else:
        yield word + "s"
        if word.endswith(("s", "x", "z", "ch", "sh", "o")):
            yield word + "es"
    # Comparatives are taken on the lexicon's word, since -er also makes nouns.
    for root in _roots(word):
        yield root + "ed"
        yield from (
            form
            for form in (root + "er", root + "est")
            if lexicon().get(form, "")[:3] in ("JJR", "JJS", "RBR", "RBS")
            or lexicon().get(word) == "JJ"
        )
        yield (word if word.endswith(("y", "ee")) else root) + "ing"
    if word.endswith("ie"):
        yield word[:-2] + "ying"


def _roots(word: str) -> list[str]:
    """What stands before an ending that starts with a vowel."""
    if word.endswith("e"):
        return [word[:-1]]
    if _CONSONANT_Y.search(word):
        return [word[:-1] + "i"]
    if _SHORT_SYLLABLE.search(word):
        doubled = [word + word[-1]]
        return doubled if len(re.findall("[aeiouy]+", word)) == 1 else [*doubled, word]
    return [word]
