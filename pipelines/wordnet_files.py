"""The nouns of WordNet 3.0, read from its database files."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path


@dataclass
class Synset:
    name: str
    lemmas: dict[str, int]  # spelling: times tagged in SemCor
    definition: str
    examples: str
    file: int
    is_instance: bool
    hypernyms: list[str] = field(default_factory=list)
    pointers: list[str] = field(default_factory=list)


class WordNet:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self.senses = {
            fields[0]: fields[-int(fields[2]) :]
            for fields in map(str.split, self._lines("index.noun"))
        }
        # By sense key: the sense numbers in this file are from an older release.
        tagged = {key: int(n) for key, _, n in map(str.split, self._lines("cntlist.rev"))}
        self.by_offset: dict[str, Synset] = {}
        entries = list(self._entries("data.noun"))
        for offset, file_number, words, pointers, gloss in entries:
            first = words[0][0].lower()
            definition, _, examples = gloss.partition('"')
            self.by_offset[offset] = Synset(
                name=f"{first}.n.{self.senses[first].index(offset) + 1:02}",
                lemmas={
                    word.replace("_", " "): tagged.get(
                        f"{word.lower()}%1:{file_number}:{n:02}::", 0
                    )
                    for word, n in words
                },
                definition=definition.strip(" ;"),
                examples=examples.strip(),
                file=int(file_number),
                is_instance=any(pointer[0] == "@i" for pointer in pointers),
            )
        for offset, _, _, pointers, _ in entries:
            nouns = [(kind, self.by_offset[to].name) for kind, to, pos, _ in pointers if pos == "n"]
            self.by_offset[offset].pointers = [name for _, name in nouns]
            self.by_offset[offset].hypernyms = [name for kind, name in nouns if kind[0] == "@"]

    def notice(self) -> str:
        lines = (self._folder / "data.noun").read_text("utf-8").splitlines()
        return "\n".join(line[2:].partition(" ")[2].strip() for line in lines if line[0] == " ")

    def irregular_plurals(self) -> dict[str, list[str]]:
        plurals = defaultdict(list)
        for plural, *singulars in map(str.split, self._lines("noun.exc")):
            for singular in singulars:
                plurals[singular.replace("_", " ")].append(plural.replace("_", " "))
        return plurals

    def relational_adjectives(self) -> Iterator[tuple[str, str]]:
        """Each adjective with the noun that it pertains to: `solar` with `sun.n.01`."""
        for _, _, words, pointers, _ in self._entries("data.adj"):
            for kind, to, pos, ends in pointers:
                if kind == "\\" and pos == "n":
                    source = int(ends[:2], 16)
                    for word, _ in [words[source - 1]] if source else words:
                        yield (
                            re.sub(r"\(\w+\)$", "", word).replace("_", " "),
                            self.by_offset[to].name,
                        )

    def _lines(self, name: str) -> list[str]:
        lines = (self._folder / name).read_text("utf-8").splitlines()
        return [line for line in lines if not line.startswith(" ")]

    def _entries(
        self, name: str
    ) -> Iterator[tuple[str, str, list[tuple[str, int]], list[list[str]], str]]:
        for line in self._lines(name):
            head, _, gloss = line.partition("|")
            fields = head.split()
            end = 4 + 2 * int(fields[3], 16)
            words = [(fields[at], int(fields[at + 1], 16)) for at in range(4, end, 2)]
            pointers = [fields[at : at + 4] for at in range(end + 1, len(fields), 4)]
            yield fields[0], fields[1], words, pointers, gloss
