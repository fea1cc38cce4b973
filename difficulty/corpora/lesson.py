"""What the readers of the science textbooks have in common."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Lesson:
    """A module or lesson, with its paragraphs not yet cleaned. Ids are unique in their book."""

    chapter: str
    id: str
    paragraphs: tuple[str, ...]
