"""Compiling streams of facts into a snapshot.

Facts are held as numbers, eight bytes a link, and each table of names is dropped as soon as it is
packed, so that all of DBpedia fits in the memory of one machine.
"""

import hashlib
from array import array
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from scipy import sparse
from scipy.sparse import csgraph

from difficulty.concepts.categories import main_depth
from difficulty.concepts.protocols import Identity
from difficulty.concepts.redirects import redirect_table, resolve
from difficulty.concepts.snapshot import FORMAT, NO_DEPTH
from difficulty.core.errors import DifficultyError
from difficulty.core.packed import Rows, Strings, narrowest

_CHUNK = 1 << 20
_LOW = np.uint64(0xFFFFFFFF)
_HALF = np.uint64(32)


@dataclass
class Facts:
    """Streams of facts, each read once, in the order of these fields.

    The entities are the names in `links` and `subjects`; other facts about other names are left
    out. An entity without an entry in `supports` gets the sum of its phrases' counts. An identity
    with no release gets the start of the snapshot's digest.
    """

    identity: Identity
    root: str
    redirects: Iterable[tuple[str, str]] = ()
    links: Iterable[tuple[str, str]] = ()
    subjects: Iterable[tuple[str, str]] = ()  # entity, category
    broader: Iterable[tuple[str, str]] = ()  # category, parent
    labels: Iterable[tuple[str, str]] = ()  # category, label
    abstracts: Iterable[tuple[str, str]] = ()
    phrases: Iterable[tuple[str, str, int]] = ()  # phrase, entity, count
    supports: Iterable[tuple[str, int]] = ()
    contexts: Iterable[tuple[str, Mapping[str, int], int]] = ()  # entity, kept stems, all tokens
    notice: str = ""


class _Numbering(dict[str, int]):
    """Numbers names as they arrive."""

    def __missing__(self, name: str) -> int:
        self[name] = number = len(self)
        return number

    def pack(self, table: str) -> tuple[dict[str, np.ndarray], np.ndarray]:
        """Renumber the names by rank. Returns their table, and the rank of each old number."""
        ordered, ranks = sorted(self), np.empty(len(self), np.uint32)
        for rank, name in enumerate(ordered):
            ranks[self[name]] = rank
            self[name] = rank
        return Strings.pack(table, ordered), ranks


def write_snapshot(facts: Facts, path: Path) -> dict[str, Any]:
    """Write the file, whole or not at all, and return its header."""
    writer = _Writer(facts)
    writer.add_graph()
    writer.add_phrases()
    writer.add_contexts()
    digest = hashlib.sha256()
    for values in writer.arrays.values():
        digest.update(values.data)
    meta = {
        "source": facts.identity.source,
        "release": facts.identity.release or digest.hexdigest()[:12],
        "notice": facts.notice,
        "digest": digest.hexdigest(),
        "totals": writer.totals,
    }
    FORMAT.write(path, meta, writer.arrays)
    return meta


class _Writer:
    def __init__(self, facts: Facts) -> None:
        self.facts = facts
        self.arrays: dict[str, np.ndarray] = {}
        self.totals: dict[str, int] = {}
        self._entities = _Numbering()

    def add_graph(self) -> None:
        entities, categories = self._entities, _Numbering()
        redirects = redirect_table(self.facts.redirects)
        # A redirect page's own link to its target is not a link between two entities.
        links = _keys(
            (entities[source], entities[resolve(to, redirects) if to in redirects else to])
            for source, to in self.facts.links
            if source not in redirects
        )
        subjects = _keys(
            (entities[name], categories[category])
            for name, category in self.facts.subjects
            if name not in redirects
        )
        broader = _keys((categories[a], categories[b]) for a, b in self.facts.broader)
        if not len(links):
            raise DifficultyError("There are no links to build a snapshot from.")
        entity_table, entity_ranks = entities.pack("entities")
        category_table, category_ranks = categories.pack("categories")
        self.arrays |= entity_table | category_table
        self.arrays |= _rows("links", links, entity_ranks, entity_ranks, drop_loops=True)
        del links
        self.arrays |= _rows("subjects", subjects, entity_ranks, category_ranks)
        self.arrays |= _rows("parents", broader, category_ranks, category_ranks)
        self.arrays["in_degrees"] = narrowest(_tally(self.arrays["links.values"], len(entities)))
        self.totals |= {"entities": len(entities), "links": len(self.arrays["links.values"])}
        self._add_depths(categories)
        self._add_redirects(redirects)

    def _add_redirects(self, redirects: Mapping[str, str]) -> None:
        kept = sorted(name for name in redirects if resolve(name, redirects) in self._entities)
        self.arrays |= Strings.pack("redirects", kept)
        targets = (self._entities[resolve(name, redirects)] for name in kept)
        self.arrays["redirect_targets"] = narrowest(np.fromiter(targets, np.int64, len(kept)))

    def _number(self, name: str) -> int | None:
        """Few facts name a redirect, so a search of the packed table is fast enough."""
        if (entity := self._entities.get(name)) is not None:
            return entity
        redirect = Strings(self.arrays, "redirects").find(name)
        return None if redirect is None else self.arrays["redirect_targets"].item(redirect)

    def _add_depths(self, categories: _Numbering) -> None:
        levels = _levels(Rows(self.arrays, "parents"), categories, self.facts.root)
        subjects, names = Rows(self.arrays, "subjects"), Strings(self.arrays, "categories")
        labels = {categories[c]: label for c, label in self.facts.labels if c in categories}
        owners, places = subjects.gather(np.arange(len(self._entities)))
        depths = np.full(len(self._entities), NO_DEPTH, np.uint8)
        np.minimum.at(depths, owners, levels[subjects.values[places]])
        for name, abstract in self.facts.abstracts:
            if (entity := self._entities.get(name)) is None:
                continue
            rooted = [c for c in subjects[entity].tolist() if levels[c] != NO_DEPTH]
            if len(rooted) > 1:
                choices = [(labels.get(c) or names[c], levels.item(c)) for c in rooted]
                depths[entity] = main_depth(choices, abstract) or 0
        self.arrays["depths"] = depths
        self.totals["rooted"] = int(np.count_nonzero(depths != NO_DEPTH))

    def add_phrases(self) -> None:
        phrases, keys, counts = _Numbering(), array("Q"), array("I")
        for phrase, name, count in self.facts.phrases:
            if (entity := self._number(name)) is not None:
                keys.append(phrases[phrase] << 32 | entity)
                counts.append(count)
        table, ranks = phrases.pack("phrases")
        del phrases
        self.arrays |= table | _counted_rows("candidates", keys, counts, ranks, None)
        candidates = Rows(self.arrays, "candidates")
        supports = _tally(candidates.values, len(self._entities), candidates.counts)
        for name, count in self.facts.supports:
            if (entity := self._entities.get(name)) is not None:
                supports[entity] = count
        self.arrays["supports"] = narrowest(supports)
        self.totals |= {
            "phrases": len(ranks),
            "mentions": int(candidates.counts.sum(dtype=np.int64)),
            "support": int(supports.sum()),
        }

    def add_contexts(self) -> None:
        stems, keys, counts = _Numbering(), array("Q"), array("I")
        lengths = np.zeros(len(self._entities), np.int64)
        for name, context, length in self.facts.contexts:
            if (entity := self._number(name)) is not None:
                keys.extend([entity << 32 | stems[word] for word in context])
                counts.extend(context.values())
                lengths[entity] += length
        self._entities.clear()
        table, ranks = stems.pack("stems")
        unchanged = np.arange(len(lengths), dtype=np.uint32)
        self.arrays |= table | _counted_rows("contexts", keys, counts, unchanged, ranks)
        contexts = Rows(self.arrays, "contexts")
        stem_counts = _tally(contexts.values, len(ranks), contexts.counts)
        self.arrays |= {"context_totals": narrowest(lengths), "stem_counts": narrowest(stem_counts)}
        self.totals["tokens"] = int(stem_counts.sum())


def _keys(pairs: Iterable[tuple[int, int]]) -> np.ndarray:
    return np.frombuffer(array("Q", (row << 32 | value for row, value in pairs)), np.uint64)


def _in_chunks(values: np.ndarray, change: Callable[[np.ndarray], np.ndarray]) -> np.ndarray:
    """Change or filter an array in place, without a temporary of its size."""
    kept = 0
    for start in range(0, len(values), _CHUNK):
        changed = change(values[start : start + _CHUNK])
        values[kept : kept + len(changed)] = changed
        kept += len(changed)
    return values[:kept]


def _renumber(keys: np.ndarray, rows: np.ndarray, values: np.ndarray | None) -> np.ndarray:
    return _in_chunks(
        keys,
        lambda part: (
            rows[part >> _HALF].astype(np.uint64) << _HALF
            | (part & _LOW if values is None else values[part & _LOW])
        ),
    )


def _lengths(keys: np.ndarray, rows: int) -> np.ndarray:
    return np.diff(np.searchsorted(keys, np.arange(rows + 1, dtype=np.uint64) << _HALF))


def _firsts(keys: np.ndarray) -> np.ndarray:
    """Which of these sorted keys differ from the one before."""
    firsts = np.ones(len(keys), bool)
    np.not_equal(keys[1:], keys[:-1], out=firsts[1:])
    return firsts


def _distinct(keys: np.ndarray) -> np.ndarray:
    """Drop the repeats among sorted keys, in place."""
    firsts = _firsts(keys)
    masks = (firsts[start : start + _CHUNK] for start in range(0, len(keys), _CHUNK))
    return _in_chunks(keys, lambda part: part[next(masks)])


def _rows(
    name: str, keys: np.ndarray, rows: np.ndarray, values: np.ndarray, drop_loops: bool = False
) -> dict[str, np.ndarray]:
    keys = _renumber(keys, rows, values)
    if drop_loops:
        keys = _in_chunks(keys, lambda part: part[part >> _HALF != part & _LOW])
    keys.sort()
    keys = _distinct(keys)
    return Rows.pack(name, _lengths(keys, len(rows)), keys.astype(np.uint32))


def _counted_rows(
    name: str, found: array, counts: array, rows: np.ndarray, values: np.ndarray | None
) -> dict[str, np.ndarray]:
    """Like `_rows`; the counts of a repeated pair add up."""
    keys = _renumber(np.frombuffer(found, np.uint64), rows, values)
    ordered = np.frombuffer(counts, np.uint32)[np.argsort(keys)]
    keys.sort()
    firsts = _firsts(keys)
    if not firsts.all():
        keys = keys[firsts]
        ordered = np.add.reduceat(ordered, np.flatnonzero(firsts), dtype=np.uint64)
    return Rows.pack(name, _lengths(keys, len(rows)), keys.astype(np.uint32), ordered)


def _tally(values: np.ndarray, size: int, counts: np.ndarray | None = None) -> np.ndarray:
    totals = np.zeros(size, np.int64)
    for start in range(0, len(values), _CHUNK):
        part = slice(start, start + _CHUNK)
        np.add.at(totals, values[part], 1 if counts is None else counts[part].astype(np.int64))
    return totals


def _levels(parents: Rows, categories: Mapping[str, int], root: str) -> np.ndarray:
    """Each category's breadth-first depth below the root."""
    size = len(categories)
    if root not in categories:
        return np.full(size, NO_DEPTH, np.uint8)
    children, places = parents.gather(np.arange(size))
    cells = (parents.values[places].astype(np.int32), children.astype(np.int32))
    down = sparse.csr_array((np.ones(len(children)), cells), shape=(size, size))
    depths = csgraph.dijkstra(down, indices=categories[root], unweighted=True)
    return np.minimum(depths, NO_DEPTH).astype(np.uint8)
