"""What a rewrite gained, and what it lost."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict, dataclass, fields
from typing import Any

from difficulty.core.results import Explanation, Score, Span
from difficulty.review.subject import Subject

# Any simpler version loses some passing terms. Beyond this share, they too count as dropped.
_SHARE_THAT_MAY_GO = 2 / 3


@dataclass(frozen=True)
class Change:
    """After less before. A network gives no `language` or `knowledge`."""

    score: float
    language: float | None
    knowledge: float | None


@dataclass(frozen=True, kw_only=True)
class Comparison:
    """Two versions of a text. The lists hold terms.

    The first version's concepts are `kept`, `dropped`, or `trimmed`: gone, but only
    mentioned in passing. `unexplained` terms are new, and the second version does not introduce
    them. Only the second defines the `explained`, and only the first the `no_longer_explained`.
    """

    before: Score
    after: Score
    change: Change
    higher_is_harder: bool
    kept: list[str]
    dropped: list[str]
    trimmed: list[str]
    unexplained: list[str]
    explained: list[str]
    no_longer_explained: list[str]
    warnings: list[str]

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)


class Version:
    """One side of a comparison. It can be kept, and compared again as the other side changes."""

    def __init__(
        self,
        explanation: Explanation,
        bold: Sequence[Span] = (),
        known: Iterable[str] = (),
        glossary: Iterable[str] = (),
    ) -> None:
        self.score = Score(**{f.name: getattr(explanation, f.name) for f in fields(Score)})
        self.higher_is_harder = explanation.higher_is_harder
        self.subject = Subject(explanation, bold, known, glossary)


def compare_versions(before: Version, after: Version) -> Comparison:
    old, new = before.subject, after.subject
    kept = [term for term in old.concepts if new.mentions(term)]
    gone = [term for term in old.concepts if not new.mentions(term)]
    gone.sort(key=lambda term: not old.is_central(term))
    is_gutted = len(gone) > _SHARE_THAT_MAY_GO * len(old.concepts)
    dropped = [term.name for term in gone if is_gutted or old.is_central(term)]
    unexplained = [
        term.name
        for term in new.concepts
        if not old.mentions(term) and new.needs_explaining(term) and new.assumes(term)
    ]
    change = _change(before.score, after.score)
    is_easier = change.score < 0 if after.higher_is_harder else change.score > 0
    return Comparison(
        before=before.score,
        after=after.score,
        change=change,
        higher_is_harder=after.higher_is_harder,
        kept=[term.name for term in kept],
        dropped=dropped,
        trimmed=[term.name for term in gone if term.name not in dropped],
        unexplained=unexplained,
        explained=[t.name for t in new.concepts if new.defines(t) and not old.defines(t)],
        no_longer_explained=[t.name for t in kept if old.defines(t) and new.assumes(t)],
        warnings=list(
            _warnings(len(dropped), len(dropped) + len(kept), len(unexplained), is_easier)
        ),
    )


def _change(before: Score, after: Score) -> Change:
    def gap(first: float | None, second: float | None) -> float | None:
        return None if first is None or second is None else second - first

    return Change(
        gap(before.score, after.score) or 0.0,
        gap(before.language, after.language),
        gap(before.knowledge, after.knowledge),
    )


def _warnings(dropped: int, concepts: int, unexplained: int, is_easier: bool) -> Iterator[str]:
    if dropped:
        caution = " It may be easier only because it teaches less." if is_easier else ""
        share = f"{dropped} of {concepts} key concept{'s' * (concepts > 1)}"
        yield f"The rewrite drops {share}.{caution}"
    if unexplained:
        terms = "1 term" if unexplained == 1 else f"{unexplained} terms"
        yield f"The rewrite brings in {terms} that it does not explain."
