"""A text as it would stand without its definitions, so that adding one cannot count against it."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import accumulate, compress

from difficulty.core.memo import remembered
from difficulty.text.analysis import Analysis
from difficulty.text.definitions import Definition, definitions
from difficulty.text.stems import stem
from difficulty.text.tagging import tag
from difficulty.text.vocabulary import singular


def without_definitions(
    analysis: Analysis, known: frozenset[int]
) -> tuple[Analysis, frozenset[int]] | None:
    """What is left, and those of its tokens that are `known` or defined; None if nothing goes.

    A sentence that defines a term used nowhere else stays: it is what the text has to say.

    >>> from difficulty.text.analysis import analyse
    >>> rest, learnt = without_definitions(analyse("Stomata (tiny holes) close."), frozenset())
    >>> rest.tokens, set(learnt)
    (['Stomata', 'close', '.'], {0})
    """
    if not (found := definitions(analysis)):
        return None
    roots = list(map(_root, analysis.tokens))
    serving = _serving(found, roots)
    kept = [True] * len(roots)
    for definition in serving:
        kept[definition.gloss.start : definition.gloss.stop] = [False] * len(definition.gloss)
    if not serving or not any(kept[number] for number in analysis.words):
        return None
    learnt = known | _uses({tuple(roots[d.term.start : d.term.stop]) for d in serving}, roots)
    rest, numbers = _part(analysis, kept)
    return rest, frozenset(numbers[old] for old in learnt if kept[old])


@remembered
def _root(token: str) -> str:
    return stem(singular(token.lower())) if token[0].isalnum() else token


def _serving(found: Sequence[Definition], roots: Sequence[str]) -> list[Definition]:
    """Those whose term's last word also stands outside that term's own definitions."""
    inside: dict[str, set[int]] = defaultdict(set)
    for definition in found:
        inside[roots[definition.term[-1]]].update(definition.gloss)
    used = {root for at, root in enumerate(roots) if root in inside and at not in inside[root]}
    return [definition for definition in found if roots[definition.term[-1]] in used]


def _uses(terms: set[tuple[str, ...]], roots: Sequence[str]) -> set[int]:
    firsts, lengths = {term[0] for term in terms}, set(map(len, terms))
    return {
        number
        for start in compress(range(len(roots)), map(firsts.__contains__, roots))
        for length in lengths
        if (phrase := tuple(roots[start : start + length])) in terms
        for number in range(start, start + len(phrase))
    }


def _part(analysis: Analysis, kept: Sequence[bool]) -> tuple[Analysis, list[int]]:
    """The kept tokens, and each old token's new number."""
    numbers = [0, *accumulate(kept)]
    tokens = list(compress(analysis.tokens, kept))
    ranges = [range(numbers[s.start], numbers[s.stop]) for s in analysis.sentences]
    # Tagged afresh, since the words on either side of an aside are now neighbours.
    tags = tag([tokens[each.start : each.stop] for each in ranges if each])
    sentences = [each for each in ranges if any(tokens[n][0].isalnum() for n in each)]
    spans = list(compress(analysis.spans, kept))
    return Analysis(analysis.text, tokens, spans, tags, sentences), numbers
