"""Finding DBpedia's dump files in a folder, and streaming their well-formed lines."""

import bz2
import gzip
import re
import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any, TypeVar

from pyoxigraph import Quad, RdfFormat, parse

from difficulty.core.errors import DifficultyError
from difficulty.core.progress import track

T = TypeVar("T")

_KINDS = {
    "links": "wikilinks|page.links",
    "transitive redirects": "redirects.*transitive|transitive.redirects",
    "redirects": "redirects",
    "categories": "categories.*articles|article.categories",
    "hierarchy": "categories.*skos|skos.categories",
    "abstracts": "long.abstracts",
    "short abstracts": "short.abstracts",
    "pairCounts": ".*pairCounts",
    "uriCounts": ".*uriCounts",
    "tokenCounts": ".*tokenCounts",
}
_REPLACED_BY = {"redirects": "transitive redirects", "short abstracts": "abstracts"}
_ENDING = re.compile(r"(\.(ttl|nt|tsv))?(\.(bz2|gz))?$")
_OTHER_LANGUAGE = re.compile(r"lang=(?!en(?![a-z]))")
_OPENERS: dict[str, Callable[[IO[bytes]], Any]] = {".bz2": bz2.open, ".gz": gzip.open}
# One bad line has its whole block parsed again, line by line.
_BLOCK_BYTES = 1 << 15
_MEGABYTE = 1_000_000


@dataclass
class DumpFile:
    """The counts are those of the latest reading."""

    path: Path
    kind: str
    lines: int = 0
    malformed: int = 0
    first_malformed: int | None = None

    def triples(self) -> Iterator[Quad]:
        for block in self._blocks():
            try:
                found = _triples(b"".join(block))
                self.lines += len(block)
            except SyntaxError:
                found = [triple for line in self._each(block, _triples) for triple in line]
            yield from found

    def rows(self, read: Callable[[list[str]], T]) -> Iterator[T]:
        """`read` gets a line's columns, and raises ValueError if they are malformed."""
        for block in self._blocks():
            yield from self._each(block, lambda line: read(line.decode().rstrip().split("\t")))

    def _each(self, block: list[bytes], read: Callable[[bytes], T]) -> Iterator[T]:
        for line in block:
            self.lines += 1
            if line.isspace() or (line.startswith(b"#") and b"\t" not in line):
                continue
            try:
                yield read(line)
            except (SyntaxError, ValueError):
                self.malformed += 1
                self.first_malformed = self.first_malformed or self.lines

    def _blocks(self) -> Iterator[list[bytes]]:
        self.lines, self.malformed, self.first_malformed = 0, 0, None
        total = self.path.stat().st_size // _MEGABYTE + 1
        unpack = _OPENERS.get(self.path.suffix, lambda file: file)
        with self.path.open("rb") as packed, unpack(packed) as file:
            for megabyte in track(range(1, total + 1), f"Reading {self.kind}, MB", total):
                while (megabyte == total or packed.tell() < megabyte * _MEGABYTE) and (
                    block := self._next_block(file)
                ):
                    yield block

    def _next_block(self, file: IO[bytes]) -> list[bytes]:
        try:
            return file.readlines(_BLOCK_BYTES)
        except (EOFError, OSError, zlib.error) as error:
            raise DifficultyError(
                f"{self.path} is damaged or cut short ({error}). Download it again."
            ) from error


def find_dumps(folder: Path) -> list[DumpFile]:
    """The English files that a snapshot is built from, known by their names."""
    if not folder.is_dir():
        raise DifficultyError(f"{folder} is not a folder. Give the folder of the dump files.")
    # A file that was unpacked beside its archive would have its counts added twice.
    paths = {_ENDING.sub("", p.name): p for p in sorted(folder.iterdir(), reverse=True)}
    files = [DumpFile(paths[stem], kind) for stem in sorted(paths) if (kind := _kind(stem))]
    kinds = {file.kind for file in files}
    if "links" not in kinds:
        raise DifficultyError(
            f"{folder} has no file of links, such as wikilinks_lang=en.ttl.bz2. "
            "docs/knowledge-bases.md lists the files to download."
        )
    return [file for file in files if _REPLACED_BY.get(file.kind) not in kinds]


def _kind(stem: str) -> str | None:
    """None also for another ending, such as a checksum's or an unfinished download's."""
    if _OTHER_LANGUAGE.search(stem) or re.search(r"\.[a-z]", stem, re.IGNORECASE):
        return None
    return next((kind for kind, pattern in _KINDS.items() if re.match(pattern, stem)), None)


def _triples(lines: bytes) -> list[Quad]:
    return list(parse(lines, RdfFormat.N_TRIPLES))
