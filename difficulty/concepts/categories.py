"""The choice of an entity's main category (section 3.2.1), of which only the depth is needed."""

import re
from collections.abc import Iterable

_WORD = re.compile(r"[^\W_]+")


def main_depth(categories: Iterable[tuple[str, int]], abstract: str) -> int | None:
    """The depth of the category, given as (label, depth), that the abstract names most often.

    Labels match as whole words, in any letter case. On a tie, which includes having no abstract,
    the category nearest to the root wins.

    >>> main_depth([("Cell movement", 3), ("Bacteria", 5)], "Some bacteria swim.")
    5
    >>> main_depth([("Cell movement", 3), ("Bacteria", 5)], "")
    3
    """
    words = _delimited(abstract)
    ranked = [(-words.count(_delimited(label) or "\0"), depth) for label, depth in categories]
    return min(ranked)[1] if ranked else None


def _delimited(text: str) -> str:
    return "".join(f"<{word}>" for word in _WORD.findall(text.lower()))
