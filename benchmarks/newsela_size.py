"""A run on a corpus of Newsela's size, with the time of each stage and the peak memory.

    python benchmarks/newsela_size.py FOLDER

The corpus is made up from OneStopEnglish: 1,905 articles in 5 versions, in Newsela's layout. Each
article joins two real ones, and its easier versions take more of their paragraphs from the easier
originals. The originals recur across groups, so the scores mean nothing.
"""

import argparse
import os
import random
import sys
import time
from contextlib import suppress
from pathlib import Path

import psutil

from difficulty.corpora import onestop

ARTICLES, VERSIONS = 1905, 5


def make_corpus(folder: Path) -> None:
    texts = [example.document.text.split("\n\n") for example in onestop.load().examples]
    generator, listed = random.Random(0), ["slug,language,title,grade_level,version,filename"]
    (folder / "articles").mkdir(parents=True, exist_ok=True)
    for article in range(ARTICLES):
        sources = generator.sample(range(0, len(texts), 3), 2)
        for version in range(VERSIONS):
            paragraphs = [
                paragraph
                for source in sources
                for place in range(len(texts[source]))
                if generator.random() < 0.7
                for level in [int(version / 2 + generator.random())]
                for paragraph in texts[source + level][place : place + 1]
            ]
            name = f"article-{article}.en.{version}.txt"
            (folder / "articles" / name).write_text("\n\n".join(paragraphs), "utf-8")
            listed.append(f"article-{article},en,Title,{12 - 2 * version},{version},{name}")
    (folder / "articles_metadata.csv").write_text("\n".join(listed))


def main() -> None:
    parser = argparse.ArgumentParser(description="Time a run of Newsela's size.")
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    make_corpus(folder / "corpus")
    command = [
        "-m",
        "difficulty.run",
        "newsela",
        "--data",
        folder / "corpus",
        "--out",
        folder / "run",
    ]
    environment = os.environ | {"DIFFICULTY_HOME": str(folder / "cache")}
    start, peak = time.perf_counter(), 0
    run = psutil.Popen([sys.executable, *command], env=environment)
    busy: dict[int, float] = {}
    while run.poll() is None:
        with suppress(psutil.Error):
            processes = [run, *run.children(recursive=True)]
            peak = max(peak, sum(process.memory_info().rss for process in processes))
            busy |= {process.pid: sum(process.cpu_times()[:2]) for process in processes}
        time.sleep(1)
    print((folder / "run" / "timings.json").read_text())
    minutes = (time.perf_counter() - start) / 60
    print(f"{minutes:.1f} minutes; {sum(busy.values()) / 60:.1f} of CPU; peak {peak / 1e9:.2f} GB")


if __name__ == "__main__":
    main()
