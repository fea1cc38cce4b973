import json
from pathlib import Path

import pytest

FOLDER = Path(__file__).parents[2] / "datasets" / "classroom"
QUIZ, LESSON = FOLDER / "quiz.txt", FOLDER / "lesson.md"
ADDITIVE = Path(__file__).parents[1] / "stored" / "model-1-additive.model"


def test_a_test_is_checked_against_its_lesson(command):
    done = command("explain", QUIZ, "--questions", "--taught", LESSON)
    assert done.status == 0 and done.out.startswith("5 questions, 3 to look at")
    assert "antibodies (question 4)" in done.out and "Try “use”" in done.out


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("terms.txt", "- Xylem: a tube\n- stomata"),
        ("terms.csv", "Term;Meaning\nxylem;a tube\nstomata;holes"),
        ("lessons/1.html", "<p>Water rises in the xylem and leaves by the stomata."),
    ],
)
def test_what_was_taught_comes_in_any_format(command, name, content):
    Path("lessons").mkdir()
    Path(name).write_text(content)
    arguments = ("-", "--questions", "--taught", name.split("/")[0], "--format", "json")
    done = command(
        "explain", *arguments, stdin=b"1. What carries food? a) xylem b) phloem c) stomata"
    )
    assert json.loads(done.out)["untaught"] == ["phloem"]


@pytest.mark.parametrize("job", [["--questions"], ["--target-cefr", "A1"]])
def test_a_text_stays_text_in_a_page_and_a_terminal(command, job):
    Path("<i>.txt").write_text("1. Does <script>osmosis</script> \x1b[2J stop?\nA. <b>yes\nB. no")
    assert command("explain", "<i>.txt", *job, "-o", "out.html").status == 0
    page = Path("out.html").read_text("utf-8")
    assert "&lt;script&gt;" in page and "<script" not in page and "<i>" not in page
    assert "\x1b" not in page + command("explain", "<i>.txt", *job).out


def test_a_test_is_checked_with_a_model_that_has_no_grades(command):
    done = command("explain", QUIZ, "--questions", "--model", ADDITIVE)
    assert done.status == 0 and "stem: level" in done.out and "Try “use”" in done.out
    assert "None" not in done.out and "stem: grade" not in done.out


def test_a_word_sheet(command):
    done = command("explain", LESSON, "--target-cefr", "b1")
    assert "culture (special meaning here): To identify" in done.out
    data = json.loads(command("explain", LESSON, "--target-cefr", "B1", "--format", "json").out)
    assert data["academic_words"][0]["word"] == "fundamental"


def test_bold_terms_and_a_glossary_count_as_explained(command):
    Path("a.md").write_text(
        "Roots use **osmosis**. Sap rises in the xylem, and falls in the phloem."
    )
    Path("terms.txt").write_text("xylem: a tube")
    done = command("explain", "a.md", "--glossary", "terms.txt", "--format", "json")
    explained = {each["name"]: each["explained"] for each in json.loads(done.out)["concepts"]}
    assert [explained[name] for name in ("osmosis", "xylem", "phloem")] == [True, True, False]


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        ([QUIZ, "--taught", LESSON], 2, "goes with --questions"),
        ([QUIZ, "--questions", "--target-cefr", "B1"], 2, "does not go with --questions"),
        ([LESSON, "--target-cefr", "B7"], 2, "no CEFR level"),
        ([QUIZ, "--questions", "--taught", "gone.docx"], 2, "gone.docx"),
        ([QUIZ, "--questions", "--taught", "mine.txt", "-o", "mine.txt"], 2, "also an input"),
        ([LESSON, "--target-cefr", "B1", "-o", "sheet.pdf"], 2, "Use .html"),
        ([LESSON, "--questions"], 1, "No questions were found"),
    ],
)
def test_wrong_calls(command, arguments, status, message):
    Path("mine.txt").write_text("agar")
    done = command("explain", *arguments)
    assert (done.status, done.out) == (status, "") and message in done.err
