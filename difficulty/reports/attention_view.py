"""A network's attention over a text, for any kind of page."""

from collections.abc import Iterator
from dataclasses import dataclass

from difficulty.core.results import Explanation, Sentence

CAVEAT = "Attention shows where the network looked. It does not show what caused the score."
SHADES = 4


@dataclass(frozen=True)
class AttentionView:
    explanation: Explanation
    caveat: str = CAVEAT

    def sentences(self) -> Iterator[tuple[Sentence, list[tuple[str, int]]]]:
        """Each sentence's tokens and gaps, shaded against its highest weight, as in the paper."""
        text, tokens = self.explanation.text, iter(self.explanation.attention)
        for sentence in self.explanation.sentences:
            own = [next(tokens)]
            while own[-1].end < sentence.end:
                own.append(next(tokens))
            highest, position, pieces = max(t.weight for t in own) or 1, sentence.start, []
            for token in own:
                shade = round(SHADES * token.weight / highest)
                pieces += [
                    (text[position : token.start], 0),
                    (text[token.start : token.end], shade),
                ]
                position = token.end
            yield sentence, pieces

    def top_sentences(self, count: int) -> list[tuple[Sentence, list[str]]]:
        """Those with the most attention, each with its darkest words."""
        ranked = sorted(self.sentences(), key=lambda pair: -(pair[0].attention or 0))[:count]
        return [(sentence, _darkest(pieces)) for sentence, pieces in ranked]


def _darkest(pieces: list[tuple[str, int]]) -> list[str]:
    ranked = sorted(pieces, key=lambda piece: -piece[1])
    return list(dict.fromkeys(word for word, shade in ranked if shade and word[0].isalnum()))[:3]
