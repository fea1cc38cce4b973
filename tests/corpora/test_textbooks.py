import re
from itertools import groupby

import pytest

from difficulty.corpora import ck12_concepts, reserve, siyavula, textbooks
from difficulty.corpora.cnxml import MATHS, Section
from difficulty.corpora.duplicates import distinct
from difficulty.corpora.exposition import exposition
from difficulty.corpora.lesson import Lesson
from difficulty.corpora.manifest import Manifest

NEWTS = (
    "Newts live in ponds for part of the year. They hunt small worms at night and hide under "
    "stones by day. In winter they sleep in damp soil."
)
REEDS = "Reeds grow at the edge of still water, where their long roots hold the mud together."


def test_prose_is_kept_without_its_sentences_with_holes():
    assert exposition(f"{NEWTS} Their mass is {MATHS} at most.") == NEWTS
    assert exposition(f"{REEDS} {'It is ' * 5}{MATHS}.") == ""


@pytest.mark.parametrize(
    "sentence",
    [
        "You met them in Grade 7.",
        "Each learner needs a net.",
        "The educator has a jar.",
        "This meets Learning Outcome 2.",
        "Die paddas is nie in die dam nie en hulle slaap.",
        "Draw a newt in a pond.",
        "A newt has ______ legs.",
        "This photo was taken in May.",
        "Source: a book of ponds.",
    ],
)
def test_one_telling_sentence_drops_the_paragraph(sentence):
    assert exposition(f"{NEWTS} {sentence}") == ""


def test_a_copy_stays_once_and_not_at_all_if_its_labels_differ():
    texts = [NEWTS, REEDS, NEWTS.replace("small", "tiny"), f"{REEDS} Birds nest there."]
    assert distinct(texts, [4, 4, 4, 4]) == [0, 1]
    assert distinct(texts, [4, 4, 9, 4]) == [1]


def test_a_pdf_gives_the_body_of_each_lesson():
    full = "Newts live in ponds for part of the year, where they hunt for worms, snails and single-"
    last = "Reeds grow at the edge of still water, where their long roots hold all the mud to-"
    book = (
        "\fContents\n\n1.1 Ponds . . . . . 2\n\n"
        "\f1.1. Ponds\n\nwww.ck12.org\n\n1.1 Ponds\n\n"
        f"• {full}\n\nPond Life\n\n{full}\ncelled prey.\nTall {last}\ngether.\n\n"
        f"FIGURE 1.1\nA newt on a stone.\n\nSummary\n\n{full}\n\n"
        f"\fwww.ck12.org\n\n1.2 References\n\n{full}\n"
    )
    body = (f"{full}celled prey.", f"Tall {last[:-1]}gether.")
    assert ck12_concepts.parse(book) == [Lesson("1", "1.1", body)]


@pytest.mark.parametrize(
    "titles",
    [
        ["Ponds", "Assessment", "Memorandum", "Activity 1"],
        ["EDUCATOR SECTION", "Memorandum", "Leaner Section", "Exercises", "ASSESSMENT"],
    ],
)
def test_the_teachers_notes_are_left_out_wherever_they_stand(titles):
    sections = tuple(Section("", title, (f"In {title}.",), (), ()) for title in titles)
    kept = list(siyavula.for_pupils(Section("m1", "Water", (), (), sections)))
    assert kept in (["In Ponds."], ["In Leaner Section."])


def test_the_rule_reserves_three_of_twenty_equal_chapters_in_any_order():
    sizes = dict.fromkeys("abcdefghijklmnopqrst", 100)
    chosen = reserve.choose_chapters(sizes)
    assert len(chosen) == 3
    assert reserve.choose_chapters(dict(reversed(sizes.items()))) == chosen[::-1]


def test_the_reserve_names_the_test_sentences_and_every_question():
    sentences = Manifest("cefr-sp").files
    assert reserve.reserved("cefr-sp") == {p for p in sentences if sentences[p]["part"] == "test"}
    assert reserve.reserved("questions") == set(Manifest("questions").files)


@pytest.fixture(scope="module")
def paragraphs(mirror):
    return textbooks.paragraphs()


def test_every_book_has_both_sides_of_the_reserve(paragraphs):
    for book in textbooks.BOOKS:
        sides = [each.reserved for each in paragraphs if each.book == book.name]
        assert len(sides) >= 40
        assert 0.05 < sum(sides) / len(sides) < 0.3
    assert all(p.reserved == (p.chapter in reserve.reserved("textbooks")) for p in paragraphs[::50])


@pytest.mark.parametrize("unit", ["book", "chapter", "section"])
def test_a_units_paragraphs_are_consecutive(paragraphs, unit):
    runs = [name for name, _ in groupby(getattr(each, unit) for each in paragraphs)]
    assert len(runs) == len(set(runs))


def test_the_texts_are_distinct_and_clean(paragraphs):
    texts = [each.text for each in paragraphs]
    assert len(set(texts)) == len(texts) > 10_000
    assert min(len(text.split()) for text in texts) >= 25
    noise = rf"[{MATHS}ﬁﬂ•\n]|[Gg]rade \d|\b[Ll]earners?\b|FIGURE|http"
    assert not re.findall(noise, " ".join(texts))


def test_the_permissive_part_reads_no_ck12_book(paragraphs, monkeypatch):
    monkeypatch.delattr(ck12_concepts, "lessons")
    permissive = set(textbooks.paragraphs(permissive=True))
    assert permissive >= {each for each in paragraphs if each.publisher == "Siyavula"}
    assert {each.grades for each in permissive} == {(grade, grade) for grade in range(4, 13)}
