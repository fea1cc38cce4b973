"""Write the corpora's manifests from a local copy of their repositories.

python pipelines/write_manifests.py MIRROR      # laid out as OWNER/REPO/COMMIT/PATH
"""

import argparse
import hashlib
import json
from collections.abc import Callable
from pathlib import Path

from difficulty.core.locations import PACKAGE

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


if __name__ == "__main__":
    main()
