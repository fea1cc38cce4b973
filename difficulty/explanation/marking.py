"""The sentences and words to work on."""

from collections import defaultdict

import numpy as np

from difficulty.core.results import CEFR_LEVELS, HardWord, Sentence, Span
from difficulty.features.evidence import Words
from difficulty.text.analysis import Analysis

# Sentences scatter widely about their text's grade, so one must stand this far above a target.
_GRADES_ABOVE = 2
_USUAL_GRADE = 7


def marked_sentences(
    analysis: Analysis, scores: np.ndarray, harder: int, target: float | None
) -> list[Sentence]:
    """Without a target, the hardest fifth are marked. A heading is too short to judge."""
    hardness = harder * scores
    judged = np.array([len(sentence) > 5 for sentence in analysis.sentences])
    if target is None:
        limit = np.quantile(hardness[judged], 0.8) if judged.any() else np.inf
    else:
        limit = target + _GRADES_ABOVE
    return [
        Sentence(
            analysis.spans[tokens[0]][0], analysis.spans[tokens[-1]][1], float(score), bool(hard)
        )
        for tokens, score, hard in zip(
            analysis.sentences, scores, judged & (hardness > limit), strict=True
        )
    ]


def hard_words(words: Words, grade: float | None) -> list[HardWord]:
    """The words above a grade, hardest first: from B1 for grade 2, B2 for 7, and C1 for 12."""
    limit = min(1.6 + 0.2 * (_USUAL_GRADE if grade is None else grade), 4.6)
    spans: dict[str, list[Span]] = defaultdict(list)
    levels: dict[str, float] = {}
    for place in np.flatnonzero(words.is_hard & (words.level >= limit) & (words.tags != "X")):
        token = words.analysis.tokens[words.tokens[place]]
        if len(word := token.lower() if token[1:].islower() else token) > 2:
            spans[word].append(words.analysis.spans[words.tokens[place]])
            levels[word] = words.level[place]
    ranked = sorted(spans, key=lambda word: -levels[word])
    return [HardWord(word, CEFR_LEVELS[round(levels[word])], spans[word]) for word in ranked]
