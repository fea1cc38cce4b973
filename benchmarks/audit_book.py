"""Audit OpenStax Biology 2e: the time, the share of useful findings, and a moved chapter.

    python benchmarks/audit_book.py time|labels|move [--folder FOLDER]

`labels` draws the sample and looks each finding up in audit_labels.csv, which is model-labelled.
`blind` is the verdict of a model that saw only the passages, after the rules were fixed.
`in_tuning` is that of the model that wrote the rules, for the findings that it had met.
"""

import argparse
import csv
import random
import shutil
import tempfile
import time
from collections import Counter
from pathlib import Path

from book_markdown import write_book

from difficulty.api.audit import audit
from difficulty.review.audit_results import Finding
from difficulty.review.baseline import write_baseline

LABELS = Path(__file__).parent / "audit_labels.csv"
SEED, SAMPLE = 11, 50
# A chapter, and the one that it builds on.
MOVES = ((11, 10), (13, 11), (7, 6), (15, 14))


def sample(findings: list[Finding]) -> list[Finding]:
    of_terms = [finding for finding in findings if finding.term]
    return random.Random(SEED).sample(of_terms, min(SAMPLE, len(of_terms)))


def timed(folder: Path) -> None:
    cpu, clock = time.process_time(), time.perf_counter()
    result = audit(folder, target_grade=13)
    print(f"{time.process_time() - cpu:.0f} s of CPU, {time.perf_counter() - clock:.0f} s in all")
    print(f"{len(result.sections)} sections, {result.words:,} words, median {result.score:.1f}")
    print(dict(Counter(finding.kind for finding in result.findings)))


def labelled(folder: Path) -> None:
    with LABELS.open(encoding="utf-8", newline="") as file:
        labels = {(row["term"], row["used_in"]): row for row in csv.DictReader(file)}
    drawn = sample(audit(folder).findings)
    rows = [labels.get((finding.term, finding.used_in), {}) for finding in drawn]
    for column in ("blind", "in_tuning"):
        print(column, dict(Counter(row.get(column) or "not labelled" for row in rows)))


def moved(folder: Path) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        baseline = Path(scratch, "baseline.json")
        write_baseline(baseline, audit(folder).findings)
        for chapter, basis in MOVES:
            copy = shutil.copytree(folder, Path(scratch, str(chapter)))
            (copy / f"chapter-{chapter}.md").rename(copy / f"chapter-{basis - 1}b.md")
            print(f"Chapter {chapter} ahead of chapter {basis}:")
            for finding in audit(copy, baseline=baseline).new_findings:
                places = [p.file for p in (finding.use, finding.introduction) if p]
                print(f"  {finding.term or finding.kind}: {' before '.join(places)}")


if __name__ == "__main__":
    jobs = {"time": timed, "labels": labelled, "move": moved}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("job", choices=jobs)
    parser.add_argument("--folder", type=Path, help="where book_markdown.py has written the book")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as temporary:
        if not arguments.folder:
            write_book("biology-2e", Path(temporary))
        jobs[arguments.job](arguments.folder or Path(temporary))
