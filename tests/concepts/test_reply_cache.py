"""The file of stored replies."""

import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from difficulty.concepts.backends import ConceptSource
from difficulty.concepts.protocols import Entity, Link
from difficulty.concepts.reply_cache import ReplyCache
from difficulty.concepts.service import Service
from difficulty.core.errors import DifficultyError
from difficulty.core.locations import cache_folder
from difficulty.text.analysis import analyse


def test_version_1_still_answers_without_a_request(stored, tmp_path, monkeypatch):
    monkeypatch.setenv("DIFFICULTY_HOME", str(tmp_path))
    monkeypatch.setattr(Service, "ask", lambda *_: pytest.fail("a request was made"))
    shutil.copyfile(stored / "replies-1.sqlite", cache_folder("replies") / "replies.sqlite")
    source = ConceptSource("dbpedia", "http://localhost:2222/rest", "http://localhost:8890/sparql")
    backend = source.open()
    links = backend.linker.link(analyse("🧬 Odd things, zorblax."), [range(1, 3), range(4, 5)])
    assert links == [Link("Who's_odd?", 3, 0.75, 0.3333333), None]
    categories = {"Odd_things", "Odd/Labelled", "Deep_(odd)_things?", "Main_topic_classifications"}
    assert backend.knowledge_base.describe(["Who's_odd?", "Émile_Odd"]) == [
        Entity("Why_odd?", 1, 1, None, frozenset()),
        Entity("Émile_Odd", 2, 1, 3, frozenset(categories)),
    ]
    assert backend.knowledge_base.neighbourhood(["Why_odd?"]).directed.nnz == 2


def test_a_later_version_is_refused(tmp_path):
    ReplyCache(path := tmp_path / "replies.sqlite")
    with closing(sqlite3.connect(path)) as database, database:
        database.execute("UPDATE about SET version = 2")
    with pytest.raises(DifficultyError, match="Upgrade difficulty"):
        ReplyCache(path)


def test_a_damaged_file_says_what_to_do(tmp_path):
    (path := tmp_path / "replies.sqlite").write_text("not a database, but long enough to be read")
    with pytest.raises(DifficultyError, match="delete it"):
        ReplyCache(path)


WRITER = """
import itertools, pathlib, sys
from difficulty.concepts.reply_cache import ReplyCache
cache = ReplyCache(pathlib.Path(sys.argv[1]))
for batch in itertools.count():
    cache.put("s", "q", {f"{batch} {n}": "x" * 50_000 for n in range(100)})
    print(flush=True)
"""


def test_a_kill_leaves_whole_batches(tmp_path):
    path = tmp_path / "replies.sqlite"
    with subprocess.Popen([sys.executable, "-c", WRITER, path], stdout=subprocess.PIPE) as writer:
        for _ in range(2):
            writer.stdout.readline()
        while writer.poll() is None and not path.with_name(f"{path.name}-journal").exists():
            pass
        writer.kill()
    asked = (f"{batch} {n}" for batch in range(100) for n in range(100))
    kept = len(ReplyCache(path).get("s", "q", asked))
    assert kept >= 200 and kept % 100 == 0
