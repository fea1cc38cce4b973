"""Documents with levels, as the thesis's experiments need them."""

from dataclasses import dataclass

from difficulty.core.document import Document


@dataclass(frozen=True)
class Example:
    """`label` follows the thesis: 0 is the hardest. A group is never split."""

    document: Document
    group: str
    label: int


@dataclass(frozen=True)
class Corpus:
    """`levels` names the labels, hardest first. `note` goes wherever a result is shown."""

    name: str
    levels: tuple[str, ...]
    examples: list[Example]
    note: str = ""
