"""Telling a typesetter's hyphen at the end of a line from a word's own."""

import re
from collections.abc import Container

from wordfreq import zipf_frequency

WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")
_EVERYDAY = 3.5
# On the Zipf scale, two words meet by chance at the sum of theirs less 9. Compounds are also
# misspelt solid ("longterm"), so a solid word must be 30 times as common as that.
_ABOVE_CHANCE = 1.5 - 9


def is_one_word(before: str, after: str, vocabulary: Container[str]) -> bool:
    """The document's own spelling elsewhere decides, and failing that, English's.

    >>> is_one_word("photo", "synthesis", ()), is_one_word("well", "known", ())
    (True, False)
    """
    if after[0].isupper() and not before.isupper():
        return False
    solid = f"{before}{after}".lower()
    if solid in vocabulary or f"{before}-{after}".lower() in vocabulary:
        return solid in vocabulary
    whole, first, second = (zipf_frequency(word, "en") for word in (solid, before, after))
    if whole:
        return whole >= min(_EVERYDAY, first + second + _ABOVE_CHANCE)
    return len(before) > 1 and (min(first, second) < 2.5 or len(after) < 4)
