"""A knowledge base behind a SPARQL endpoint. It answers as a snapshot of the same triples would."""

from collections.abc import Collection, Iterable, Mapping, Sequence

import numpy as np

from difficulty.concepts.categories import main_depth
from difficulty.concepts.neighbourhood import Neighbourhood
from difficulty.concepts.protocols import Entity, Identity
from difficulty.concepts.redirects import MAX_HOPS, redirect_table, resolve
from difficulty.concepts.snapshot import NO_DEPTH
from difficulty.concepts.sparql_facts import SparqlFacts
from difficulty.concepts.vocabulary import ROOT, article_name, iri_of
from difficulty.core.errors import DifficultyError


class SparqlKnowledgeBase:
    def __init__(self, facts: SparqlFacts, identity: Identity) -> None:
        self._facts, self.identity = facts, identity

    def describe(self, names: Sequence[str]) -> list[Entity | None]:
        articles = [name for name in names if article_name(iri_of(name))]
        redirects = self._chains(self._facts.redirects(articles))
        entities = self._entities({resolve(name, redirects) for name in articles}, redirects)
        return [entities.get(resolve(name, redirects)) for name in names]

    def neighbourhood(self, names: Sequence[str]) -> Neighbourhood:
        described = self.describe(names)
        if None in described:
            unknown = names[described.index(None)]
            raise DifficultyError(f"{self.identity} has no entity {unknown!r}.")
        concepts = [entity.name for entity in described if entity]
        nodes = sorted(set(concepts).union(*self._targets(concepts).values()))
        numbers = {name: number for number, name in enumerate(nodes)}
        links = [
            (numbers[source], numbers[target])
            for source, targets in self._targets(nodes).items()
            for target in targets & numbers.keys()
        ]
        sources, targets = np.array(sorted(links), np.int64).reshape(-1, 2).T
        return Neighbourhood.from_links(
            len(nodes), sources, targets, [numbers[name] for name in concepts], nodes.__getitem__
        )

    def _entities(self, names: set[str], redirects: Mapping[str, str]) -> dict[str, Entity]:
        # A redirect in a loop stands for itself, with nothing but the links that point at it.
        looping = names & redirects.keys()
        articles = names - looping
        in_degrees = self._facts.in_degrees(articles) | self._facts.in_degrees(looping, hops=0)
        targets = self._targets(names)
        subjects = self._facts.subjects(articles)
        subjects.update((name, []) for name in looping)
        parents = self._facts.parents({c for own in subjects.values() for c in own})
        depths = self._main_depths(subjects)
        return {
            name: Entity(
                name,
                in_degrees[name],
                len(targets[name] - {name}),
                depths[name],
                frozenset(subjects[name]).union(*(parents[c] for c in subjects[name])),
            )
            for name in names
            if in_degrees[name] or targets[name] or subjects[name]
        }

    def _targets(self, names: Collection[str]) -> dict[str, set[str]]:
        """What each page links to, with redirects followed. A redirect links to nothing."""
        own = _table(self._facts.redirects(names))
        links = self._facts.links(name for name in names if name not in own)
        redirects = self._chains({to: on for found in links.values() for to, on in found.items()})
        return {name: {resolve(to, redirects) for to in links.get(name, ())} for name in names}

    def _chains(self, first_hops: Mapping[str, list[str]]) -> dict[str, str]:
        """These redirects and those that follow them, as far as `resolve` looks."""
        redirects, asked = _table(first_hops), set(first_hops)
        for _ in range(MAX_HOPS):
            further = {*redirects.values()} - asked
            redirects |= _table(self._facts.redirects(further))
            asked |= further
        return redirects

    def _main_depths(self, subjects: Mapping[str, list[str]]) -> dict[str, int | None]:
        levels = self._levels({c for own in subjects.values() for c in own})
        rooted = {name: [c for c in own if c in levels] for name, own in subjects.items()}
        undecided = [name for name, own in rooted.items() if len({levels[c] for c in own}) > 1]
        abstracts = self._facts.abstracts(undecided)
        labels = self._facts.labels({c for n in undecided if abstracts[n] for c in rooted[n]})
        return {
            name: main_depth(
                [(labels.get(c) or c, levels[c]) for c in own], abstracts.get(name, "")
            )
            for name, own in rooted.items()
        }

    def _levels(self, categories: Iterable[str]) -> dict[str, int]:
        """The depths of those that lead to the root, by searching up from all of them at once."""
        levels: dict[str, int] = {}
        frontiers = {category: {category} for category in categories}
        seen = {category: {category} for category in frontiers}
        for level in range(NO_DEPTH):
            levels |= {start: level for start, frontier in frontiers.items() if ROOT in frontier}
            frontiers = {s: found for s, found in frontiers.items() if found and s not in levels}
            if not frontiers:
                break
            parents = self._facts.parents(set().union(*frontiers.values()))
            for start, frontier in frontiers.items():
                frontiers[start] = {p for c in frontier for p in parents[c]} - seen[start]
                seen[start] |= frontiers[start]
        return levels


def _table(targets: Mapping[str, list[str]]) -> dict[str, str]:
    return redirect_table((name, to) for name, found in targets.items() for to in found)
