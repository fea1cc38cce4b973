"""Every feature by name, and the sets that users choose from."""

from difficulty.core.errors import DifficultyError
from difficulty.features.declaration import Family
from difficulty.features.entities import ENTITIES
from difficulty.features.graph import GRAPH
from difficulty.features.length import LENGTH
from difficulty.features.readability import READABILITY


def _names(*families: Family) -> tuple[str, ...]:
    return tuple(feature.name for family in families for feature in family.features)


CATALOGUE = {
    feature.name: feature
    for family in (ENTITIES, GRAPH, READABILITY, LENGTH)
    for feature in family.features
}
LENGTHS = _names(LENGTH)
_SETS = {"thesis": _names(ENTITIES, GRAPH, READABILITY)}


def feature_set(name: str) -> tuple[str, ...]:
    if name not in _SETS:
        raise DifficultyError(f"There is no feature set {name!r}. Choose from: {', '.join(_SETS)}.")
    return _SETS[name]
