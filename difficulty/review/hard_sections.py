"""The sections that are harder than those around them, or than the target.

A score is an estimate, so a section counts as harder only if its whole 80% interval is.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from statistics import median

from difficulty.review.audit_results import Finding, Section

_NEIGHBOURS = 4  # on each side
# In a long book some sections pass any fixed bar by chance, so they must also pass this many
# times the usual gap between a section and its neighbours: about two and a half deviations.
_USUAL_GAPS = 3.7
_LONG_BOOK = 10


def compared(sections: Sequence[Section], harder: int, target: float | None) -> list[Section]:
    """The sections, with `neighbours`, `stands_out` and `above_target` filled in."""
    judged = [number for number, section in enumerate(sections) if section.judged]
    scores = [sections[number].score for number in judged]
    around = {
        number: median(others)
        for at, number in enumerate(judged)
        if (others := scores[max(at - _NEIGHBOURS, 0) : at] + scores[at + 1 :][:_NEIGHBOURS])
    }
    gaps = [abs(sections[number].score - usual) for number, usual in around.items()]
    bar = _USUAL_GAPS * median(gaps) if len(gaps) >= _LONG_BOOK else 0

    def stands_out(section: Section, usual: float | None) -> bool:
        if usual is None or len(judged) < 3:
            return False
        is_clear = section.low > usual if harder > 0 else section.high < usual
        return is_clear and abs(section.score - usual) > bar

    return [
        replace(
            section,
            neighbours=around.get(number),
            stands_out=stands_out(section, around.get(number)),
            above_target=section.judged and target is not None and section.low > target,
        )
        for number, section in enumerate(sections)
    ]


def section_findings(sections: Sequence[Section], target: float | None) -> Iterator[Finding]:
    """If the book as a whole is above the target, that is one finding, and not hundreds."""
    scores = [section.score for section in sections if section.judged]
    above = sum(section.above_target for section in sections)
    is_many = above > max(_LONG_BOOK, len(scores) / 5)
    is_whole_book = is_many and target is not None and median(scores) > target
    if is_whole_book:
        yield Finding(
            kind="book_above_target",
            message=f"{above:,} of {len(scores):,} sections are clearly above grade {target:g}. "
            "The book is written for older readers, so they are not listed one by one.",
        )
    for section in sections:
        if section.stands_out:
            message = f"It scores {section.score:.1f}, and its neighbours {section.neighbours:.1f}."
            yield Finding(
                kind="stands_out", used_in=section.name, message=message, use=section.place
            )
        if section.above_target and not is_whole_book:
            message = f"It scores {section.score:.1f}, clearly above the target of {target:g}."
            yield Finding(
                kind="above_target", used_in=section.name, message=message, use=section.place
            )
