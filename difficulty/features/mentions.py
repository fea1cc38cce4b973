"""The knowledge that a text draws on, over every concept that it mentions.

Most are a total over the mentions, divided by the number of words. So they are defined for any
text, and a concept that the reader knows simply drops out.
"""

import numpy as np

from difficulty.concepts.profiles import Kind, profiles
from difficulty.features.declaration import Family
from difficulty.features.evidence import Evidence

MENTIONS = Family("mentions", "knowledge", local=True)

_ABSTRACT = (Kind.PROCESS, Kind.ACTION, Kind.IDEA, Kind.MESSAGE, Kind.SOCIETY)
_KINDS = {
    Kind.OBJECT: ("objects", "Things that can be seen and handled"),
    Kind.LIVING: ("living_things", "Animals, plants and parts of the body"),
    Kind.PERSON: ("people", "Kinds of people"),
    Kind.PLACE: ("places", "Kinds of places"),
    Kind.SUBSTANCE: ("substances", "Substances and chemicals"),
    Kind.PROCESS: ("processes", "Natural processes and phenomena"),
    Kind.ACTION: ("actions", "Acts and events"),
    Kind.IDEA: ("ideas", "Qualities, states and ideas"),
    Kind.MESSAGE: ("messages", "Words, writings and the arts"),
    Kind.SOCIETY: ("institutions", "Groups, institutions and money"),
    Kind.MEASURE: ("measures", "Times and measures"),
}


def _per_word(e: Evidence, of_mentions: np.ndarray, unless_known: bool = True) -> float:
    values = np.zeros(len(e.words))
    values[e.words.heads] = of_mentions
    return e.rate(values * ~e.words.is_known if unless_known else values)


def _entities(e: Evidence) -> np.ndarray:
    return e.words.mentions.entities


def _is_abstract(e: Evidence) -> np.ndarray:
    kinds = profiles().kinds[_entities(e)]
    return (kinds >= min(_ABSTRACT)) & (kinds <= max(_ABSTRACT))


@MENTIONS.feature("Many concepts in few words")
def concept_density(e: Evidence) -> float:
    """Mentions."""
    return _per_word(e, np.ones(len(_entities(e))))


@MENTIONS.feature("Abstract ideas rather than things")
def abstract_concepts(e: Evidence) -> float:
    """Mentions of processes, acts, ideas, messages and institutions."""
    return _per_word(e, _is_abstract(e))


@MENTIONS.feature("Advanced abstract ideas", low="Few advanced abstract ideas")
def abstract_hardness(e: Evidence) -> float:
    """The hardness of the abstract concepts."""
    return _per_word(e, _is_abstract(e) * profiles().hardness[_entities(e)])


@MENTIONS.feature("Concepts that seldom come up")
def concept_rarity(e: Evidence) -> float:
    """How seldom the concept is meant: the frequency of its names, shared among their senses."""
    return _per_word(e, (profiles().rarity[_entities(e)] - 1).clip(0))


@MENTIONS.feature("Concepts that take hard words to define")
def definition_level(e: Evidence) -> float:
    """The CEFR level, above B1, of the three hardest words of a concept's definition."""
    return _per_word(e, (profiles().definition_level[_entities(e)] - 2).clip(0))


@MENTIONS.feature("Concepts from an academic subject", low="Few concepts from academic subjects")
def specialism(e: Evidence) -> float:
    """How much nearer a concept is to the academic subjects than to everyday life, in the graph."""
    return _per_word(e, profiles().specialism[_entities(e)])


@MENTIONS.feature(
    "Concepts that build on other concepts", low="Concepts that need little groundwork"
)
def prerequisite_load(e: Evidence) -> float:
    """The number of a concept's prerequisites."""
    owners, _ = profiles().prerequisites.gather(_entities(e))
    return _per_word(e, np.bincount(owners, minlength=len(_entities(e))))


@MENTIONS.feature("Narrow concepts, deep in the tree of subjects")
def concept_depth(e: Evidence) -> float:
    """The depth of a concept's category, past 7."""
    depths = profiles().snapshot.arrays["depths"][_entities(e)].astype(int)
    return _per_word(e, np.where(depths < 255, depths - 7, 0).clip(0))


@MENTIONS.feature("Concepts that few others refer to")
def concept_obscurity(e: Evidence) -> float:
    """One over the square root of a concept's in-degree plus one."""
    return _per_word(e, (profiles().snapshot.arrays["in_degrees"][_entities(e)] + 1.0) ** -0.5)


@MENTIONS.feature("Terms that could mean several things", low="Terms with one clear meaning")
def concept_ambiguity(e: Evidence) -> float:
    """The runner-up sense's score over the winner's."""
    return _per_word(e, e.words.mentions.ambiguity)


@MENTIONS.feature(
    "Familiar creatures, people and things", low="Few familiar creatures, people and things"
)
def familiar_things(e: Evidence) -> float:
    """Mentions of living things and people, and half of objects, less as their hardness grows."""
    kinds, hardness = profiles().kinds[_entities(e)], profiles().hardness[_entities(e)]
    weights = (kinds == Kind.LIVING) + (kinds == Kind.PERSON) + (kinds == Kind.OBJECT) / 2
    return _per_word(e, weights * (2.5 - hardness).clip(0, 1), unless_known=False)


@MENTIONS.feature(
    "Well-known people and places", low="No well-known people or places to hold on to"
)
def famous_names(e: Evidence) -> float:
    """Mentions of the individuals that WordNet lists. Past one word in 20, more add nothing."""
    is_named = profiles().kinds[_entities(e)] == Kind.NAMED
    return np.minimum(_per_word(e, is_named, unless_known=False), 0.05)


@MENTIONS.feature("Subjects far from a child's world", low="Subjects close to a child's world")
def grown_up_subjects(e: Evidence) -> float:
    """How far the nouns lean, by meaning, from those that children know. Undefined without one."""
    return e.mean(e.words.grown_up, e.words.tags == "NOUN")


@MENTIONS.feature("Terms too specialised for a dictionary", low="Few highly specialised terms")
def unlisted_terms(e: Evidence) -> float:
    """Rare nouns that WordNet lacks."""
    return e.rate(e.words.is_unlisted & (e.words.frequency < 3.5))


@MENTIONS.feature("Unfamiliar names of people and places", low="Few unfamiliar names")
def name_rarity(e: Evidence) -> float:
    """How far a name's Zipf frequency is below 4.5; capped, as a list of names is not hard."""
    return np.minimum(e.rate(e.words.is_name * (4.5 - e.words.frequency).clip(0, 2)), 0.12)


def _declare_share(kind: Kind, name: str, wording: str) -> None:
    @MENTIONS.feature(wording, name=name)
    def share(e: Evidence) -> float:
        """Mentions of this kind of concept."""
        return _per_word(e, profiles().kinds[_entities(e)] == kind)


for _kind, _naming in _KINDS.items():
    _declare_share(_kind, *_naming)
