"""Build the table of what the scorer knows of each WordNet concept.

    python pipelines/build_concept_profiles.py [--wordnet /usr/share/wordnet]

Run it after the WordNet snapshot or the word levels change. It uses no labelled text.
"""

import argparse
import re
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from scipy import sparse
from wordnet_files import Synset, WordNet

from difficulty.concepts import profiles
from difficulty.concepts.profiles import Kind
from difficulty.concepts.snapshot import WORDNET, Snapshot
from difficulty.core.packed import Rows
from difficulty.text.familiar import is_listed
from difficulty.text.stems import is_content, stem
from difficulty.text.tokens import TOKEN
from difficulty.text.vocabulary import word_facts

FILES = {
    Kind.OBJECT: (3, 6, 13, 17),
    Kind.LIVING: (5, 8, 20),
    Kind.PERSON: (18,),
    Kind.PLACE: (15,),
    Kind.SUBSTANCE: (27,),
    Kind.PROCESS: (19, 22),
    Kind.ACTION: (4, 11),
    Kind.IDEA: (7, 9, 12, 16, 24, 25, 26),
    Kind.MESSAGE: (10,),
    Kind.SOCIETY: (14, 21),
    Kind.MEASURE: (23, 28),
}
KIND_OF_FILE = {number: kind for kind, numbers in FILES.items() for number in numbers}
SUBJECTS = "discipline.n.01"
PREREQUISITES_AT_MOST = 3
# Concepts below this hardness are everyday ones, which nobody needs to be taught.
EVERYDAY = 1.5
_ASIDE = re.compile(r"\(.*?\)")  # such as "(biology)"


class Profiler:
    def __init__(self, wordnet: WordNet, snapshot: Snapshot) -> None:
        self.synsets = sorted(wordnet.by_offset.values(), key=lambda synset: synset.name)
        self.numbers = {synset.name: number for number, synset in enumerate(self.synsets)}
        self.links = Rows(snapshot.arrays, "links")
        self.supports = snapshot.arrays["supports"].astype(float)
        self.defining = [
            [
                match[0]
                for match in TOKEN.finditer(_ASIDE.sub("", synset.definition))
                if is_content(match[0])
            ]
            for synset in self.synsets
        ]

    def kinds(self) -> np.ndarray:
        kinds = [Kind.NAMED if s.is_instance else KIND_OF_FILE[s.file] for s in self.synsets]
        return np.array(kinds, np.uint8)

    def names(self) -> tuple[np.ndarray, np.ndarray]:
        """Each concept's rarity, and the level of its first name.

        A name's frequency is shared out among its senses by their support.
        """
        totals: Counter[str] = Counter()
        for synset, support in zip(self.synsets, self.supports, strict=True):
            totals.update(dict.fromkeys(synset.lemmas, support))
        rarity, level = [], []
        for synset, support in zip(self.synsets, self.supports, strict=True):
            best = max(
                phrase_frequency(name) + np.log10(support / totals[name]) for name in synset.lemmas
            )
            rarity.append(np.clip(5.5 - best, 0, 4.5))
            level.append(max(word_facts(word).level for word in next(iter(synset.lemmas)).split()))
        return np.array(rarity), np.array(level)

    def definition_levels(self) -> np.ndarray:
        hardest = (
            sorted(word_facts(w).level for w in words if w.islower())[-3:]
            for words in self.defining
        )
        return np.array([np.mean(levels or [2]) for levels in hardest])

    def specialism(self, everyday: np.ndarray) -> np.ndarray:
        """The log ratio of two random walks: from the academic subjects, and from daily life."""
        size = len(self.synsets)
        sources, places = self.links.gather(np.arange(size))
        cells = (sources, self.links.values[places].astype(np.int64))
        graph = sparse.csr_array((np.ones(len(sources)), cells), shape=(size, size))
        graph = (graph + graph.T).minimum(1)
        degrees = graph.sum(axis=0)
        subjects = np.array([self.is_under(synset, SUBJECTS) for synset in self.synsets])

        def walk(seeds: np.ndarray) -> np.ndarray:
            visits = start = seeds / seeds.sum()
            for _ in range(60):
                visits = 0.85 * graph @ (visits / degrees) + 0.15 * start
            return visits

        ratio = np.log(walk(subjects * degrees) / walk(everyday * np.sqrt(degrees)))
        return np.clip(ratio - np.median(ratio), 0, 4)

    def is_under(self, synset: Synset, ancestor: str) -> bool:
        above = (self.synsets[self.numbers[name]] for name in synset.hypernyms)
        return synset.name == ancestor or any(self.is_under(parent, ancestor) for parent in above)

    def prerequisites(
        self, hardness: np.ndarray, specialism: np.ndarray, name_level: np.ndarray
    ) -> list[list[int]]:
        """The hardest of the more basic concepts that a concept's definition names.

        They must belong to a subject, and have a name that is learnt later than "form".
        """
        is_teachable = (hardness >= EVERYDAY) & (specialism > 0.25) & (name_level > 2.1)
        found = []
        for number, words in enumerate(self.defining):
            stems = set(map(stem, words))
            named = [
                other
                for other in self.links[number].tolist()
                if is_teachable[other]
                and hardness[other] < hardness[number]
                and not self.synsets[other].is_instance
                and not is_listed(next(iter(self.synsets[other].lemmas)))
                and self.synsets[number].name not in self.synsets[other].hypernyms
                and stems.issuperset(map(stem, next(iter(self.synsets[other].lemmas)).split()))
            ]
            found.append(sorted(named, key=lambda other: -hardness[other])[:PREREQUISITES_AT_MOST])
        return found


def phrase_frequency(phrase: str) -> float:
    """A phrase is taken to be ten times as rare as its rarest word, for each word that it adds."""
    words = phrase.split()
    return min(word_facts(word).frequency for word in words) - (len(words) - 1)


def in_steps(values: np.ndarray | Sequence[float]) -> np.ndarray:
    return np.round(np.asarray(values) / profiles.STEP).astype(np.uint8)


def main() -> None:
    parser = argparse.ArgumentParser(description="Build the shipped concept profiles.")
    parser.add_argument("--wordnet", type=Path, default=Path("/usr/share/wordnet"))
    snapshot = Snapshot(WORDNET)
    profiler = Profiler(WordNet(parser.parse_args().wordnet), snapshot)
    rarity, name_level = profiler.names()
    definition_level = profiler.definition_levels()
    specialism = profiler.specialism((name_level < 1) & (rarity < 1.75))
    hardness = in_steps((rarity + name_level + definition_level + specialism) / 4)
    prerequisites = profiler.prerequisites(hardness * profiles.STEP, specialism, name_level)
    lengths = np.array(list(map(len, prerequisites)))
    arrays = {
        "kinds": profiler.kinds(),
        "rarity": in_steps(rarity),
        "definition_level": in_steps(definition_level),
        "specialism": in_steps(specialism),
        "hardness": hardness,
        **Rows.pack("prerequisites", lengths, np.array([n for row in prerequisites for n in row])),
    }
    profiles.FORMAT.write(profiles.PROFILES, {"snapshot": snapshot.meta["digest"]}, arrays)


if __name__ == "__main__":
    main()
