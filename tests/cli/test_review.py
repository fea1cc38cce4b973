import json
from pathlib import Path

import pytest

USE = "# Roots \\<script>\x1b[2J\n\nRoots take in water by osmosis.\n"
TEACH = "# Water\n\n**Osmosis** is the movement of water through a thin wall.\n"


@pytest.fixture
def book(tmp_path):
    (tmp_path / "book").mkdir()
    (tmp_path / "book/2.md").write_text(USE)
    (tmp_path / "book/10.md").write_text(TEACH)
    return "book"


def test_compare_in_each_format(command):
    Path("a.md").write_text("Water moves by **osmosis** into the cell.")
    after = b"Water moves into the vacuole."
    found = json.loads(command("compare", "a.md", "-", "--format", "json", stdin=after).out)
    assert (found["dropped"], found["unexplained"]) == (["osmosis"], ["vacuole"])
    assert (found["before"]["id"], found["after"]["words"]) == ("a.md", 5)
    printed = command("compare", "a.md", "-", stdin=after)
    assert printed.status == 0 and "Key concepts dropped\n  osmosis" in printed.out
    command("compare", "a.md", "-", "-o", "a.html", stdin=after)
    assert "<dd>osmosis</dd>" in Path("a.html").read_text("utf-8")


def test_compare_with_bad_input(command, book):
    Path("empty.txt").touch()
    failed = command("compare", "book/2.md", "empty.txt")
    assert failed.status == 1 and "empty.txt: The text has no words" in failed.err
    for words in (("-", "-"), (book, "empty.txt"), ("missing.txt", "empty.txt")):
        assert command("compare", *words).status == 2


def test_audit_exits_3_until_its_findings_are_accepted(command, book):
    first = command("audit", book, "--format", "json")
    (finding,) = json.loads(first.out)["findings"]
    assert (first.status, finding["term"], finding["introduced_in"]) == (3, "osmosis", "Water")
    assert command("audit", book, "--baseline", "b.json", "--update-baseline").status == 0
    again = command("audit", book, "--baseline", "b.json")
    assert again.status == 0 and "No new findings; 1 in the baseline" in again.out
    Path("whole.json").write_text(first.out, "utf-16")
    assert command("audit", book, "--baseline", "whole.json").status == 0
    Path("terms.txt").write_text("osmosis: a flow")
    assert command("audit", book, "--glossary", "terms.txt").status == 0


def test_a_wrong_baseline_accepts_nothing_and_is_not_written_over(command, book):
    missing = command("audit", book, "--baseline", "typo.json")
    assert missing.status == 2 and "no baseline file" in missing.err
    assert not Path("typo.json").exists()
    assert command("audit", book, "--update-baseline").status == 2
    assert command("audit", book, "--baseline", "book/2.md", "--update-baseline").status == 2
    assert Path("book/2.md").read_text() == USE


def test_an_unreadable_chapter_fails_the_audit_and_writes_no_baseline(command, book):
    Path("book/5.docx").write_bytes(b"not a Word file")
    result = command("audit", book, "--baseline", "b.json", "--update-baseline")
    assert result.status == 1 and "5.docx" in result.err and "osmosis" in result.out
    assert not Path("b.json").exists()
    assert command("audit", "book/5.docx").status == 1


def test_a_books_words_stay_text_in_the_report(command, book):
    page = command("audit", book, "--format", "html", "--target-grade", 4).out
    assert "<script>" not in page and "&lt;script&gt;" in page and "<circle" in page
    assert "\x1b" not in page + command("audit", book).out


@pytest.mark.parametrize("name", ["pandoc.epub", "office.docx", "office.pdf"])
def test_each_format_of_book_is_split_by_heading(command, name):
    files = Path(__file__).parent.parent / "readers/files"

    def titles(file):
        found = json.loads(command("audit", files / file, "--format", "json").out)
        return [section["title"] for section in found["sections"]]

    assert titles(name) == titles("passage.md")


def test_a_report_or_a_list_of_terms_never_becomes_a_chapter(command, book):
    refused = command("audit", book, "-o", "book/report.html")
    assert refused.status == 2 and "as a chapter" in refused.err
    assert not Path("book/report.html").exists()
    Path("book/known.txt").write_text("stomata\nxylem\n")
    found = json.loads(command("audit", book, "--known", "book/known.txt", "--format", "json").out)
    assert [section["place"]["file"] for section in found["sections"]] == ["2.md", "10.md"]


def test_an_audit_that_fails_into_a_file_says_why(command, book):
    result = command("audit", book, "-o", "report.html")
    assert result.status == 3 and "New findings: 1." in result.err
