"""Write the corpora's manifests from a local copy of their repositories.

python pipelines/write_manifests.py MIRROR      # laid out as OWNER/REPO/COMMIT/PATH
"""

import argparse
import hashlib
import json
import os
from collections import Counter
from collections.abc import Callable
from pathlib import Path

from difficulty.core.locations import PACKAGE
from difficulty.corpora import reserve, textbooks
from difficulty.corpora.manifest import Manifest

Facts = Callable[[Path], dict[str, str]]


def no_facts(_: Path) -> dict[str, str]:
    return {}


def encoding(path: Path) -> dict[str, str]:
    """OneStopEnglish mixes two encodings, which put curly quotes at different bytes."""
    data = path.read_bytes()
    windows, mac = (sum(map(data.count, quotes)) for quotes in (b"\x92\x93\x94", b"\xd5\xd2\xd3"))
    return {"encoding": "cp1252" if windows >= mac else "mac_roman"}


def part(path: Path) -> dict[str, str]:
    return {"part": path.stem.rpartition("_")[2]}


def book(path: Path) -> dict[str, str]:
    subject = path.stem.removeprefix("CK-12-").partition("-Concepts")[0].lower()
    return {"book": f"ck12-{subject}-{'middle' if 'Middle' in path.stem else 'high'}"}


SOURCES: dict[str, tuple[str, str, Facts]] = {
    "onestop": (
        "nishkalavallabhi/OneStopEnglishCorpus/37f8db3945cd2f3cc0caafe45674147b224349be",
        "Texts-Together-OneCSVperFile/*.csv",
        encoding,
    ),
    "cefr-sp": (
        "yukiar/CEFR-SP/43738f774475ed7fc5c485137654307df7349021",
        "CEFR-SP/*/*.txt",
        part,
    ),
    "cefr-words": (
        "openlanguageprofiles/olp-en-cefrj/d4e45b75b38f27b30dfc5c44d8c571aec7e7092f",
        "*.csv",
        no_facts,
    ),
    "biology-2e": (
        "cnx-user-books/cnxbook-biology-2e/dc0170c088d2df398e742295f528ad1df6c86c58",
        "*/**/*.*xml",  # the collection file and every module
        no_facts,
    ),
    "ck12-biology": (
        "rarezhang/allen-ai-science-challenge/ef14da019f99a970fc23f9f5836fe00ad4e59e84",
        "data/corpus/ck12/CK12-Biology.txt.clean",
        no_facts,
    ),
    "clear": (
        "scrosseye/CLEAR-Corpus/dbf1cf0df30bf6be8b0691d2c078b75043ca6199",
        "CLEAR_corpus_final.xlsx",
        no_facts,
    ),
    "questions": (
        "jaron/sciencegraph/d256a75a04df90bed0f603b75f8df4761ee2df14",
        "src/main/resources/AI2-*/*.csv",
        no_facts,
    ),
    "ck12-concepts": (
        "rarezhang/allen-ai-science-challenge/c65d9c24a5d133e8abc6bc241ad64a79517eae56",
        "data/corpus/ck12/CK-12-*.txt",
        book,
    ),
    "siyavula-natural-sciences-4": (
        "cnx-user-books/cnxbook-natural-sciences-grade-4/107d89906e2bd82d7168364c7dad89fb306cd8bf",
        "*/**/*.*xml",
        no_facts,
    ),
    "siyavula-natural-sciences-5": (
        "cnx-user-books/cnxbook-natural-sciences-grade-5/aa5b08be5ed4044f9b1889b145af8c2055580787",
        "*/**/*.*xml",
        no_facts,
    ),
    "siyavula-natural-sciences-6": (
        "cnx-user-books/cnxbook-natural-sciences-grade-6/71f734528221f5a0e248dcbf08f62641fbaab666",
        "*/**/*.*xml",
        no_facts,
    ),
    "siyavula-natural-sciences-7": (
        "cnx-user-books/cnxbook-natural-sciences-grade-7/1ce6cfa55d891e393e7654f3934e8d54aac021a9",
        "*/**/*.*xml",
        no_facts,
    ),
    "siyavula-natural-sciences-8": (
        "cnx-user-books/cnxbook-natural-sciences-grade-8/8b3adb60a0ff1a70b75bc5753cdefd1b5bbe5a8b",
        "*/**/*.*xml",
        no_facts,
    ),
    "siyavula-natural-sciences-9": (
        "cnx-user-books/cnxbook-natural-sciences-grade-9/126054ebda5df91c60dea8915d194a6cd2778959",
        "*/**/*.*xml",
        no_facts,
    ),
    "siyavula-life-sciences-10": (
        "cnx-user-books/cnxbook-siyavula-life-sciences-grade-10/"
        "1a89894d383ae59b652efc096e84563a3e04719a",
        "*/**/*.*xml",
        no_facts,
    ),
    "siyavula-physical-science-10": (
        "cnx-user-books/cnxbook-siyavula-textbooks-grade-10-physical-science-caps/"
        "16847999ef3f596001cdb55f42bca52a3e880e64",
        "*/**/*.*xml",
        no_facts,
    ),
    "siyavula-physical-science-11": (
        "cnx-user-books/cnxbook-siyavula-textbooks-grade-11-physical-science/"
        "c765dd65b3c49e5f904be7d52f1f05234365f661",
        "*/**/*.*xml",
        no_facts,
    ),
    "siyavula-physical-science-12": (
        "cnx-user-books/cnxbook-siyavula-textbooks-grade-12-physical-science/"
        "6eeee92b2139a5f6cdd755da89603cd5e52722e1",
        "*/**/*.*xml",
        no_facts,
    ),
}


def chapter_sizes(textbook: textbooks.Book) -> Counter[str]:
    sizes: Counter[str] = Counter()
    for lesson in textbook.lessons():
        sizes[lesson.chapter] += sum(len(text.split()) for text in lesson.paragraphs)
    return sizes


def reserved() -> dict[str, list[str]]:
    sentences = Manifest("cefr-sp").files
    books = map(chapter_sizes, textbooks.BOOKS)
    return {
        "cefr-sp": [path for path, facts in sentences.items() if facts["part"] == "test"],
        "questions": list(Manifest("questions").files),
        "textbooks": [chapter for sizes in books for chapter in reserve.choose_chapters(sizes)],
    }


def main() -> None:
    parser = argparse.ArgumentParser(description="Write the corpora's manifests.")
    parser.add_argument("mirror", type=Path)
    mirror = parser.parse_args().mirror
    for name, (address, pattern, facts) in SOURCES.items():
        repository, _, commit = address.rpartition("/")
        files = {
            path.relative_to(mirror / address).as_posix(): {
                "sha256": hashlib.sha256(path.read_bytes()).hexdigest(),
                **facts(path),
            }
            for path in sorted((mirror / address).glob(pattern))
        }
        if not files:
            parser.error(f"{mirror / address} has no {pattern}")
        manifest = {"repository": repository, "commit": commit, "files": files}
        target = PACKAGE / "corpora" / "manifests" / f"{name}.json"
        target.write_text(json.dumps(manifest, indent=1) + "\n", "utf-8")
    os.environ["DIFFICULTY_MIRROR"] = str(mirror)
    reserve.MANIFEST.write_text(json.dumps(reserved(), indent=1) + "\n", "utf-8")


if __name__ == "__main__":
    main()
