"""The thesis's two measures of language."""

from difficulty.features.declaration import Family
from difficulty.features.evidence import Evidence
from difficulty.models.gcn import shipped_gcn

DALE_CHALL = Family("readability", "language", local=True)
GCN = Family("readability", "language")


@DALE_CHALL.feature("Unfamiliar words and long sentences, by Dale and Chall", "harder")
def dale_chall(evidence: Evidence) -> float:
    """Equation 3.13: 0.1579 * percentage of hard words + 0.0496 * words per sentence."""
    return 15.79 * evidence.rate(evidence.words.is_hard) + 0.0496 * evidence.sentence_length


@GCN.feature("CEFR level by the GCN, from 0 (C2) to 5 (A1)", "easier")
def gcn_level(evidence: Evidence) -> float:
    """The expected level (Fujinuma and Hagiwara, 2021); round it for the thesis's whole level."""
    return shipped_gcn().level(evidence.analysis)
