"""How the time and memory of `difficulty kb build` grow, and the time to open a snapshot.

    python benchmarks/kb_build.py DUMP_FOLDER [--copies 1 10] [--scratch FOLDER]

The folder is built as it is, and then as renamed copies of itself, so that entities, links,
redirects and phrases all multiply. The copies are not compressed, and need room on disk.
"""

import argparse
import bz2
import os
import re
import statistics
import sys
import tempfile
import time
from pathlib import Path

from difficulty.concepts.embedded_linker import EmbeddedLinker
from difficulty.concepts.snapshot import Snapshot

ARTICLE = re.compile(rb"/resource/(?!Category:)")


def write_copies(source: Path, target: Path, copies: int) -> None:
    for path in source.glob("*.bz2"):
        with bz2.open(path) as packed, (target / path.stem).open("wb") as file:
            while lines := packed.readlines(1 << 22):
                for copy in range(1 if "skos" in path.name else copies):
                    prefix = b"c%d " % copy if "pairCounts" in path.name else b""
                    file.write(ARTICLE.sub(b"/resource/%d_" % copy, prefix + prefix.join(lines)))


def opening_milliseconds(path: Path) -> float:
    def once() -> float:
        start = time.perf_counter()
        EmbeddedLinker(Snapshot(path))
        return 1000 * (time.perf_counter() - start)

    return statistics.median(once() for _ in range(101))


def measure(name: str, folder: Path, output: Path) -> None:
    call = [sys.executable, "-m", "difficulty", "kb", "build", str(folder), "-o", str(output)]
    start = time.perf_counter()
    _, status, usage = os.wait4(os.posix_spawn(sys.executable, call, os.environ), 0)
    wall = time.perf_counter() - start
    if status:
        sys.exit(f"The build of {name} failed.")
    totals = Snapshot(output).meta["totals"]
    print(
        f"| {name} | {totals['entities']:,} | {totals['links']:,} | {wall:.0f} "
        f"| {usage.ru_utime + usage.ru_stime:.0f} | {usage.ru_maxrss * 1024 / 1e6:,.0f} "
        f"| {output.stat().st_size / 1e6:.0f} | {opening_milliseconds(output):.2f} |",
        flush=True,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure `difficulty kb build`, on Linux.")
    parser.add_argument("folder", type=Path)
    parser.add_argument("--copies", type=int, nargs="*", default=[1, 10])
    parser.add_argument("--scratch", type=Path)
    arguments = parser.parse_args()
    print("| Input | Entities | Links | Wall s | CPU s | Peak MB | File MB | Opening ms |")
    print("|---" * 8 + "|")
    for copies in [0, *arguments.copies]:
        with tempfile.TemporaryDirectory(dir=arguments.scratch) as scratch:
            (folder := Path(scratch, "copies")).mkdir()
            if copies:
                write_copies(arguments.folder, folder, copies)
            name = f"{copies}×, unpacked" if copies else arguments.folder.name
            measure(name, folder if copies else arguments.folder, Path(scratch, "built.kb"))


if __name__ == "__main__":
    main()
