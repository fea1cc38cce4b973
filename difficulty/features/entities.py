"""What the knowledge base and the linker say of a text's concepts.

Each is a mean over the distinct linked concepts, and is undefined without one.
"""

from itertools import combinations

from difficulty.features.declaration import Family, mean
from difficulty.features.evidence import Evidence

ENTITIES = Family("entities", "knowledge")


@ENTITIES.feature("Links to and from the concepts in the knowledge base", "easier")
def degree(evidence: Evidence) -> float:
    """Equation 3.1: in-degree plus out-degree."""
    return mean(c.entity.in_degree + c.entity.out_degree for c in evidence.extraction.concepts)


@ENTITIES.feature("How deep the concepts lie in the tree of subjects", "harder")
def specificity(evidence: Evidence) -> float:
    """Equation 3.2, over the concepts that have a category below the root."""
    return mean(c.entity.depth for c in evidence.extraction.concepts if c.entity.depth is not None)


@ENTITIES.feature("How much the concepts' subjects overlap", "easier")
def coherence(evidence: Evidence) -> float:
    """Equation 3.3: the Jaccard overlap of two concepts' categories and those categories' parents.

    Pairs in which neither has a category are left out. Undefined without a pair.
    """
    pairs = combinations((c.entity.categories for c in evidence.extraction.concepts), 2)
    return mean(len(a & b) / len(a | b) for a, b in pairs if a or b)


@ENTITIES.feature("How often the concepts are mentioned elsewhere", "easier")
def support(evidence: Evidence) -> float:
    """Equation 3.4: the linker's count of an entity's mentions."""
    return mean(c.link.support for c in evidence.extraction.concepts)


@ENTITIES.feature("How sure the linker is of the concepts", "easier")
def similarity(evidence: Evidence) -> float:
    """Equation 3.5: the posterior probability of the chosen entity."""
    return mean(c.link.similarity for c in evidence.extraction.concepts)


@ENTITIES.feature("How ambiguous the keyphrases are", "easier")
def rank2(evidence: Evidence) -> float:
    """Equation 3.6: the runner-up's score over the winner's, so higher is more ambiguous."""
    return mean(c.link.rank2 for c in evidence.extraction.concepts)


@ENTITIES.feature("How far the concepts stand out among the text's topics", "easier")
def offset(evidence: Evidence) -> float:
    """Equation 3.7: the TopicRank score. It falls as a text gets longer."""
    return mean(c.keyphrase.score for c in evidence.extraction.concepts)
