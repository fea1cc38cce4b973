"""The test data, on which nothing trains or selects. `manifests/reserved.json` lists all of it."""

import hashlib
import json
from collections.abc import Mapping
from pathlib import Path
from typing import Literal

MANIFEST = Path(__file__).parent / "manifests" / "reserved.json"
_SHARE = 0.15


def reserved(corpus: Literal["cefr-sp", "questions", "textbooks"]) -> frozenset[str]:
    """The paths of a corpus's reserved files; for `textbooks`, the ids of chapters."""
    return frozenset(json.loads(MANIFEST.read_text("utf-8"))[corpus])


def choose_chapters(sizes: Mapping[str, int]) -> list[str]:
    """In order of their ids' hashes, take each chapter that brings a book's share nearer 15%.

    `sizes` are words before cleaning, so that a change to the cleaner cannot move the reserve.
    """
    missing, chosen = _SHARE * sum(sizes.values()), set()
    for chapter in sorted(sizes, key=lambda name: hashlib.sha256(name.encode()).digest()):
        if sizes[chapter] < 2 * missing:
            chosen.add(chapter)
            missing -= sizes[chapter]
    return [chapter for chapter in sizes if chapter in chosen]
