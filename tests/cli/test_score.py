import csv
import json
from pathlib import Path

import pytest

from difficulty.corpora import sample

HARD, _, EASY = (example.document.text for example in sample.load().examples[:3])
FIELDS = "id score low high grade cefr level language knowledge words model warnings error".split()


def test_json_lines_has_a_row_for_every_document_in_order(command):
    for name, text in {"a.txt": HARD, "b.txt": "", "c.txt": EASY}.items():
        Path(name).write_text(text, "utf-8")
    result = command("score", ".", "--format", "jsonl")
    hard, empty, easy = map(json.loads, result.out.splitlines())
    assert result.status == 1
    assert list(hard) == list(empty) == FIELDS
    assert (empty["id"], empty["score"], empty["error"]) == (
        "b.txt",
        None,
        "The text has no words.",
    )
    assert hard["grade"] > easy["grade"]
    assert hard["model"]["knowledge_base"] == "WordNet 3.0"


def test_a_table_keeps_its_other_columns_as_text(command):
    Path("t.csv").write_text('id;text;Grade;note\n7;A cat sat.;3;"=1+1"\n8;;4;x\n')
    command("score", "t.csv", "--keep-columns", "-o", "out.csv")
    rows = list(csv.DictReader(Path("out.csv").read_text().splitlines()))
    assert [(r["id"], r["input_Grade"], r["note"]) for r in rows] == [
        ("7", "3", "'=1+1"),
        ("8", "4", "x"),
    ]
    assert rows[1]["score"] == ""


def test_the_terminal_shows_warnings_and_no_escape_codes(command):
    Path("t.csv").write_text("id,text\n\x1b[2J[bold],Der Hund läuft nach Hause.\n", "utf-8")
    out = command("score", "t.csv").out
    assert r"\x1b[2J[bold]" in out
    assert "not look like English" in out


def test_explain_in_each_format(command):
    Path("a.txt").write_text(f"{HARD} <script>alert(1)</script> [bold] \x1b[2J is here.", "utf-8")
    result = json.loads(command("explain", "a.txt", "--format", "json").out)
    assert list(result)[: len(FIELDS)] == FIELDS
    assert {"feature", "factor", "value", "effect"} < set(result["contributions"][0])
    assert {"start", "end", "score"} < set(result["sentences"][0])
    text = command("explain", "a.txt", "--target-grade", 4).out
    assert f"Grade {result['grade']}" in text
    assert "above the target of grade 4" in text
    assert "\x1b" not in text
    command("explain", "a.txt", "-o", "a.html")
    page = Path("a.html").read_text("utf-8")
    assert result["concepts"][0]["name"] in page
    assert "<script" not in page


@pytest.mark.parametrize(
    "listed",
    [
        "osmosis\r\nDiffusion\r\n",
        "Osmosis, diffusion",
        "- osmosis: water moving\n2. diffusion - spread",
    ],
)
def test_known_terms_as_people_type_them(command, listed):
    Path("known.txt").write_text(listed, "utf-16")
    words = ["explain", "-", "--known", "known.txt", "--format", "json"]
    result = json.loads(command(*words, stdin=b"Osmosis is diffusion through a membrane.").out)
    assert [concept["name"] for concept in result["concepts"]] == ["membrane"]


@pytest.mark.parametrize(
    ("words", "status", "message"),
    [
        (["explain", "t.csv"], 2, "several documents"),
        (["explain", "empty.txt"], 1, "no words"),
        (["explain", "empty.txt", "--known", "none.txt"], 2, "none.txt"),
        (["score", "t.csv", "--model", "t.csv"], 2, "not a model file"),
        (["score", "t.csv", "--model", "none"], 2, "Cannot open none"),
        (["score", ".", "-o", "empty.txt"], 2, "in an input folder"),
        (["score", "t.csv", "-o", "a.json"], 2, ".jsonl"),
        (["score", "t.csv", "--keep-columns"], 2, "--format csv"),
        (["score", "t.csv", "-o", "scores.xlsx"], 2, "Use .csv"),
    ],
)
def test_mistakes_are_explained(command, words, status, message):
    Path("t.csv").write_text("text\nA cat.\nA dog.\n")
    Path("empty.txt").touch()
    result = command(*words)
    assert (result.status, result.out) == (status, "")
    assert message in result.err


def test_a_passage_scores_alike_in_every_format(command):
    folder = Path(__file__).parent.parent / "readers/files"
    files = [p for p in folder.iterdir() if p.stem in ("passage", "pandoc", "office", "writer")]
    scores = [
        json.loads(line)["score"]
        for line in command("score", *files, "--format", "jsonl").out.splitlines()
    ]
    assert {path.suffix for path in files} >= {".txt", ".md", ".html", ".docx", ".pdf", ".epub"}
    assert max(scores) - min(scores) < 0.3
