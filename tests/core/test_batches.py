import errno
import operator
import os
import pickle
import random
import shutil
import signal
from contextlib import closing
from itertools import count, islice

import pytest

from difficulty.core import local_workers, progress
from difficulty.core.batches import Work, in_batches, run_batches
from difficulty.core.document import Document
from difficulty.core.errors import DifficultyError, MissingExtraError
from difficulty.core.resumable import claim


@pytest.fixture(autouse=True)
def two_cores(monkeypatch):
    monkeypatch.setattr(local_workers, "effective_n_jobs", lambda jobs: jobs)


def test_batches_keep_the_order_and_are_bounded_by_all_that_they_hold():
    draw = random.Random(0).randrange
    documents = [
        Document(str(n), "x" * draw(3000), cells=(("note", "y" * draw(3000)),)) for n in range(200)
    ]
    batches = list(in_batches(documents, 10_000))
    assert [document for batch in batches for document in batch] == documents
    assert all(sum(len(d.text + d.cells[0][1]) for d in b[:-1]) < 10_000 for b in batches)
    assert max(map(len, in_batches([Document("")] * 1000, 10_000))) == 25


@pytest.mark.parametrize("jobs", [1, 2])
def test_an_endless_stream_is_read_a_little_ahead_by_workers_deaf_to_ctrl_c(jobs, monkeypatch):
    class CtrlC:
        def __reduce__(self):
            return signal.raise_signal, (signal.SIGINT,)

    def pool(*arguments, initargs, **options):
        """A worker gets the signal as it unpacks its arguments, before any code of ours runs."""
        return make(*arguments, initargs=Arguments(initargs), **options)

    class Arguments(tuple):
        def __reduce__(self):
            return operator.getitem, ([CtrlC(), tuple(self)], 1)

    make = local_workers.ProcessPoolExecutor
    monkeypatch.setattr(local_workers, "ProcessPoolExecutor", pool)
    numbers = count()
    batches = ([Document(str(number))] for number in numbers)
    with closing(run_batches(Work(list, bool, 0), batches, jobs)) as results:
        assert [batch[0].id for batch in islice(results, 50)] == list(map(str, range(50)))
    assert next(numbers) <= 56


def test_a_small_job_starts_no_workers():
    work = Work(lambda batch: [os.getpid()], bool, worth_workers=10_000)
    assert list(run_batches(work, [[Document("a")]] * 3, 2)) == [[os.getpid()]] * 3


def test_a_long_job_with_little_text_in_each_batch_comes_to_use_workers(monkeypatch):
    monkeypatch.setattr(local_workers, "on_local_workers", lambda _, rest, __: (0 for _ in rest))
    work = Work(len, bool, worth_workers=20_000)  # 50 of these batches
    assert list(run_batches(work, [[Document("a")]] * 100, 2)) == [1] * 32 + [0] * 68


def test_a_missing_extra_can_be_reported_by_a_worker():
    error = MissingExtraError("This model", "encoder")
    copy = pickle.loads(pickle.dumps(error))
    assert (type(copy), str(copy)) == (MissingExtraError, str(error))


def test_a_file_system_without_locks_can_be_written_to(monkeypatch, tmp_path):
    def flock(*_):
        raise OSError(errno.ENOLCK, "No locks available")

    monkeypatch.setattr("fcntl.flock", flock)
    with claim(tmp_path / "out") as output:
        output.start({})
        output.add(Document("a"), "row", False)
        output.finish()
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"out": "row"}


def test_a_worker_that_dies_is_an_error_with_advice():
    class Fatal:
        def __reduce__(self):
            return os._exit, (1,)

    with pytest.raises(DifficultyError, match="fewer --jobs"):
        list(run_batches(Work(list, bool, 0), [[Document("a", error=Fatal())]] * 2, 2))


@pytest.mark.parametrize(("terminal", "shown"), [(True, "3/3"), (False, "Work: 2 of about 9\n")])
def test_progress_is_a_bar_on_a_terminal_and_lines_in_a_log(monkeypatch, capsys, terminal, shown):
    monkeypatch.setattr(progress, "_SECONDS_BEFORE_A_BAR", 0)
    monkeypatch.setattr(progress, "_SECONDS_A_LOG_LINE", 0)
    monkeypatch.setattr("sys.stderr.isatty", lambda: terminal)
    with progress.shown(), progress.meter("Work", lambda: 9) as reached:
        for number in (1, 2, 3):
            reached(number)
    assert shown in capsys.readouterr().err


def test_a_stopped_job_of_version_1_goes_on(stored, tmp_path):
    shutil.copytree(stored / "stopped-1", tmp_path, dirs_exist_ok=True)
    documents = iter([Document("a", "One."), Document("b", error="Bad."), Document("c", "Three.")])
    with claim(tmp_path / "out.csv") as output:
        output.resume({"the command": "example", "--id-column": None}, documents)
        output.add(next(documents), "c,3\n", False)
        output.finish()
    assert (output.done.rows, output.done.failed) == (3, 1)
    assert (tmp_path / "out.csv").read_text() == "id,n\na,1\nb,\nc,3\n"
