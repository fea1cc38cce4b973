"""The classic formulas, on this package's counts of words, sentences and syllables."""

from difficulty.features.declaration import Family
from difficulty.features.evidence import Evidence
from difficulty.features.readability import dale_chall

FORMULAS = Family("formulas", "language", local=True)


@FORMULAS.feature("The Dale-Chall score, as published")
def dale_chall_adjusted(e: Evidence) -> float:
    """`dale_chall`, plus 3.6365 when more than 5% of the words are hard."""
    return dale_chall(e) + 3.6365 * (e.rate(e.words.is_hard) > 0.05)


@FORMULAS.feature("The Flesch-Kincaid grade")
def flesch_kincaid(e: Evidence) -> float:
    """0.39 * words per sentence + 11.8 * syllables per word - 15.59."""
    return 0.39 * e.sentence_length + 11.8 * e.rate(e.words.syllables) - 15.59


@FORMULAS.feature("Flesch's reading ease; higher is easier")
def flesch_reading_ease(e: Evidence) -> float:
    """206.835 - 1.015 * words per sentence - 84.6 * syllables per word."""
    return 206.835 - 1.015 * e.sentence_length - 84.6 * e.rate(e.words.syllables)


@FORMULAS.feature("Gunning's fog index")
def gunning_fog(e: Evidence) -> float:
    """0.4 * (words per sentence + percentage of words, not names, of three syllables or more)."""
    return 0.4 * (e.sentence_length + 100 * e.rate((e.words.syllables > 2) & ~e.words.is_name))


@FORMULAS.feature("The SMOG grade")
def smog(e: Evidence) -> float:
    """1.043 * sqrt(words of three syllables or more in 30 sentences) + 3.1291."""
    return 1.043 * (30 * e.per_sentence(e.words.syllables > 2)) ** 0.5 + 3.1291


@FORMULAS.feature("The Coleman-Liau index")
def coleman_liau(e: Evidence) -> float:
    """5.88 * letters per word - 29.6 * sentences per word - 15.8."""
    return 5.88 * e.rate(e.words.letters) - 29.6 / e.sentence_length - 15.8


@FORMULAS.feature("The automated readability index")
def automated_readability(e: Evidence) -> float:
    """4.71 * letters per word + 0.5 * words per sentence - 21.43."""
    return 4.71 * e.rate(e.words.letters) + 0.5 * e.sentence_length - 21.43


@FORMULAS.feature("Björnsson's LIX")
def lix(e: Evidence) -> float:
    """Words per sentence + percentage of words of more than six letters."""
    return e.sentence_length + 100 * e.rate(e.words.letters > 6)
