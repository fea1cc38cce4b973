"""Jobs that are stopped, and go on."""

import errno
import os
import random
import shutil
import signal
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from difficulty.api import batch
from difficulty.concepts.backends import ConceptSource
from difficulty.core import resumable
from difficulty.core.document import Document
from difficulty.core.resumable import ResumableOutput, claim
from difficulty.models.model_file import SHIPPED_MODELS, Model

TEXTS = ["A cat sat.", "?!", "Enzymes catalyse hydrolysis.", "The café\nis shut.", "Dogs bark."]
TABLE = "text,note\n" + "".join(f'"{text}",é{n}\n' for n, text in enumerate(TEXTS * 2))
SCORE = ["score", "t.csv", "-o", "out.csv"]


@pytest.fixture(autouse=True)
def table(command):
    Path("t.csv").write_text(TABLE, "utf-8")


@pytest.fixture
def stopped(command):
    """Run a command that meets an error as it comes to write a row."""

    def run(*words, after=4, error=KeyboardInterrupt):
        add = ResumableOutput.add

        def failing(self, *row):
            if self.done.rows == after:
                raise error
            add(self, *row)

        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(ResumableOutput, "add", failing)
            return command(*words)

    return run


def files():
    return {path.name: path.read_bytes() for path in Path().iterdir()}


@pytest.mark.parametrize(
    "words",
    [
        ["score", "--format", "table"],
        ["score", "--format", "jsonl", "--keep-columns"],
        ["score", "--format", "csv", "--keep-columns"],
        ["features"],
    ],
)
def test_a_job_stopped_again_and_again_gives_the_same_bytes(command, stopped, words):
    whole = command(*words, "t.csv").out
    for after in sorted(random.Random(len(words)).sample(range(1, 10), 3)):
        assert stopped(*words, "t.csv", "-o", "out", "--resume", after=after).status == 130
        with Path("out.part").open("ab") as file:
            file.write(b"half a r\xc3")
    result = command(*words, "t.csv", "-o", "out", "--resume")
    assert f"Going on after {after} rows" in result.err
    assert files() == {"t.csv": TABLE.encode(), "out": whole.encode()}


def test_finished_rows_are_not_scored_again_and_their_failures_count(command, stopped, monkeypatch):
    stopped(*SCORE, after=8)
    seen, score = [], batch.score_batch
    monkeypatch.setattr(batch, "score_batch", lambda s, ds: seen.extend(ds) or score(s, ds))
    result = command(*SCORE, "--resume")
    assert [document.id for document in seen] == ["9", "10"]
    assert (result.status, result.err) == (1, "Going on after 8 rows, of which 2 failed.\n")


@pytest.mark.parametrize(
    ("error", "status", "message"),
    [
        (KeyboardInterrupt, 130, "Stopped."),
        (OSError(errno.ENOSPC, "No space left on device"), 2, "No space left on device."),
    ],
)
def test_a_stop_says_how_to_go_on_and_keeps_the_earlier_result(stopped, error, status, message):
    Path("out.csv").write_text("earlier")
    result = stopped(*SCORE, error=error)
    assert result.status == status
    assert f"{message} 4 rows are saved" in result.err
    assert "--resume" in result.err
    assert Path("out.csv").read_text() == "earlier"


def test_a_stop_before_the_first_row_leaves_nothing(stopped):
    assert "No row was saved" in stopped(*SCORE, after=0).err
    assert list(files()) == ["t.csv"]


@pytest.mark.parametrize(
    ("words", "change", "message"),
    [
        (["--format", "jsonl"], None, "--format was csv, and is now jsonl"),
        (["--keep-columns"], None, "--keep-columns was not given"),
        (["--id-column", "note"], None, "--id-column was not given, and is now note"),
        (["--model", "other.model"], None, "the model was default"),
        (["t.csv"], None, "the input was t.csv of"),
        ([], ("t.csv", b"Dogs", b"Big dogs"), "the input was t.csv of"),
        ([], ("t.csv", b"cat sat", b"rat sat"), "changed in its first 4 documents"),
        ([], ("out.csv.part", b"score", b"SCORE"), "out.csv.part has been changed"),
        ([], ("out.csv.resume", b'"rows"', b'"'), "out.csv.resume is damaged"),
        ([], ("out.csv.resume", b'"version": 1', b'"version": 2'), "Upgrade difficulty"),
        ([], ("out.csv.resume", b'difficulty": "', b'difficulty": "0'), "version of difficulty"),
    ],
)
def test_another_job_is_refused_and_loses_nothing(command, stopped, stored, words, change, message):
    shutil.copy(stored / "model-1-additive.model", "other.model")
    stopped(*SCORE)
    if change:
        name, old, new = change
        Path(name).write_bytes(Path(name).read_bytes().replace(old, new))
    before = files()
    result = command(*SCORE, "--resume", *words)
    assert result.status == 2
    assert message in result.err
    assert files() == before


def test_without_resume_only_a_short_job_is_given_up(command, stopped, monkeypatch):
    stopped(*SCORE)
    assert command(*SCORE).status == 1
    whole = files()
    stopped(*SCORE)
    monkeypatch.setattr(resumable, "_SECONDS_WORTH_KEEPING", 0)
    assert "has 4 rows" in command(*SCORE).err
    monkeypatch.setattr(resumable, "_SECONDS_WORTH_KEEPING", 60)
    Path("out.csv.part").unlink()
    assert "no stopped job" in command(*SCORE, "--resume").err
    assert files() == whole


@pytest.mark.parametrize("name", ["out.csv.part", "out.csv.resume"])
def test_a_users_file_of_the_same_name_is_left_alone(command, name):
    Path(name).write_text("mine")
    assert "is in the way" in command(*SCORE).err
    assert files() == {"t.csv": TABLE.encode(), name: b"mine"}


def test_a_second_job_on_one_output_is_refused(command):
    with claim(Path("out.csv")):
        assert "Another job is writing" in command(*SCORE).err
        assert "Another job is writing" in command(*SCORE, "--resume").err
    assert command(*SCORE).status == 1


@pytest.mark.parametrize("model", ["accurate", "network"])
def test_a_slow_model_has_smaller_batches_and_starts_workers_sooner(model, stored, monkeypatch):
    def sizes(path):
        scorer = SimpleNamespace(_model=Model.read(path), _source=ConceptSource())
        return list(batch.score_documents(scorer, [Document("", "x" * 1000)] * 100, 2))

    def run_batches(work, batches, *_):
        yield [work.worth_workers, len(next(batches))]

    if model == "network":
        pytest.importorskip("torch", reason="the neural extra is not installed")
    monkeypatch.setattr(batch, "run_batches", run_batches)
    assert sizes(SHIPPED_MODELS["default"]) == [1_400_000, 50]
    assert sizes(SHIPPED_MODELS.get(model, stored / "model-1-network.model")) == [140_000, 5]


def test_resume_needs_a_file(command):
    assert "--resume needs -o" in command("score", "t.csv", "--resume").err


def test_a_bad_last_row_keeps_the_rows_above(command):
    Path("t.csv").write_text(f'{TABLE}"Open,\nand on.\n', "utf-8")
    assert command("score", "t.csv", "-o", "out.jsonl").status == 1
    *above, last = Path("out.jsonl").read_text().splitlines()
    assert len(above) == 10
    assert "Row 12 opens a quotation mark" in last


# The process kills itself with a row half written and its workers running.
KILLED = """
import multiprocessing, os, signal
from difficulty import cli
from difficulty.api import batch
from difficulty.core import local_workers, resumable

batch._BATCH = batch._WORTH_WORKERS = resumable._SECONDS_A_SAVE = 0
local_workers.effective_n_jobs = lambda jobs: jobs
add = resumable.ResumableOutput.add

def dying(self, document, text, failed):
    if self.done.rows == 3:
        print(len(multiprocessing.active_children()), "workers", flush=True)
        self._file.write(text[:9].encode())
        self._file.flush()
        os.kill(os.getpid(), signal.SIGKILL)
    add(self, document, text, failed)

resumable.ResumableOutput.add = dying
cli.main()
"""


def test_a_killed_job_leaves_no_workers_and_goes_on(command):
    # The workers share its pipes, so this returns only once they too have ended.
    killed = subprocess.run(
        [sys.executable, "-c", KILLED, *SCORE, "--jobs", "2"], capture_output=True, timeout=120
    )
    assert (killed.returncode, killed.stdout) == (-signal.SIGKILL, b"2 workers\n")
    assert "Going on after 3 rows" in command(*SCORE, "--resume").err
    assert Path("out.csv").read_text() == command("score", "t.csv", "--format", "csv").out


def test_a_short_job_into_a_closed_pipe_is_quiet_and_loads_little():
    Path("t.csv").write_text("text\nA cat sat.\n")
    reader, writer = os.pipe()
    os.close(reader)
    words = [sys.executable, "-X", "importtime", "-m", "difficulty", "score", "t.csv"]
    result = subprocess.run(words, stdout=writer, stderr=subprocess.PIPE, text=True)
    os.close(writer)
    lines = result.stderr.splitlines()
    assert (result.returncode, [x for x in lines if not x.startswith("import time")]) == (141, [])
    loaded = {line.split("|")[-1].strip() for line in lines}
    assert "numpy" in loaded
    assert loaded.isdisjoint(["joblib", "pandas", "pyarrow", "rich.progress", "dask"])
