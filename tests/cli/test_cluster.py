"""A real Dask scheduler and two worker processes, on loopback."""

import csv
import logging
import os
import shutil
import signal
import socket
import sys
from dataclasses import replace
from pathlib import Path
from unittest import mock

import pandas
import pytest

import difficulty
from difficulty.api import batch
from difficulty.api.partitions import score_partition
from difficulty.concepts.backends import ConceptSource
from difficulty.concepts.pinning import same_as_here
from difficulty.core.batches import Work, run_batches
from difficulty.core.document import Document
from difficulty.core.resumable import ResumableOutput
from difficulty.corpora import sample
from difficulty.experiments import measuring
from difficulty.experiments.settings import Settings

dask = pytest.importorskip("dask", reason="the cluster extra is not installed")
distributed = pytest.importorskip("distributed", reason="the cluster extra is not installed")

TEXTS = [example.document.text[:300] for example in sample.load().examples[:40]]
TEXTS[5] = "?!"
IMPATIENT = {"distributed.comm.timeouts.connect": "0.3s"}


def local_cluster(workers, processes=True):
    return distributed.LocalCluster(
        n_workers=workers,
        processes=processes,
        protocol="tcp://",
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address="127.0.0.1:0",
        scheduler_kwargs={"dashboard": False},
        silence_logs=logging.CRITICAL,
    )


@pytest.fixture(scope="module")
def client():
    with (
        mock.patch.dict(os.environ),  # Dask sets its workers' variables in this process
        local_cluster(2) as cluster,
        distributed.Client(cluster, set_as_default=False) as found,
    ):
        yield found


@pytest.fixture
def address(client):
    return client.scheduler.address


@pytest.fixture(autouse=True)
def table(command):
    with Path("t.csv").open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows([["text"], *([text] for text in TEXTS)])


def test_a_worker_killed_in_mid_job_changes_nothing(command, client, address, monkeypatch):
    expected = command("score", "t.csv", "--format", "jsonl", "--jobs", 1)
    processes, killed, add = client.run(os.getpid), [], ResumableOutput.add

    def killing(self, *row):
        if self.done.rows == 10:
            running, held = client.processing(), client.has_what()
            tasks = {worker: {*running[worker], *held[worker]} for worker in processes}
            busiest = max(tasks, key=lambda worker: len(tasks[worker]))
            os.kill(processes[busiest], signal.SIGKILL)
            killed.append((busiest, sum(map(len, tasks.values()))))
        add(self, *row)

    monkeypatch.setattr(batch, "_BATCH", 1)
    monkeypatch.setattr(ResumableOutput, "add", killing)
    result = command("score", "t.csv", "-o", "out.jsonl", "--scheduler", address)
    assert (result.status, Path("out.jsonl").read_text()) == (1, expected.out)
    [(worker, in_flight)] = killed
    assert 0 < in_flight < 12
    client.wait_for_workers(2)  # its nanny starts another
    assert worker not in client.nthreads()


def test_features_are_those_of_a_local_run(command, address, monkeypatch, tmp_path):
    expected = command("features", "t.csv", "--jobs", 1).out
    monkeypatch.setenv("DIFFICULTY_HOME", str(tmp_path / "empty"))
    monkeypatch.setattr("difficulty.features.batch.analyse", None)  # so this process cannot
    assert command("features", "t.csv", "--scheduler", address).out == expected


def test_a_run_measures_on_the_cluster(address, monkeypatch, tmp_path):
    monkeypatch.setenv("DIFFICULTY_HOME", str(tmp_path / "empty"))
    monkeypatch.setattr("difficulty.features.batch.analyse", None)
    examples = [
        replace(each, document=Document(each.document.id, each.document.text[:300]))
        for each in sample.load().examples[:30]
    ]
    corpus = replace(sample.load(), examples=examples)
    measured = measuring.measure(corpus, Settings(scheduler=address))
    assert (len(measured.data), measured.failed) == (30, {})


def counting_work():
    """Each result is its process, and how often that process has unpickled the work."""

    def load():
        sys.loads = getattr(sys, "loads", 0) + 1
        return lambda batch: [(os.getpid(), sys.loads)]

    class Run:
        def __reduce__(self):
            return load, ()

    return Work(Run(), bool, 0)


def test_a_worker_loads_the_work_once_and_again_only_if_it_loses_it(client, address, monkeypatch):
    monkeypatch.setattr("difficulty.core.cluster.pickle", pytest.importorskip("cloudpickle"))
    results = run_batches(counting_work(), [[Document("a")]] * 60, 1, address)
    assert {next(results)[0][1] for _ in range(30)} == {1}
    client.run(lambda: sys.modules["difficulty.core.cluster_worker"]._works.clear())
    rest = [loads for [(_, loads)] in results]
    assert (len(rest), max(rest)) == (30, 2)


def test_workers_do_not_need_the_models_file(address, stored):
    shutil.copy(stored / "model-1-additive.model", "mine.model")
    scorer = difficulty.Scorer.load("mine.model")
    Path("mine.model").unlink()
    documents = [Document("0", TEXTS[0])]
    assert list(batch.score_documents(scorer, documents, 1, address)) == scorer.score_many(TEXTS[0])


@pytest.mark.parametrize("own", [False, True])
def test_partitions_are_scored_where_they_are(client, stored, own):
    import dask.dataframe

    scorer = difficulty.Scorer.load(stored / "model-1-additive.model" if own else "default")
    texts = pandas.Series([*TEXTS[:7], None], index=range(10, 18), dtype="string")
    spread = dask.dataframe.from_pandas(texts, npartitions=3)
    given = {"scorer": dask.delayed(scorer), "meta": score_partition(pandas.Series([]))}
    lazy = spread.map_partitions(score_partition, **(given if own else {}))
    found = client.compute(lazy).result()
    pandas.testing.assert_frame_equal(found, score_partition(texts, scorer=scorer))
    assert found.dtypes.equals(lazy.dtypes)
    assert found.loc[10, "score"] == scorer.score(TEXTS[0]).score
    assert list(found["error"].dropna().index) == [15, 17]


def test_a_worker_without_the_package_is_named(command, client, address):
    name, worker = "difficulty.core.cluster_worker", min(client.nthreads())
    client.run(lambda: sys.modules.update({name: None}), workers=[worker])
    result = command("score", "t.csv", "--scheduler", address)
    client.run(lambda: sys.modules.pop(name), workers=[worker])
    assert (result.status, result.out) == (2, "")
    assert f"The worker {worker} lacks difficulty" in result.err


def test_a_worker_with_another_version_is_refused(command, address, monkeypatch):
    monkeypatch.setattr("difficulty.core.cluster.release", lambda: {"difficulty": "99.0"})
    assert "this machine has 99.0" in command("score", "t.csv", "--scheduler", address).err


def test_a_worker_needs_the_same_snapshot(address, small_snapshot, stored, tmp_path):
    path = Path(shutil.copy(small_snapshot, tmp_path / "own.kb"))
    work = Work(list, same_as_here(ConceptSource(str(path))), 0)
    path.unlink()
    with pytest.raises(difficulty.DifficultyError, match=r"On the worker .* no snapshot"):
        list(run_batches(work, [[Document("a")]], 1, address))
    shutil.copy(Path(difficulty.__file__).parent / "data/wordnet.kb", path)
    with pytest.raises(difficulty.DifficultyError, match=r"is WordNet .* not Small world"):
        list(run_batches(work, [[Document("a")]], 1, address))


def test_an_unreachable_scheduler_is_explained(command):
    with socket.socket() as unused, dask.config.set(IMPATIENT):
        unused.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{unused.getsockname()[1]}"
        result = command("score", "t.csv", "-o", "out.csv", "--scheduler", address)
    assert result.status == 2
    assert f"Cannot reach a Dask scheduler at {address}" in result.err
    assert list(Path().iterdir()) == [Path("t.csv")]


def test_a_lost_scheduler_stops_the_job_which_goes_on_without_it(command, monkeypatch):
    add, words = ResumableOutput.add, ["score", "t.csv", "-o", "out.jsonl"]
    expected = command("score", "t.csv", "--format", "jsonl").out

    def closing_the_scheduler(self, *row):
        if self.done.rows == 3:
            cluster.sync(cluster.scheduler.close)
        add(self, *row)

    with (
        dask.config.set(dict.fromkeys(IMPATIENT, "3s")),  # or closing the cluster waits for 30
        local_cluster(1, processes=False) as cluster,
        monkeypatch.context() as patch,
    ):
        patch.setattr(batch, "_BATCH", 1)
        patch.setattr(ResumableOutput, "add", closing_the_scheduler)
        result = command(*words, "--scheduler", cluster.scheduler_address)
    assert result.status == 2
    assert "was lost.\n4 rows are saved" in result.err
    command(*words, "--resume")
    assert Path("out.jsonl").read_text() == expected


def test_a_scheduler_without_workers_is_explained(command):
    with local_cluster(0) as cluster, dask.config.set(dict.fromkeys(IMPATIENT, "2s")):
        result = command("score", "t.csv", "--scheduler", cluster.scheduler_address)
    assert "has had no workers" in result.err
