"""Build the WordNet snapshot that ships in the package, from Debian's `wordnet-base`.

    python pipelines/build_wordnet.py [--wordnet /usr/share/wordnet] [-o FILE]

A definition's nouns have no sense marked, so there are two passes. A draft made from the pointers
alone links the definitions. Those links then add edges, counts and contexts to the final snapshot.
"""

import argparse
import math
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

from wordnet_files import Synset, WordNet

from difficulty.concepts.embedded_linker import EmbeddedLinker
from difficulty.concepts.protocols import Identity
from difficulty.concepts.snapshot import WORDNET, Snapshot
from difficulty.concepts.snapshot_writer import Facts, write_snapshot
from difficulty.core import progress
from difficulty.text.analysis import Analysis, analyse
from difficulty.text.phrases import noun_runs
from difficulty.text.stems import is_content, stem
from difficulty.text.tokens import TOKEN

# An entity whose names mean nothing else needs little context; the file must stay small.
STEMS_KEPT = {"ambiguous": 64, "unambiguous": 4}
# Stands for the unseen rest of an entity's context. Without it, a chance match with a definition
# of five words would outweigh any prior.
UNSEEN_TOKENS = 150
# The prior multiplies a phrase's count by the entity's support, and here both come from the same
# thin counts. Flattening one lets a single clear word of context choose a rare sense.
PHRASE_COUNT_POWER = 0.3

Mentions = dict[str, list[tuple[str, str]]]  # synset: (phrase, entity) in its definition


def stems_of(text: str) -> list[str]:
    return list(dict.fromkeys(stem(m[0]) for m in TOKEN.finditer(text) if is_content(m[0])))


class Compiler:
    def __init__(self, wordnet: WordNet) -> None:
        self.wordnet = wordnet
        self.synsets = {synset.name: synset for synset in wordnet.by_offset.values()}
        self.own_stems = {
            name: stems_of(f"{' '.join(synset.lemmas)} {synset.definition} {synset.examples}")
            for name, synset in self.synsets.items()
        }

    def facts(self, mentions: Mentions) -> Facts:
        synsets = self.synsets.values()
        phrases = list(self.phrases(mentions))
        supports: Counter[str] = Counter()
        for phrase, name, count in phrases:
            supports[name] += count if phrase in self.synsets[name].lemmas else 0
        return Facts(
            identity=Identity("WordNet", "3.0"),
            root="entity.n.01",
            links=[
                *((synset.name, to) for synset in synsets for to in synset.pointers),
                *((name, to) for name, found in mentions.items() for _, to in found),
            ],
            subjects=[(synset.name, to) for synset in synsets for to in synset.hypernyms],
            broader=self.hierarchy(),
            labels=[(synset.name, next(iter(synset.lemmas))) for synset in synsets],
            abstracts=[(synset.name, synset.definition) for synset in synsets],
            phrases=[(p, name, round(4 * n**PHRASE_COUNT_POWER)) for p, name, n in phrases],
            supports=supports.items(),
            contexts=self.contexts(mentions),
            notice=self.wordnet.notice(),
        )

    def hierarchy(self) -> list[tuple[str, str]]:
        categories = sorted({to for synset in self.synsets.values() for to in synset.hypernyms})
        return [(name, to) for name in categories for to in self.synsets[name].hypernyms]

    def phrases(self, mentions: Mentions) -> Iterator[tuple[str, str, int]]:
        """A count is SemCor's, plus the mentions in definitions, plus 1, or 2 for a first sense."""
        mentioned = Counter(pair for found in mentions.values() for pair in found)
        plurals = self.wordnet.irregular_plurals()
        for offset, synset in self.wordnet.by_offset.items():
            for lemma, tagged in synset.lemmas.items():
                is_first = self.wordnet.senses[lemma.lower().replace(" ", "_")][0] == offset
                forms = [lemma, *plurals.get(lemma, ())]
                seen = sum(mentioned[f.lower(), synset.name] for f in {*forms, lemma + "s"})
                yield from ((form, synset.name, 1 + is_first + tagged + seen) for form in forms)
        yield from ((word, name, 1) for word, name in self.wordnet.relational_adjectives())

    def contexts(self, mentions: Mentions) -> Iterator[tuple[str, dict[str, int], int]]:
        """The stems of an entity's gloss, and of the glosses that point to it or mention it."""
        mentioned_by = defaultdict(list)
        for name, found in mentions.items():
            for _, entity in found:
                mentioned_by[entity].append(name)
        spread = Counter(word for stems in self.own_stems.values() for word in stems)
        for name, synset in self.synsets.items():
            counts = Counter(self.own_stems[name] * 3)
            for other in dict.fromkeys([*synset.pointers, *mentioned_by[name]]):
                counts.update(self.own_stems[other])
            length = counts.total() + UNSEEN_TOKENS
            for word in stems_of(next(iter(synset.lemmas))):
                del counts[word]
            telling = sorted(
                (word for word in counts if spread[word] > 2),
                key=lambda word: -counts[word] * math.log(len(self.synsets) / spread[word]),
            )
            kept = telling[
                : STEMS_KEPT["ambiguous" if self.is_ambiguous(synset) else "unambiguous"]
            ]
            yield name, {word: min(counts[word], 255) for word in kept}, length

    def is_ambiguous(self, synset: Synset) -> bool:
        senses = self.wordnet.senses
        return any(len(senses[lemma.lower().replace(" ", "_")]) > 1 for lemma in synset.lemmas)

    def link_definitions(self, draft: Snapshot) -> Mentions:
        linker, mentions = EmbeddedLinker(draft), {}
        for name, synset in progress.track(self.synsets.items(), "Linking definitions"):
            around = [
                ", ".join(synset.lemmas),
                *(self.synsets[h].definition for h in synset.hypernyms),
            ]
            analysis = analyse("\n\n".join([f"It is {synset.definition}.", *around]))
            nouns = list(self.nouns(analysis, len(synset.definition) + len("It is ")))
            mentions[name] = [
                (" ".join(analysis.tokens[noun.start : noun.stop]).lower(), link.entity)
                for noun, link in zip(nouns, linker.link(analysis, nouns), strict=True)
                if link and link.entity != name
            ]
        return mentions

    def nouns(self, analysis: Analysis, end: int) -> Iterator[range]:
        """The nouns before offset `end`; a compound that WordNet lists counts as one."""
        for run in noun_runs(analysis):
            stop = run.stop if analysis.spans[run.start][0] < end else run.start
            while stop > run.start:
                start = next(s for s in range(run.start, stop) if self.is_unit(analysis, s, stop))
                word, tag = analysis.tokens[start], analysis.tags[start]
                if stop - start > 1 or (tag != "ADJ" and is_content(word)):
                    yield range(start, stop)
                stop = start

    def is_unit(self, analysis: Analysis, start: int, stop: int) -> bool:
        key = "_".join(analysis.tokens[start:stop]).lower()
        return stop - start == 1 or not self.wordnet.senses.keys().isdisjoint({key, key[:-1]})


def main() -> None:
    parser = argparse.ArgumentParser(description="Build the shipped WordNet snapshot.")
    parser.add_argument("--wordnet", type=Path, default=Path("/usr/share/wordnet"))
    parser.add_argument("-o", "--output", type=Path, default=WORDNET)
    arguments = parser.parse_args()
    compiler = Compiler(WordNet(arguments.wordnet))
    with progress.shown(), tempfile.TemporaryDirectory() as folder:
        write_snapshot(compiler.facts({}), draft := Path(folder) / "draft.kb")
        mentions = compiler.link_definitions(Snapshot(draft))
    print(write_snapshot(compiler.facts(mentions), arguments.output)["totals"])


if __name__ == "__main__":
    main()
