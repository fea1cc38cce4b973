"""`--kb dbpedia` from the outside: commands, batches, workers and settings."""

import csv
import io
import json
import os
import pickle
import shutil
import socket
import subprocess
import sys
from dataclasses import replace

import pytest

import difficulty
from difficulty.concepts.backends import ConceptSource
from difficulty.core.errors import DifficultyError
from difficulty.core.locations import cache_folder

TEXTS = ["Oxygen is in the air.", "Ammolite is rare.", "An aardvark is shy.", "Zinc is grey."]


@pytest.fixture
def features(command, tmp_path):
    def run(source):
        (table := tmp_path / "texts.csv").write_text("\n".join(["text", *TEXTS]))
        addresses = ["--spotlight-url", source.spotlight_url, "--sparql-url", source.sparql_url]
        status, output, messages = command("features", table, "--kb", "dbpedia", *addresses)
        return status, list(csv.DictReader(io.StringIO(output))), messages

    return run


def test_a_failure_in_mid_batch_fails_one_document_and_only_that_is_asked_again(
    features, services, spotlight
):
    spotlight.fail("Ammolite", (502, {}, ""))
    status, rows, messages = features(services)
    assert status == 1 and messages.count("HTTP 502") == 1
    assert [row["dale_chall"] != "" for row in rows] == [True, False, True, True]
    assert len(spotlight.about("Ammolite")) == 4
    spotlight.fail("Ammolite", None)
    spotlight.requests.clear()
    status, again, _ = features(services)
    assert status == 0 and float(again[1]["degree"]) > 0 and again[0] == rows[0]
    assert len(spotlight.requests) == len(spotlight.about("Ammolite")) == 1


def test_a_service_that_goes_down_ends_the_job(features, services, spotlight):
    spotlight.fault = lambda request: (502, {}, "") if spotlight.about("Ammolite") else None
    status, _, messages = features(services)
    assert status == 2 and "cannot be used: HTTP 502" in messages
    assert not spotlight.about("aardvark") and not spotlight.about("Zinc")


@pytest.mark.parametrize("field", ["spotlight_url", "sparql_url"])
def test_an_address_where_nothing_listens_ends_the_job(features, services, field):
    with socket.socket() as unlistening:
        unlistening.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{unlistening.getsockname()[1]}"
        status, _, messages = features(replace(services, **{field: url}))
    assert status == 2 and f"Connection refused. Check --{field.replace('_', '-')}" in messages


def test_the_api_takes_addresses_and_a_second_call_sends_nothing(services, spotlight):
    where = {"kb": "dbpedia", "spotlight_url": spotlight.url, "sparql_url": services.sparql_url}
    table = difficulty.extract_features(TEXTS[1:2], **where)
    assert services.sparql_url in table.attrs["knowledge_base"]
    spotlight.requests.clear()
    shutil.rmtree(cache_folder("features"))
    assert difficulty.extract_features(TEXTS[1:2], **where).equals(table)
    assert difficulty.concept_graph(TEXTS[1], **where).nodes["Ammolite"]["concept"]
    assert not spotlight.requests


def test_the_sample_run_completes(services, tmp_path):
    addresses = ["--spotlight-url", services.spotlight_url, "--sparql-url", services.sparql_url]
    call = ["-m", "difficulty.run", "sample", "--kb", "dbpedia", *addresses, "--jobs", "1"]
    subprocess.run([sys.executable, *call, "--out", tmp_path / "run"], check=True)
    metrics = json.loads((tmp_path / "run" / "metrics.json").read_text())
    assert not metrics["failed"] and metrics["keyphrases_linked"] > 1
    assert services.sparql_url in metrics["knowledge_base"]


WORKER = """
import sys
from difficulty.concepts.backends import ConceptSource
from difficulty.text.analysis import analyse
texts = [analyse(f"DNA of worker {sys.argv[2]}, text {number}.") for number in range(4)]
linker = ConceptSource("dbpedia", sys.argv[1], sys.argv[1]).open().linker
print(flush=True)
input()
assert all(linker.link(text, [range(1)])[0] for text in texts)
"""


def test_workers_share_one_rate_and_one_cache(spotlight):
    def run_workers():
        environment = os.environ | {"DIFFICULTY_REQUESTS_PER_SECOND": "5"}
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "env": environment}
        calls = [[sys.executable, "-c", WORKER, spotlight.url, name] for name in "abc"]
        workers = [subprocess.Popen(call, **pipes) for call in calls]
        for worker in workers:
            worker.stdout.readline()
        for worker in workers:
            os.write(worker.stdin.fileno(), b"\n")
        for worker in workers:
            worker.communicate(timeout=120)
        assert [worker.returncode for worker in workers] == [0, 0, 0]

    run_workers()
    arrivals = [request.arrived for request in spotlight.requests]
    # 15 requests take 2.8 s at one shared rate, and would take 0.8 s at three separate ones.
    assert len(arrivals) == 15 and max(arrivals) - min(arrivals) > 2
    run_workers()
    assert len(spotlight.requests) == 15


def test_addresses_come_from_the_call_then_the_environment_then_the_default(monkeypatch):
    monkeypatch.setenv("DIFFICULTY_SPOTLIGHT_URL", "http://127.0.0.1/set")
    monkeypatch.delenv("DIFFICULTY_SPARQL_URL")
    source = ConceptSource("dbpedia")
    assert source.sparql_url == "https://dbpedia.org/sparql"
    assert ConceptSource("dbpedia", "http://127.0.0.1/given").spotlight_url.endswith("given")
    monkeypatch.delenv("DIFFICULTY_SPOTLIGHT_URL")
    assert pickle.loads(pickle.dumps(source)).spotlight_url == "http://127.0.0.1/set"


def test_the_fingerprint_covers_both_addresses_and_the_reply_cache(spotlight):
    def fingerprint(*paths):
        return ConceptSource("dbpedia", *(spotlight.url + p for p in paths)).open().fingerprint

    seen = {fingerprint("a", "a"), fingerprint("a", "b"), fingerprint("b", "a")}
    assert len(seen) == 3 and fingerprint("a", "a") in seen
    shutil.rmtree(cache_folder("replies"))
    assert fingerprint("a", "a") not in seen


@pytest.mark.parametrize(
    "url", ["", "localhost:2222", "file:///tmp/x", "http://", "http://[", "http://a:b@127.0.0.1"]
)
def test_what_is_no_address_is_refused(url):
    with pytest.raises(DifficultyError, match="Give --spotlight-url"):
        ConceptSource("dbpedia", url).open()


def test_an_address_goes_only_with_dbpedia():
    with pytest.raises(DifficultyError, match="--sparql-url goes with --kb dbpedia"):
        ConceptSource(sparql_url="http://127.0.0.1/sparql")


def test_a_bad_setting_is_named(spotlight, monkeypatch):
    monkeypatch.setenv("DIFFICULTY_TIMEOUT", "soon")
    with pytest.raises(DifficultyError, match="DIFFICULTY_TIMEOUT is 'soon'"):
        ConceptSource("dbpedia", spotlight.url, spotlight.url).open()
