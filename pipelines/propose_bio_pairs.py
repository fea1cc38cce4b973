"""Print sections of the two biology books that may explain the same concept.

python pipelines/propose_bio_pairs.py [--words N]

Read each proposal, and copy the first line of the right ones into manifests/bio-pairs.csv.
"""

import argparse
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from sklearn.feature_extraction.text import TfidfVectorizer

from difficulty.corpora import ck12, cnxml
from difficulty.corpora.cleaning import clean
from difficulty.corpora.manifest import Manifest

FEWEST_WORDS = 80
LEAST_SIMILARITY = 0.35
TITLE_WEIGHT = 3


@dataclass(frozen=True)
class Candidate:
    id: str
    title: str
    text: str


def school_sections() -> Iterator[Candidate]:
    for line, section in ck12.sections().items():
        # A lesson's summary runs on into its exercises and its glossary.
        if "Summary" not in section.heading:
            yield Candidate(str(line), section.heading, clean([section.text]))


def university_sections() -> Iterator[Candidate]:
    """Each has only its own paragraphs, so a parent never overlaps its child."""
    manifest = Manifest("biology-2e")
    chapters = (chapter for chapter in cnxml.chapters(manifest) if chapter.title)
    for module in (module for chapter in chapters for module in chapter.modules):
        for section in cnxml.module(manifest, module).walk():
            yield Candidate(f"{module},{section.id}", section.title, clean(section.paragraphs))


def similarities(school: list[Candidate], university: list[Candidate]) -> NDArray[np.float64]:
    texts = [f"{each.title} " * TITLE_WEIGHT + each.text for each in school + university]
    vectors = TfidfVectorizer(stop_words="english").fit_transform(texts)
    return (vectors[: len(school)] @ vectors[len(school) :].T).toarray()


def matches(similarity: NDArray[np.float64]) -> Iterator[tuple[int, int]]:
    """One to one, best first: the mutual best matches, and then those of what is left."""
    left = similarity.copy()
    while left.max() >= LEAST_SIMILARITY:
        row, column = divmod(int(left.argmax()), left.shape[1])
        left[row, :] = left[:, column] = 0
        yield row, column


def main() -> None:
    parser = argparse.ArgumentParser(description="Propose pairs for the Bio corpus.")
    parser.add_argument("--words", type=int, default=60, help="how much of each text to print")
    words = parser.parse_args().words
    school, university = (
        [each for each in book if len(each.text.split()) >= FEWEST_WORDS]
        for book in (school_sections(), university_sections())
    )
    for row, column in sorted(matches(similarities(school, university))):
        print(f"{school[row].id},{university[column].id}")
        for each in (school[row], university[column]):
            print(f"  [{each.title}]", *each.text.split()[:words])


if __name__ == "__main__":
    main()
