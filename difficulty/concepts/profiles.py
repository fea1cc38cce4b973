"""What the scorer knows of each WordNet concept, beyond its links."""

from enum import IntEnum
from functools import cache

from difficulty.concepts.embedded_linker import EmbeddedLinker
from difficulty.concepts.snapshot import WORDNET, Snapshot
from difficulty.core.container import Format
from difficulty.core.locations import SHIPPED
from difficulty.core.packed import Rows

FORMAT = Format("concept profiles", 1)
PROFILES = SHIPPED / "concepts.table"
STEP = 1 / 32  # of the values that are stored in a byte


class Kind(IntEnum):
    """WordNet's 26 files of nouns, merged into the kinds that matter to a reader."""

    OBJECT = 0
    LIVING = 1
    PERSON = 2
    PLACE = 3
    SUBSTANCE = 4
    PROCESS = 5
    ACTION = 6
    IDEA = 7
    MESSAGE = 8
    SOCIETY = 9
    MEASURE = 10
    NAMED = 11


class Profiles:
    """Arrays with an entry for each entity of the WordNet snapshot.

    `rarity` is how seldom the concept is meant, by any name. `definition_level` is the mean CEFR
    level of the hardest words that define it. `specialism` is how much more it has to do with the
    academic subjects than with everyday life. `prerequisites` are linked concepts of lower
    `hardness`, so following them never leads in a circle.
    """

    def __init__(self) -> None:
        self.snapshot = Snapshot(WORDNET)
        self.linker = EmbeddedLinker(self.snapshot)
        arrays = FORMAT.read(PROFILES).arrays
        self.kinds = arrays["kinds"]
        self.rarity = arrays["rarity"] * STEP
        self.definition_level = arrays["definition_level"] * STEP
        self.specialism = arrays["specialism"] * STEP
        self.hardness = arrays["hardness"] * STEP
        self.prerequisites = Rows(arrays, "prerequisites")

    def label(self, entity: int) -> str:
        return self.snapshot.entities[entity].rsplit(".", 2)[0].replace("_", " ")


@cache
def profiles() -> Profiles:
    return Profiles()
