"""The three features of the LEN baseline (section 4.6)."""

from difficulty.features.declaration import Family
from difficulty.features.evidence import Evidence

LENGTH = Family("length", "length")


@LENGTH.feature("Characters, white space aside")
def characters(evidence: Evidence) -> float:
    """Without white space, so that line ends and wrapping do not count."""
    return sum(map(len, evidence.analysis.tokens))


@LENGTH.feature("Words")
def words(evidence: Evidence) -> float:
    """Numbers are words; punctuation is not."""
    return len(evidence.analysis.words)


@LENGTH.feature("Sentences")
def sentences(evidence: Evidence) -> float:
    """A heading or a list item is a sentence."""
    return len(evidence.analysis.sentences)
