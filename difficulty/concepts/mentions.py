"""Every concept that a text mentions, found in WordNet whatever knowledge base a run uses."""

from dataclasses import dataclass

import numpy as np

from difficulty.concepts.embedded_linker import Match
from difficulty.concepts.profiles import profiles
from difficulty.text.analysis import Analysis
from difficulty.text.phrases import noun_runs
from difficulty.text.stems import is_content

_WORDS_AT_MOST = 3


@dataclass(frozen=True)
class Mentions:
    """`tokens` and `entities` are parallel. `unlisted` holds the nouns that WordNet lacks."""

    tokens: list[range]
    entities: np.ndarray
    ambiguity: np.ndarray
    unlisted: list[int]


def find_mentions(analysis: Analysis) -> Mentions:
    """Each run of nouns is read from its head backwards, taking the longest listed phrase."""
    linker, tags = profiles().linker, analysis.tags
    found: list[Match] = []
    unlisted: list[int] = []
    for run in noun_runs(analysis):
        stop = run.stop
        while stop > run.start:
            head = stop = stop - 1
            if tags[head] == "ADJ" or not is_content(analysis.tokens[head]):
                continue
            phrase = range(max(run.start, head + 1 - _WORDS_AT_MOST), head + 1)
            if match := linker.match(analysis, phrase):
                found.append(match)
                stop = match[0].start
            elif tags[head] == "NOUN":
                unlisted.append(head)
    chosen = linker.settle(analysis, found)
    return Mentions(chosen.parts, chosen.entities, chosen.second_ranks, unlisted)
