"""difficulty and its peers side by side, on the same real texts. It needs Linux and two cores.

    python benchmarks/speed.py [SECTION...] --peers FOLDER --vital SNAPSHOT [--quick]

The sections are throughput, thesis, startup, jobs, scale and long; by default, all of them.
SNAPSHOT is what `difficulty kb build` makes of the `vital` graph. This environment needs the
`cluster` extra, for psutil. FOLDER is the peers' own environment:

    python3.11 -m venv FOLDER
    FOLDER/bin/pip install -r benchmarks/speed_requirements.txt
    FOLDER/bin/pip install --no-deps git+https://github.com/boudinfl/pke.git@69871ffdb720
    FOLDER/bin/python -m spacy download en_core_web_sm

Every timing is of a new process with an empty feature cache, held to one core unless it says
otherwise. For every contender, words are what white space separates.
"""

import argparse
import csv
import json
import math
import os
import platform
import re
import sys
import tempfile
from collections.abc import Iterable
from functools import cached_property
from pathlib import Path
from statistics import median
from typing import Any, NamedTuple

import speed_texts
from speed_processes import Timing, timed

import difficulty

CONTENDERS = Path(__file__).with_name("speed_contenders.py")
DIFFICULTY = [sys.executable, "-m", "difficulty"]
TEXTSTAT_SCRIPT = "import sys, textstat; print(textstat.text_standard(open(sys.argv[1]).read()))"
WIKIPEDIA_WORDS = 5_000_000_000  # a round figure, assumed and not measured


class Scale(NamedTuple):
    excerpts: int
    slow_step: int  # TextDescriptives gets every n-th excerpt
    articles: int
    passages: int
    words: int
    repeats: int


FULL = Scale(excerpts=4724, slow_step=12, articles=5, passages=20_000, words=50_000, repeats=3)
QUICK = Scale(excerpts=120, slow_step=12, articles=1, passages=150, words=2_000, repeats=1)


def report(measure: str, value: float, least: float = 0, most: float = math.inf) -> None:
    target = f"at least {least:g}" if least else f"at most {most:g}"
    verdict = "met" if least <= value <= most else "MISSED"
    print(f"  => {measure}: {value:,.2f} (target: {target}; {verdict})")


def count_words(texts: Iterable[str]) -> int:
    return sum(len(text.split()) for text in texts)


class Benchmark:
    def __init__(self, scale: Scale, folder: Path, peers: Path, vital: Path) -> None:
        self.scale, self.folder, self.peers, self.vital = scale, folder, peers, vital
        self._tables: dict[tuple[int, int], tuple[Timing, int]] = {}

    def throughput(self) -> None:
        """CLEAR excerpts, each scored once. CPU time; start-up and one other text are out."""
        texts = speed_texts.excerpts()[: self.scale.excerpts]
        ours, theirs = self._rates(texts, ["score", "textstat"], self.scale.repeats)
        report("score against textstat's text_standard", ours / theirs, least=0.7)
        names = ["score", "textdescriptives", "textdescriptives_readability"]
        ours, theirs, fewer = self._rates(texts[:: self.scale.slow_step], names, 1)
        report("score against TextDescriptives, all metrics (its default)", ours / theirs, least=15)
        print(f"  against its readability metrics alone: {ours / fewer:,.2f}")

    def thesis(self) -> None:
        """Evenly spaced OneStopEnglish articles on `vital`. CPU time; start-up and one other text
        are out. We are timed for all 20 features. The peers are handed our graphs, and are not
        timed for linking, the six features that are looked up, or the GCN."""
        articles = speed_texts.articles()
        step = len(articles) // self.scale.articles
        texts = articles[step // 2 :: step][: self.scale.articles]
        graphs = list(map(self._graph, texts))
        given = {"texts": texts, "kb": str(self.vital), "graphs": graphs}
        runs = [self._contend("features", given) for _ in range(self.scale.repeats)]
        ours, theirs = median(run["seconds"] for run in runs), self._contend("thesis_peers", given)
        if not all(map(math.isclose, runs[0]["results"], theirs["results"])):
            raise SystemExit("The two sides disagree on the graphs' global efficiency.")
        print(f"  nodes and links: {[(len(g['nodes']), len(g['links'])) for g in graphs]}")
        print(f"  ours: {ours / len(texts) * 1000:,.1f} ms a document")
        print(f"  pke, spaCy, networkx and textstat: {theirs['seconds'] / len(texts):,.1f} s")
        report("the thesis's features against the peers", theirs["seconds"] / ours, least=300)

    def startup(self) -> None:
        """One CLEAR excerpt in a file. Clock time of the whole process; the median of runs that
        alternate, after one of each that fills the disk and bytecode caches."""
        commands = (
            [*DIFFICULTY, "score", self._short_file],
            [self.peers / "bin/python", "-c", TEXTSTAT_SCRIPT, self._short_file],
        )
        runs = [[timed(c).clock for c in commands] for _ in range(1 + 3 * self.scale.repeats)]
        ours, theirs = map(median, zip(*runs[1:], strict=True))
        print(f"  difficulty score: {ours:.2f} s; a textstat script: {theirs:.2f} s")
        report("our time against the script's", ours / theirs, most=1.5)

    def jobs(self) -> None:
        """A CSV of passages to JSON Lines. Clock time of the whole process, on one core and on two.
        The passages are CLEAR's, and then real sentences recombined."""
        one, two = (self._table(self.scale.passages, jobs)[0] for jobs in (1, 2))
        if len({self._output(self.scale.passages, jobs).read_bytes() for jobs in (1, 2)}) > 1:
            raise SystemExit("The outputs of --jobs 1 and --jobs 2 differ.")
        report("--jobs 2 against --jobs 1", one.clock / two.clock, least=1.7)

    def scale_up(self) -> None:
        """The same with --jobs 2, and ten times the passages. Recombined sentences bring no new
        words, as real text would. Memory is each process's peak resident size."""
        small, large = (self._table(times * self.scale.passages, 2)[0] for times in (1, 10))
        report("time for ten times the passages", large.clock / small.clock, most=11)
        report("peak memory of the command", large.memory[0] / small.memory[0], most=1.2)
        if len(small.memory) > 1:
            report("peak memory of a worker", large.memory[1] / small.memory[1], most=1.2)
        report("largest process, in GB", max(large.memory) / 1e9, most=1)

    def long(self) -> None:
        """One document of distinct CLEAR excerpts, and one ten times as long. CPU time of the whole
        process; start-up is the time for a single excerpt."""
        files = [self._short_file]
        for words in (self.scale.words, 10 * self.scale.words):
            files.append(self.folder / f"{words}.txt")
            files[-1].write_text(speed_texts.document(words), "utf-8")
        for command in (["score"], ["explain", "--format", "json"], ["features"]):
            timed([*DIFFICULTY, *command, self._short_file])  # compiles and caches any kernels
            repeats = (self.scale.repeats, self.scale.repeats, 1)
            runs = [
                [timed([*DIFFICULTY, *command, file]) for _ in range(count)]
                for file, count in zip(files, repeats, strict=True)
            ]
            start, short, long = (median(run.cpu for run in group) for group in runs)
            print(
                f"  {command[0]}: start-up {start:.2f} s; {self.scale.words:,} words {short:.2f} s;"
                f" {10 * self.scale.words:,} words {long:.2f} s and {runs[2][0].megabytes}"
            )
            report(f"{command[0]}, with start-up", long / short, most=12)
            if short > start:
                report(f"{command[0]}, less start-up", (long - start) / (short - start), most=12)

    def wikipedia(self) -> None:
        """Arithmetic from the largest table above, not a measurement. It assumes that more cores
        scale as the second did, until the command's own reading and writing is the limit."""
        timing, words = self._tables[max(self._tables)]
        a_core, limit = words / timing.clock / 2, words / timing.own_cpu
        print(f"  {a_core:,.0f} words a second a core; the command can pass on {limit:,.0f}")
        print(f"  {WIKIPEDIA_WORDS:,} words are {WIKIPEDIA_WORDS / a_core / 3600:,.1f} core-hours")
        for cores in (2, 16, 64, 256):
            through, apart = (WIKIPEDIA_WORDS / min(cores * a_core, x) for x in (limit, math.inf))
            print(
                f"  {cores:>3} cores: {through / 3600:,.2f} hours through one command, "
                f"{apart / 3600:,.2f} with score_partition"
            )

    @cached_property
    def _short_file(self) -> Path:
        path = self.folder / "short.txt"
        path.write_text(speed_texts.excerpts()[0], "utf-8")
        return path

    def _contend(self, name: str, given: dict[str, Any]) -> dict[str, Any]:
        python = sys.executable if name in ("score", "features") else self.peers / "bin/python"
        path = self.folder / "given.json"
        path.write_text(json.dumps({"warm_up": speed_texts.articles()[0], **given}))
        timed([python, CONTENDERS, name, path, self.folder / "found.json"])
        return json.loads((self.folder / "found.json").read_text())

    def _rates(self, texts: list[str], names: list[str], repeats: int) -> list[float]:
        words = count_words(texts)
        runs = [
            [self._contend(n, {"texts": texts})["seconds"] for n in names] for _ in range(repeats)
        ]
        rates = [words / median(seconds) for seconds in zip(*runs, strict=True)]
        found = ", ".join(f"{name} {rate:,.0f}" for name, rate in zip(names, rates, strict=True))
        print(
            f"  {len(texts):,} texts, {words:,} words, median of {repeats}. Words a second: {found}"
        )
        return rates

    def _graph(self, text: str) -> dict[str, list[Any]]:
        graph = difficulty.concept_graph(text, kb=self.vital, directed=True)
        concepts = [node for node, is_concept in graph.nodes(data="concept") if is_concept]
        return {"nodes": list(graph), "links": list(graph.edges), "concepts": concepts}

    def _output(self, passages: int, jobs: int) -> Path:
        return self.folder / f"{passages}-{jobs}.jsonl"

    def _table(self, passages: int, jobs: int) -> tuple[Timing, int]:
        if (passages, jobs) not in self._tables:
            texts, path = speed_texts.passages(passages), self.folder / "passages.csv"
            with path.open("w", encoding="utf-8", newline="") as file:
                csv.writer(file).writerows([("id", "text"), *enumerate(texts)])
            timed([*DIFFICULTY, "score", self._short_file])
            output = self._output(passages, jobs)
            timing = timed([*DIFFICULTY, "score", path, "-o", output, "--jobs", jobs], cores=jobs)
            self._tables[passages, jobs] = timing, count_words(texts)
        timing, words = self._tables[passages, jobs]
        print(
            f"  {passages:,} passages, {words:,} words, --jobs {jobs}: {timing.clock:,.1f} s, "
            f"{words / timing.clock:,.0f} words a second; {timing.megabytes}"
        )
        return timing, words


SECTIONS = {
    "throughput": Benchmark.throughput,
    "thesis": Benchmark.thesis,
    "startup": Benchmark.startup,
    "jobs": Benchmark.jobs,
    "scale": Benchmark.scale_up,
    "long": Benchmark.long,
}


def parsed_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("sections", nargs="*", metavar="SECTION", default=list(SECTIONS))
    parser.add_argument("--peers", type=Path, metavar="FOLDER")
    parser.add_argument("--vital", type=Path, metavar="SNAPSHOT")
    parser.add_argument("--quick", action="store_true", help="a tiny scale, to try the script")
    given = parser.parse_args()
    if unknown := set(given.sections) - set(SECTIONS):
        parser.error(f"there is no section {min(unknown)}. Choose from {', '.join(SECTIONS)}.")
    has_peers = given.peers and (given.peers / "bin/python").exists()
    if not has_peers and {"throughput", "thesis", "startup"} & set(given.sections):
        parser.error("give --peers the folder of the peers' environment. See --help.")
    if "thesis" in given.sections and not (given.vital and given.vital.is_file()):
        parser.error("give --vital the snapshot's path.")
    if len(os.sched_getaffinity(0)) < 2 and {"jobs", "scale"} & set(given.sections):
        parser.error("jobs and scale need two cores.")
    return given


def main() -> None:
    given = parsed_arguments()
    sys.stdout.reconfigure(line_buffering=True)
    processor = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    print(
        f"difficulty {difficulty.__version__}; Python {platform.python_version()}; "
        f"{processor[1] if processor else platform.machine()}; load {os.getloadavg()[0]:.2f}"
    )
    if given.quick:
        print("At the --quick scale, the figures say nothing about the targets.")
    sections = {name: SECTIONS[name] for name in given.sections}
    if sections.keys() & {"jobs", "scale"}:
        sections["wikipedia"] = Benchmark.wikipedia
    with tempfile.TemporaryDirectory() as folder:
        scale = QUICK if given.quick else FULL
        benchmark = Benchmark(scale, Path(folder), given.peers, given.vital)
        for name, section in sections.items():
            print(f"\n{name}: {' '.join(section.__doc__.split())}")
            section(benchmark)


if __name__ == "__main__":
    main()
