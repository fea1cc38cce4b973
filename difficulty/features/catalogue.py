"""Every feature by name, and the sets that users choose from."""

from collections.abc import Sequence

import numpy as np

from difficulty.core.errors import DifficultyError
from difficulty.features.assumed import ASSUMED
from difficulty.features.cohesion import COHESION, VARIETY
from difficulty.features.declaration import Family
from difficulty.features.entities import ENTITIES
from difficulty.features.evidence import Evidence
from difficulty.features.formulas import FORMULAS
from difficulty.features.graph import GRAPH
from difficulty.features.length import LENGTH
from difficulty.features.mentions import MENTIONS
from difficulty.features.readability import DALE_CHALL, GCN
from difficulty.features.syntax import SHAPE, TAGS
from difficulty.features.together import Together
from difficulty.features.vocabulary import VOCABULARY

_THESIS = (ENTITIES, GRAPH, DALE_CHALL, GCN)
_ALL = (*_THESIS, FORMULAS, VOCABULARY, SHAPE, TAGS, VARIETY, COHESION, MENTIONS)


def names_of(*families: Family) -> tuple[str, ...]:
    return tuple(feature.name for family in families for feature in family.features)


CATALOGUE = {
    feature.name: feature for family in (*_ALL, ASSUMED, LENGTH) for feature in family.features
}
LENGTHS = names_of(LENGTH)
# The only features that depend on `--kb`.
FROM_KEYPHRASES = frozenset(names_of(ENTITIES, GRAPH))
_SETS = {"thesis": names_of(*_THESIS), "all": names_of(*_ALL)}


def feature_set(name: str) -> tuple[str, ...]:
    if name not in _SETS:
        raise DifficultyError(f"There is no feature set {name!r}. Choose from: {', '.join(_SETS)}.")
    return _SETS[name]


def measure_text(names: Sequence[str], evidence: Evidence) -> np.ndarray:
    return np.array([CATALOGUE[name].compute(evidence) for name in names], float)


def measure_texts(names: Sequence[str], texts: Sequence[Evidence]) -> np.ndarray:
    """`measure_text` for each, with the same results and faster."""
    if len(texts) == 1:  # which leaves its workings with the text, for an explanation to reuse
        return measure_text(names, texts[0])[None]
    together, features = Together(texts), (CATALOGUE[name] for name in names)
    columns = [f.compute(together) if f.local else list(map(f.compute, texts)) for f in features]
    return np.array(columns, float).T


def measure_sentences(names: Sequence[str], evidence: Evidence, whole: np.ndarray) -> np.ndarray:
    """A row for each sentence. A feature of the whole text keeps its value from `whole`."""
    view, rows = evidence.by_sentence(), np.tile(whole, (len(evidence.analysis.sentences), 1))
    for column, name in enumerate(names):
        if CATALOGUE[name].local:
            rows[:, column] = CATALOGUE[name].compute(view)
    return rows
