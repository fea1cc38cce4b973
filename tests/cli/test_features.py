import csv
from pathlib import Path

import pytest

from difficulty.features.catalogue import feature_set


def test_a_batch_goes_on_past_a_failed_document(command):
    Path("a.csv").write_text("key,body\n=cmd,The boys walked home.\nempty,?!\n\x1b[2J,A cat.\n")
    result = command("features", "a.csv", "--text-column", "body", "--id-column", "key")
    rows = list(csv.DictReader(result.out.splitlines()))
    assert list(rows[0]) == ["id", *feature_set("thesis")]
    assert [row["id"] for row in rows] == ["'=cmd", "empty", r"\x1b[2J"]
    assert float(rows[0]["dale_chall"]) == pytest.approx(0.1984)
    assert set(rows[1].values()) == {"empty", ""}
    assert result.status == 1
    assert "empty: The text has no words." in result.err
    assert "WordNet 3.0" in result.err


def test_standard_input_to_a_file(command):
    result = command("features", "-", "-o", "out/f.csv", stdin=b"Plants need light.")
    assert (result.status, result.out) == (0, "")
    assert Path("out/f.csv").read_text().splitlines()[1].startswith("-,")


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["missing.txt"], "no file or folder missing.txt"),
        (["a.txt", "--kb", "wikidata"], "no knowledge base 'wikidata'"),
        (["a.txt", "--kb", "a.txt"], "not a snapshot file"),
        (["a.txt", "--features", "some"], "no feature set 'some'"),
        (["a.txt", "-o", "a.txt"], "also an input"),
        (["a.txt", "-o", "."], "is a folder"),
        (["a.txt", "--jobs", "0"], "1 or more"),
    ],
)
def test_a_wrong_call_is_explained_and_loses_nothing(command, words, message):
    Path("a.txt").write_text("A cat.")
    result = command("features", *words)
    assert (result.status, result.out) == (2, "")
    assert message in result.err
    assert Path("a.txt").read_text() == "A cat."
