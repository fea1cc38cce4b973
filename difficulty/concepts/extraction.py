"""A text's keyphrases, the concepts that they link to, and the graph around those."""

from dataclasses import dataclass

from difficulty.concepts.backends import ConceptSource
from difficulty.concepts.neighbourhood import Neighbourhood
from difficulty.concepts.protocols import Entity, Link
from difficulty.concepts.topicrank import Keyphrase
from difficulty.text.analysis import Analysis


@dataclass(frozen=True)
class Concept:
    """An entity, with the best keyphrase that links to it."""

    keyphrase: Keyphrase
    link: Link
    entity: Entity


@dataclass(frozen=True)
class Extraction:
    """`linked` counts keyphrases; two of them can be one concept."""

    keyphrases: list[Keyphrase]
    linked: int
    concepts: list[Concept]
    graph: Neighbourhood


def extract_concepts(analysis: Analysis, source: ConceptSource) -> Extraction:
    backend = source.open()
    keyphrases = backend.keyphrases(analysis)
    links = backend.linker.link(analysis, [keyphrase.tokens for keyphrase in keyphrases])
    pairs = [(keyphrase, link) for keyphrase, link in zip(keyphrases, links, strict=True) if link]
    entities = backend.knowledge_base.describe([link.entity for _, link in pairs])
    concepts: dict[str, Concept] = {}
    for (keyphrase, link), entity in zip(pairs, entities, strict=True):
        if entity:
            concepts.setdefault(entity.name, Concept(keyphrase, link, entity))
    return Extraction(
        keyphrases,
        sum(entity is not None for entity in entities),
        list(concepts.values()),
        backend.knowledge_base.neighbourhood(list(concepts)),
    )
