"""The thesis's two measures of language."""

from difficulty.features.declaration import Evidence, Family
from difficulty.models.gcn import shipped_gcn
from difficulty.text.analysis import Analysis
from difficulty.text.familiar import hard_words

READABILITY = Family("readability", "language")


@READABILITY.feature("Unfamiliar words and long sentences, by Dale and Chall", "harder")
def dale_chall(evidence: Evidence) -> float:
    """Equation 3.13: 0.1579 * percentage of hard words + 0.0496 * words per sentence."""
    analysis = evidence.analysis
    words_per_sentence = len(analysis.words) / len(analysis.sentences)
    return 0.1579 * _percent_hard(analysis) + 0.0496 * words_per_sentence


def dale_chall_adjusted(evidence: Evidence) -> float:
    """The published formula, which adds 3.6365 when more than 5% of the words are hard."""
    return dale_chall(evidence) + (3.6365 if _percent_hard(evidence.analysis) > 5 else 0)


@READABILITY.feature("CEFR level by the GCN, from 0 (C2) to 5 (A1)", "easier")
def gcn_level(evidence: Evidence) -> float:
    """The expected level (Fujinuma and Hagiwara, 2021); round it for the thesis's whole level."""
    return shipped_gcn().level(evidence.analysis)


def _percent_hard(analysis: Analysis) -> float:
    return 100 * len(hard_words(analysis)) / len(analysis.words)
