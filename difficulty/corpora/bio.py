"""Bio (Erdal, 2022), rebuilt: the same concepts in a university book and in a school book."""

import csv
from dataclasses import dataclass
from pathlib import Path

from difficulty.core.document import Document
from difficulty.core.progress import track
from difficulty.corpora import ck12, cnxml
from difficulty.corpora.cleaning import clean
from difficulty.corpora.corpus import Corpus, Example
from difficulty.corpora.manifest import Manifest

LEVELS = ("university", "school")
NOTE = (
    "Bio, rebuilt from OpenStax Biology 2e and CK-12 Biology; it is not the thesis's own set. "
    "The pairs are model-labelled. The label is also the publisher, so a model may learn "
    "house style as well as difficulty."
)
_PAIRS = Path(__file__).parent / "manifests" / "bio-pairs.csv"


@dataclass(frozen=True)
class Pair:
    """A line of the CK-12 file, and a section of an OpenStax module without its subsections."""

    line: int
    module: str
    section: str


def pairs() -> list[Pair]:
    rows = csv.DictReader(_PAIRS.read_text("utf-8").splitlines())
    return [Pair(int(row["line"]), row["module"], row["section"]) for row in rows]


def load() -> Corpus:
    school, manifest, examples = ck12.sections(), Manifest("biology-2e"), []
    for pair in track(pairs(), "Reading Bio"):
        sections = {each.id: each for each in cnxml.module(manifest, pair.module).walk()}
        texts = (clean(sections[pair.section].paragraphs), clean([school[pair.line].text]))
        group = f"{pair.line}-{pair.module}"
        examples += [
            Example(Document(f"{group}/{level}", text), group, label)
            for label, (level, text) in enumerate(zip(LEVELS, texts, strict=True))
        ]
    return Corpus("bio", LEVELS, examples, NOTE)
