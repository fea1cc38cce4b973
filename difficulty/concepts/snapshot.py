"""A knowledge base in one memory-mapped file. `docs/formats.md` lists its arrays."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from difficulty.concepts.neighbourhood import Neighbourhood
from difficulty.concepts.protocols import Entity, Identity
from difficulty.core.container import Format
from difficulty.core.errors import DifficultyError
from difficulty.core.locations import SHIPPED
from difficulty.core.packed import Rows, Strings

FORMAT = Format("snapshot", 1)
WORDNET = SHIPPED / "wordnet.kb"
NO_DEPTH = 255


class Snapshot:
    def __init__(self, path: Path) -> None:
        contents = FORMAT.read(path)
        self.meta, self.arrays = contents.meta, contents.arrays
        self.identity = Identity(self.meta["source"], self.meta["release"])
        self.entities = Strings(self.arrays, "entities")
        self._links = Rows(self.arrays, "links")
        self._subjects = Rows(self.arrays, "subjects")
        self._categories = Strings(self.arrays, "categories")
        self._parents = Rows(self.arrays, "parents")
        self._redirects = Strings(self.arrays, "redirects")

    def describe(self, names: Sequence[str]) -> list[Entity | None]:
        numbers = map(self._find, names)
        return [None if number is None else self._entity(number) for number in numbers]

    def neighbourhood(self, names: Sequence[str]) -> Neighbourhood:
        found = [self._find(name) for name in names]
        if None in found:
            raise DifficultyError(f"{self.identity} has no entity {names[found.index(None)]!r}.")
        concepts = np.array(found, np.int64)
        nodes = np.union1d(concepts, self._links.values[self._links.gather(concepts)[1]])
        sources, places = self._links.gather(nodes)
        linked = self._links.values[places]
        targets = np.minimum(np.searchsorted(nodes, linked), len(nodes) - 1)
        inside = nodes[targets] == linked
        return Neighbourhood.from_links(
            len(nodes),
            sources[inside],
            targets[inside],
            np.searchsorted(nodes, concepts),
            lambda node: self.entities[nodes.item(node)],
        )

    def _find(self, name: str) -> int | None:
        redirect = self._redirects.find(name)
        if redirect is None:
            return self.entities.find(name)
        return self.arrays["redirect_targets"].item(redirect)

    def _entity(self, number: int) -> Entity:
        own = self._subjects[number].tolist()
        related = {*own, *(parent for c in own for parent in self._parents[c].tolist())}
        depth = self.arrays["depths"].item(number)
        return Entity(
            name=self.entities[number],
            in_degree=self.arrays["in_degrees"].item(number),
            out_degree=len(self._links[number]),
            depth=None if depth == NO_DEPTH else depth,
            categories=frozenset(self._categories[category] for category in related),
        )
