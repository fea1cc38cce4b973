"""The shape of sentences, and the shares of the parts of speech."""

from operator import methodcaller

import numpy as np

from difficulty.features.declaration import Family
from difficulty.features.evidence import Evidence

SHAPE = Family("sentence shape", "language", local=True)
TAGS = Family("tags", "language", local=True)

_SUBORDINATORS = frozenset(
    "although though unless whereas while whilst whether since because if until that".split()
)
_RELATIVES = frozenset("which whom whose whereby wherein whereof".split())
_BE = frozenset("am is are was were be been being".split())
_PERSONAL = frozenset("i me my we us our you your he him his she her".split())
_NOMINAL_ENDINGS = tuple(
    ending + plural
    for ending in "tion sion ment ness ity ance ence ism".split()
    for plural in ("", "s")
)
_TAG_NAMES = {
    "NOUN": "nouns",
    "VERB": "verbs",
    "ADJ": "adjectives",
    "ADV": "adverbs",
    "ADP": "prepositions",
    "DET": "determiners",
    "PRON": "pronouns",
    "CCONJ": "conjunctions",
    "AUX": "modals",
    "NUM": "numbers",
}


@SHAPE.feature("Long sentences", low="Short sentences")
def sentence_length(e: Evidence) -> float:
    """Words for each sentence."""
    return e.sentence_length


@SHAPE.feature("Long sentences", low="Short sentences")
def sentence_reach(e: Evidence) -> float:
    """The logarithm of a word's place in its sentence, for each word."""
    starts = np.repeat(e.words.starts, e.words.sentence_lengths)
    return e.rate(np.log1p(np.arange(len(e.words)) - starts))


@SHAPE.feature("Sentences with many commas")
def commas(e: Evidence) -> float:
    """Commas for each sentence."""
    return e.per_sentence(e.words.followed_by(","))


@SHAPE.feature(
    "Semicolons, dashes and asides in parentheses", low="Few semicolons, dashes and asides"
)
def interruptions(e: Evidence) -> float:
    """These marks for each word."""
    return e.rate(e.words.followed_by(";—–("))


@SHAPE.feature("Subordinate clauses")
def subordination(e: Evidence) -> float:
    """Words such as `although` and `because`, for each sentence."""
    return e.per_sentence(e.words.among(_SUBORDINATORS))


@SHAPE.feature(
    "Clauses with “which”, “whom” or “whose”", low="Few clauses with “which”, “whom” or “whose”"
)
def relative_clauses(e: Evidence) -> float:
    """These words and their like, for each word."""
    return e.rate(e.words.among(_RELATIVES))


@SHAPE.feature("The passive voice", low="The active voice")
def passives(e: Evidence) -> float:
    """A form of `be` and then a verb that does not end in -ing, for each word."""
    after_be = np.concatenate([[False], e.words.among(_BE)[:-1]])
    after_be[e.words.starts] = False
    is_gerund = e.words.where(methodcaller("endswith", "ing"))
    return e.rate(after_be & (e.words.tags == "VERB") & ~is_gerund)


@SHAPE.feature("Chains of “of” phrases")
def of_phrases(e: Evidence) -> float:
    """The word `of`, for each word."""
    return e.rate(e.words.among(frozenset({"of"})))


@TAGS.feature(
    "Nouns made from verbs and adjectives, such as “movement”",
    low="Few nouns like “movement” or “ability”",
)
def nominalisations(e: Evidence) -> float:
    """The share of words that are long nouns in -tion, -ment, -ness, -ity and the like."""
    ends = e.words.where(methodcaller("endswith", _NOMINAL_ENDINGS))
    return e.rate(ends & (e.words.letters > 6) & (e.words.tags == "NOUN") & ~e.words.is_known)


@TAGS.feature("Personal words, such as “I”, “you” and “she”")
def personal_words(e: Evidence) -> float:
    """Their share of the words."""
    return e.rate(e.words.among(_PERSONAL))


@TAGS.feature(
    "Plain storytelling, with “was” and “said”",
    low="Exposition or description rather than plain storytelling",
)
def story_verbs(e: Evidence) -> float:
    """The share of `was`, `were`, `said` and `went`."""
    return e.rate(e.words.among(frozenset({"was", "were", "said", "went"})))


@TAGS.feature(
    "Things introduced with “a”, not assumed with “the”",
    low="Things assumed with “the”, not introduced with “a”",
)
def indefinite_articles(e: Evidence) -> float:
    """The share of `a` and `an`, less a quarter of that of `the`."""
    return e.rate(e.words.among(frozenset({"a", "an"})) - e.words.among(frozenset({"the"})) / 4)


def _declare_share(tag: str, name: str) -> None:
    @TAGS.feature(f"Many {name}", name=name, low=f"Few {name}")
    def share(e: Evidence) -> float:
        """Of all words."""
        return e.rate(e.words.tags == tag)


for _tag, _name in _TAG_NAMES.items():
    _declare_share(_tag, _name)
