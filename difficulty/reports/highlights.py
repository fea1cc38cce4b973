"""Marking named words in a short text."""

import re
from collections.abc import Mapping


def highlighted(text: str, classes: Mapping[str, str]) -> list[tuple[str, str]]:
    """The text in pieces, each with the class of the word or phrase that it is, in any case.

    >>> highlighted("Cells sell", {"cell": "term"})
    [('Cells', 'term'), (' sell', '')]
    """
    names = sorted(classes, key=len, reverse=True)
    choices = "|".join(f"({re.escape(name)})" for name in names) or "(?!)"
    pieces, position = [], 0
    for match in re.finditer(rf"(?<!\w)(?:{choices})(?:e?s)?(?!\w)", text, re.IGNORECASE):
        name = names[(match.lastindex or 1) - 1]
        pieces += [(text[position : match.start()], ""), (match[0], classes[name])]
        position = match.end()
    return [piece for piece in (*pieces, (text[position:], "")) if piece[0]]
