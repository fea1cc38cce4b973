"""Noun phrases, as far as tags can find them."""

from collections.abc import Iterator
from itertools import groupby

from difficulty.text.analysis import Analysis

_TAGS = frozenset({"NOUN", "PROPN", "ADJ"})


def noun_runs(analysis: Analysis) -> Iterator[range]:
    """The longest runs of nouns, names and adjectives within a sentence."""
    for sentence in analysis.sentences:
        start = sentence.start
        for wanted, tags in groupby(analysis.tags[start : sentence.stop], _TAGS.__contains__):
            stop = start + len(list(tags))
            if wanted:
                yield range(start, stop)
            start = stop
