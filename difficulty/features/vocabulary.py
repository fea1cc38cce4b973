"""Profiles of word frequency, CEFR level and length.

Names and numbers are not vocabulary. A word repeated within 200 counts once. A feature is undefined
for a text with no word of its kind.
"""

import numpy as np

from difficulty.features.declaration import Family
from difficulty.features.evidence import Evidence

VOCABULARY = Family("vocabulary", "language", local=True)


def _per_word(e: Evidence, values: np.ndarray) -> float:
    return e.fresh_mean(values, e.words.is_vocabulary)


@VOCABULARY.feature("Rarer words", low="Common words")
def word_rarity(e: Evidence) -> float:
    """The mean square of how far a word's Zipf frequency lies below 5.5."""
    return _per_word(e, (5.5 - e.words.frequency).clip(0) ** 2)


@VOCABULARY.feature("Rare nouns, verbs and adjectives")
def content_rarity(e: Evidence) -> float:
    """7 less the mean Zipf frequency of the content words."""
    return e.fresh_mean(7 - e.words.frequency, e.words.is_content)


@VOCABULARY.feature("Uncommon words, used less than once in 100,000")
def uncommon_words(e: Evidence) -> float:
    """The share of words with a Zipf frequency under 4."""
    return _per_word(e, e.words.frequency < 4)


@VOCABULARY.feature("Rare words, used less than once in a million")
def rare_words(e: Evidence) -> float:
    """The share of words with a Zipf frequency under 3."""
    return _per_word(e, e.words.frequency < 3)


@VOCABULARY.feature(
    "Words outside a fourth grader's vocabulary", low="Words within a fourth grader's vocabulary"
)
def unfamiliar_words(e: Evidence) -> float:
    """The share of words that are hard by Dale and Chall's rules."""
    return _per_word(e, e.words.is_hard)


@VOCABULARY.feature("Words that are learnt late", low="Words that are learnt early")
def word_level(e: Evidence) -> float:
    """The mean estimated CEFR level, from 0 (A1) to 5 (C2)."""
    return _per_word(e, e.words.level)


@VOCABULARY.feature(
    "Nouns, verbs and adjectives that are learnt late",
    low="Nouns, verbs and adjectives that are learnt early",
)
def content_level(e: Evidence) -> float:
    """The mean estimated CEFR level of the content words."""
    return e.fresh_mean(e.words.level, e.words.is_content)


def _declare_share_from(level: str, floor: float) -> None:
    words = f"words at CEFR level {level} or above"

    @VOCABULARY.feature(f"Many {words}", name=f"words_from_{level.lower()}", low=f"Few {words}")
    def share(e: Evidence) -> float:
        """A share of the words. One within half a level of the boundary counts in part."""
        return _per_word(e, (e.words.level - floor + 1).clip(0, 1))


for _floor, _level in enumerate(("A2", "B1", "B2", "C1"), 1):
    _declare_share_from(_level, _floor)


@VOCABULARY.feature("Long words, in letters")
def word_length(e: Evidence) -> float:
    """The mean number of letters."""
    return _per_word(e, e.words.letters)


@VOCABULARY.feature("Long words, in syllables")
def word_syllables(e: Evidence) -> float:
    """The mean number of syllables, estimated from the spelling."""
    return _per_word(e, e.words.syllables)


@VOCABULARY.feature("Advanced verbs")
def verb_level(e: Evidence) -> float:
    """The mean estimated CEFR level of the verbs."""
    return e.fresh_mean(e.words.level, e.words.tags == "VERB")


@VOCABULARY.feature("Advanced adjectives and adverbs", low="Few advanced adjectives and adverbs")
def modifier_level(e: Evidence) -> float:
    """The estimated CEFR level of the adjectives and adverbs, for each word."""
    return e.rate(e.words.level * ((e.words.tags == "ADJ") | (e.words.tags == "ADV")))


@VOCABULARY.feature("Formal or old-fashioned linking words", low="Plain linking words")
def function_level(e: Evidence) -> float:
    """The estimated CEFR level of prepositions, pronouns and the like, for each word."""
    return e.rate(e.words.level * (e.words.is_vocabulary & ~e.words.is_content))


@VOCABULARY.feature(
    "Everyday words that a child knows", low="Few of the everyday words that a child knows"
)
def basic_words(e: Evidence) -> float:
    """How far the content words lie below level A2 and a half, for each word."""
    return e.rate((1.5 - e.words.level).clip(0) * e.words.is_content)


@VOCABULARY.feature("Old-fashioned or literary wording", low="Modern, everyday wording")
def dated_words(e: Evidence) -> float:
    """How much the content words lean towards those of old books."""
    return e.fresh_mean(e.words.dated, e.words.is_content)


@VOCABULARY.feature("Densely packed content words", low="Loosely packed content words")
def lexical_density(e: Evidence) -> float:
    """The share of nouns, verbs, adjectives and adverbs."""
    return _per_word(e, e.words.is_content)
