"""What a linker and a knowledge base must do. One test suite holds every back end to it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from difficulty.concepts.neighbourhood import Neighbourhood
from difficulty.text.analysis import Analysis


@dataclass(frozen=True)
class Link:
    """The entity that a mention stands for, with Spotlight's three scores."""

    entity: str
    support: int
    similarity: float
    rank2: float


@dataclass(frozen=True)
class Entity:
    """What a knowledge base says of an entity.

    `depth` is that of its main category, or None if no category of it leads to the root.
    `categories` holds its categories and their parents.
    """

    name: str
    in_degree: int
    out_degree: int
    depth: int | None
    categories: frozenset[str]


@dataclass(frozen=True)
class Identity:
    """Which knowledge base a result came from."""

    source: str
    release: str

    def __str__(self) -> str:
        return f"{self.source} {self.release}"


class Linker(Protocol):
    def link(self, analysis: Analysis, mentions: Sequence[range]) -> list[Link | None]:
        """A link for each range of tokens, in its context; None where no entity fits."""


class KnowledgeBase(Protocol):
    @property
    def identity(self) -> Identity: ...

    def describe(self, names: Sequence[str]) -> list[Entity | None]:
        """The entity that each name is or redirects to; None for an unknown name."""

    def neighbourhood(self, names: Sequence[str]) -> Neighbourhood:
        """The graph around these distinct entities, named as `describe` names them."""
