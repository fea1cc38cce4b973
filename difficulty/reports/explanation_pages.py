"""An explanation for a terminal, and as a page."""

from typing import TextIO

from difficulty.core.inert import for_terminal
from difficulty.reports.explanation_view import View
from difficulty.reports.style import templates
from difficulty.reports.terminal import Terminal

_SENTENCES, _WORDS = 5, 20


def explanation_html(view: View) -> str:
    page = templates().get_template("explanation.html").render(view=view, result=view.explanation)
    return for_terminal(page)


def print_explanation(view: View, file: TextIO) -> None:
    section, result = Terminal(file).section, view.explanation
    section(view.headline, [*view.summary, view.split, *(f"Note: {w}" for w in result.warnings)])
    for title, direction in (("What makes it harder", 1), ("What makes it easier", -1)):
        reasons = view.reasons(direction)
        section(
            title, [f"{view.number(r.effect, True)}  {r.description} ({r.factor})" for r in reasons]
        )
    section(
        "Concepts to know first, hardest first",
        [
            f"{c.name}: {view.standing(c)}"
            + (f" (builds on: {', '.join(c.prerequisites)})" if c.prerequisites else "")
            for c in result.concepts
        ],
    )
    section(
        "Hardest sentences" if result.target_grade is None else "Sentences well above the target",
        [
            f"{view.number(s.score)}  {' '.join(result.text[s.start : s.end].split())}"
            for s in view.hardest(_SENTENCES)
        ],
    )
    if view.attention:
        lines = [
            f"{s.attention:.0%}  {' '.join(result.text[s.start : s.end].split())}"
            + (f" [most on: {', '.join(words)}]" if words else "")
            for s, words in view.attention.top_sentences(_SENTENCES)
        ]
        section("Attention", [view.attention.caveat, *lines])
    words = [word.word for word in result.hard_words]
    more = f", and {len(words) - _WORDS} more" if len(words) > _WORDS else ""
    section("Hard words", [", ".join(words[:_WORDS]) + more] if words else [])
