"""Texts that repeat each other, whole or in part."""

import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Sequence

_PHRASE = 5  # words
_SHARE = 0.3  # of the shorter text's phrases; one reused sentence in three is enough


def distinct(texts: Sequence[str], labels: Sequence[Hashable]) -> list[int]:
    """The places of the texts to keep: the first of its copies, or none if their labels differ."""
    dropped = set()
    for earlier, later in near_duplicates(texts):
        dropped.add(later)
        if labels[earlier] != labels[later]:
            dropped.add(earlier)
    return [index for index in range(len(texts)) if index not in dropped]


def near_duplicates(texts: Sequence[str]) -> Iterator[tuple[int, int]]:
    holders: dict[str, list[int]] = defaultdict(list)
    sizes = []
    for index, phrases in enumerate(map(_phrases, texts)):
        sizes.append(len(phrases))
        shared = Counter(other for phrase in phrases for other in holders[phrase])
        for other, count in shared.items():
            if count >= _SHARE * min(sizes[other], sizes[index]):
                yield other, index
        for phrase in phrases:
            holders[phrase].append(index)


def _phrases(text: str) -> set[str]:
    words = re.findall(r"\w+", text.lower())
    starts = range(max(1, len(words) - _PHRASE + 1))
    return {" ".join(words[start : start + _PHRASE]) for start in starts}
