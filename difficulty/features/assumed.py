"""The knowledge that a text assumes: what it draws on, less what it explains.

Each is a `mentions` feature of the text without its definitions, for a reader who knows the terms
that they define. So defining a term raises none of them. The shipped models use these, and they
are in no feature set.
"""

from dataclasses import replace

from difficulty.features.declaration import Family, Feature
from difficulty.features.evidence import Evidence
from difficulty.features.mentions import MENTIONS

_CHOSEN = """
    name_rarity grown_up_subjects specialism abstract_hardness concept_ambiguity unlisted_terms
    prerequisite_load familiar_things famous_names
""".split()


def _assumed(feature: Feature) -> Feature:
    def compute(e: Evidence) -> float:
        return feature.compute(e.assumed)

    compute.__doc__ = f"`{feature.name}`, less the definitions and their terms."
    return replace(feature, name=f"assumed_{feature.name}", family="assumed", compute=compute)


ASSUMED = Family(
    "assumed", "knowledge", True, [_assumed(f) for f in MENTIONS.features if f.name in _CHOSEN]
)
