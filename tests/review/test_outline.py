import io
import random

import docx
import pytest

from difficulty.readers.formats import bytes_document
from difficulty.review.outline import outline

BODY = "The sun comes up over the hill each day, and a small bird sings in the old tree."


def names(text, name="book.md"):
    data = text if isinstance(text, bytes) else text.encode()
    return [part.name for part in outline([bytes_document(data, name)])]


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [
        ("Chapter 1: Sun\n", "CHAPTER TWO\n", ["Chapter 1: Sun", "CHAPTER TWO"]),
        ("Chapter 1", "Chapter 2", ["Chapter 1", "Chapter 2"]),
        ("# Sun", "# Moon\n\n## Rocks\n", ["Sun", "Moon > Rocks"]),
        ("Sun\n===\n", "Moon\n====", ["Sun", "Moon"]),
        ("1. Sun\n", "2. Moon\n\n2.1 Rocks\n", ["Sun", "Moon > 2.1 Rocks"]),
        ("1 Sun\n\nFacts\n", "2 Moon\n", ["1 Sun > Facts", "2 Moon"]),
        ("The Sun\n", "The Moon\n", ["The Sun", "The Moon"]),
    ],
)
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_plain_text_is_split_at_typed_headings(first, second, expected, line_end):
    text = f"{first}\n{BODY}\n\nChapter 2 says more.\n\n{second}\n{BODY}\n".replace("\n", line_end)
    assert names(text, "book.txt") == expected


@pytest.mark.parametrize("styled", [True, False])
def test_a_word_file_is_split_whether_or_not_it_uses_heading_styles(styled):
    document = docx.Document()
    for title in ("Chapter 1 Sun", "Chapter 2 Moon"):
        document.add_paragraph(style="Heading 1" if styled else None).add_run(title).bold = True
        document.add_paragraph(BODY)
    document.save(saved := io.BytesIO())
    assert names(saved.getvalue(), "book.docx") == ["Chapter 1 Sun", "Chapter 2 Moon"]


def test_repeated_headings_get_their_own_names_and_the_books_title_is_left_out():
    titles = ["# Sky", "## Sun", "### Facts", "### Facts", "## Moon", "### Facts"]
    assert names("".join(f"{title}\n\n{BODY}\n\n" for title in titles)) == [
        *("Sky", "Sun", "Sun > Facts", "Sun > Facts (2)", "Moon", "Moon > Facts")
    ]


def test_apparatus_is_known_by_its_heading_and_a_chapter_on_solutions_is_not():
    titles = ["# 3 Solutions", "## 3.4 Key Terms", "### A", "## Review Questions", "# Index"]
    text = "".join(f"{title}\n\n{BODY}\n\n" for title in [*titles, "# Index fossils"])
    parts = outline([bytes_document(text.encode(), "book.md")])
    assert [part.is_apparatus for part in parts] == [False, True, True, True, True, False]


def test_a_running_head_and_a_numbered_list_start_no_section():
    text = f"Chapter 1\n\n{BODY}\n\nChapter 1\n\n"
    text += f"Look:\n\n1. Sun\n2. Moon\n\n{BODY}\n\nChapter 2\n\n{BODY}"
    assert names(text, "book.txt") == ["Chapter 1", "Chapter 2"]


def test_a_long_text_with_no_headings_is_cut_into_stretches():
    assert names(f"{BODY}\n\n" * 240, "book.txt") == [f"Stretch {n}" for n in (1, 2, 3, 4)]


def test_no_sentence_is_lost_whatever_the_layout():
    chance = random.Random(2)
    lines = [
        BODY,
        BODY,
        "",
        "",
        "# Sun",
        "### Deep",
        "Chapter 3",
        "===",
        "---",
        "- item",
        "2.1 Air",
    ]
    for _ in range(300):
        text = "\n".join(chance.choices(lines, k=chance.randint(1, 12)))
        parts = outline([bytes_document(text.encode(), "book.txt")])
        assert sum(part.document.text.count(BODY) for part in parts) == text.count(BODY), text
        assert len({part.name for part in parts}) == len(parts)
