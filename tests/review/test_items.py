import io
import random

import docx
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

from difficulty.core.errors import DocumentError
from difficulty.corpora import questions
from difficulty.readers.formats import bytes_document
from difficulty.review.items import as_typed, split_test

OWN = [
    ("Which gas do plants take in?", ("oxygen", "carbon dioxide", "helium", "neon")),
    ("A seed holds carbon (C). It grows best in", ("damp soil.", "dry sand.", "ice.", "oil.")),
    ("How many legs has an ant?", ("2", "4", "6", "8")),
    ("Which can a test answer?", ("Is moss nice?", "Is ice fun?", "Does salt melt ice?", "Why?")),
    ("What is 2.5 m in centimetres?", ("0.25 cm", "2.5 cm", "250 cm")),
    ("Which vitamin do limes give?", ("Vitamin A", "Vitamin B", "Vitamin C", "A and B")),
]
HEAD = ["Year 7 Science Quiz", "Name: __________ Date: ______", "Circle the best answer."]
NUMBERS = ["{}.", "{})", "({})", "Q{}", "Q{}.", "Question {}:", "Question {}\n", "____ {}."]
LABELS = {
    "A.": ["A.", "B.", "C.", "D."],
    "a)": ["a)", "b)", "c)", "d)"],
    "(A)": ["(A)", "(B)", "(C)", "(D)"],
    "1.": ["1.", "2.", "3.", "4."],
    "1)": ["1)", "2)", "3)", "4)"],
    "(1)": ["(1)", "(2)", "(3)", "(4)"],
    "i.": ["i.", "ii.", "iii.", "iv."],
}


def labelled(options, style):
    return [f"{label} {option}" for label, option in zip(LABELS[style], options, strict=False)]


def split(text):
    return [(item.stem, item.options) for item in split_test(text).items]


def split_file(data, name):
    return split(as_typed(bytes_document(data, name)))


def typed(items, number="{}.", style="A.", gap="\n", between="\n"):
    lines = [
        f"{number.format(place)} {stem}".strip() + gap + gap.join(labelled(options, style))
        for place, (stem, options) in enumerate(items, 1)
    ]
    return between.join([*HEAD, *lines])


@pytest.mark.parametrize("number", [*NUMBERS, ""])
@pytest.mark.parametrize("style", LABELS)
def test_any_numbering_goes_with_any_labels_and_layout(number, style):
    for gap, between in [("\n", "\n"), ("\n    ", "\n\n"), ("\n\n", "\n\n"), ("  ", "\n")]:
        assert split(typed(OWN, number, style, gap, between)) == OWN, (gap, between)


def test_numbered_options_under_numbered_items_in_any_order_and_count():
    generator = random.Random(0)
    for _ in range(200):
        items = [
            (stem, options[: generator.choice([0, 2, 3, 4] if "?" in stem else [2, 3, 4])])
            for stem, options in generator.choices(OWN[:3] + OWN[4:], k=generator.randint(1, 8))
        ]
        assert split(typed(items, style="1.")) == items


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ("• ice\n• sand", ("ice", "sand")),
        ("  - ice\n  - sand", ("ice", "sand")),
        ("☐ ice\n☐ sand", ("ice", "sand")),
        ("- A. ice\n- B. sand", ("ice", "sand")),
        ("ice\nsand\nwood", ("ice", "sand", "wood")),
        ("A ice\nB sand\nC A log", ("ice", "sand", "A log")),
        ("**A.** ice\n**B.** sand", ("ice", "sand")),
        ("True\nFalse", ("True", "False")),
        ("A.ice\n*B.sand", ("ice", "sand")),
        ("a. ice\nb) sand\nc. wood", ("ice", "sand", "wood")),
        ("F. ice\nG. sand\nH. wood\nJ. tin", ("ice", "sand", "wood", "tin")),
        ("A. iceB. sand C. wood", ("ice", "sand", "wood")),
        ("A. ice\tC. wood\nB. sand\tD. tin", ("ice", "sand", "wood", "tin")),
        ("A. ice from\n   Norway\nB. sand from\nthe sea", ("ice from Norway", "sand from the sea")),
        ("A. ice\nB. sand\nAnswer: A", ("ice", "sand")),
        ("(2 marks)\n______________\n______________", ()),
        ("Explain your answer. [3]", ()),
    ],
)
def test_ways_to_write_options(options, expected):
    items = split_test(f"1. What melts?\n{options}\n2. What floats?\n{options}").items
    assert [item.options for item in items] == [expected, expected]
    assert items[1].stem.removesuffix(" Explain your answer.") == "What floats?"


def test_a_list_in_a_stem_stays_in_the_stem():
    text = """1. Read these.

    Both are about ice.
    I. It floats.
    II. It is warm.

    Which is true?
    A. I only
    B. I and II
2. A pupil heats some wax.
(a) Describe what she sees.
(b) Why does it happen?
3. Points (A), (B) and (C) lie on a slope. Which is highest?"""
    first, second, third = split(text)
    assert first[0].split("\n\n")[2:] == ["I. It floats.", "II. It is warm.", "Which is true?"]
    assert first[1] == ("I only", "I and II")
    assert second[0].endswith("(b) Why does it happen?") and second[1] == third[1] == ()


def test_instructions_sections_and_the_key_are_left_out():
    text = """Instructions
1. Write in pen.
2. Do not talk.

Part A
1. What melts?
a) ice
b) sand
Use the map for questions 2 and 3.
2. Name a river.
4. Where is the
   sea?

Part B: True or false
1. Ice is cold.
2. Sand is wet.

Answer key
1. a
2. The Nile"""
    paper = split_test(text)
    assert [item.number for item in paper.items] == ["1", "2", "4", "1", "2"]
    stems = ["What melts?", "Name a river.", "Where is the sea?", "Ice is cold.", "Sand is wet."]
    assert [item.stem for item in paper.items] == stems
    assert paper.left_out[1] == "1. Write in pen." and paper.left_out[-1] == "2. The Nile"
    assert len(paper.left_out) == 9
    assert "no question 3" in paper.warnings[-1]


@pytest.mark.parametrize(
    "text",
    [
        "Quiz\nWhat melts?\nWhy does it float?",
        "1.\u00a0What\u00a0melts?\n2. Why does it float?",
        "1 What melts?\n2 Why does it float?",
        "QUESTION 1\n1.1 What melts?\n1.2 Why does it float?",
        "• What melts?\n• Why does it float?",
        "1. What melts?\r\n2) Why does it float?\r\n\r\nAnswers: 1. A 2. B",
    ],
)
def test_open_questions(text):
    assert split(text) == [("What melts?", ()), ("Why does it float?", ())]


@pytest.mark.parametrize(
    "head", ["Quiz", "True or false?", "Quiz\nName: ____\nAre these statements true or false?"]
)
@pytest.mark.parametrize(
    "stems",
    [
        ["Ice is cold.", "Sand is wet.", "Wood floats."],
        ["7 x 8 =", "Simplify 6/8.", "Evaluate 2**3 + 4 ** 2.", "Give the value of a[2]"],
    ],
)
def test_statements_and_sums_are_items_though_they_ask_nothing(head, stems):
    paper = split_test("\n".join([head, *(f"{n}. {stem}" for n, stem in enumerate(stems, 1))]))
    assert [(item.stem, item.options) for item in paper.items] == [(stem, ()) for stem in stems]
    assert not paper.warnings


def test_a_first_part_of_statements_is_not_taken_for_instructions():
    text = "Part A: True or false\n1. Ice is cold.\n2. Sand is wet.\nPart B\n1. What melts?"
    assert [stem for stem, _ in split(text)] == ["Ice is cold.", "Sand is wet.", "What melts?"]


def test_a_stem_may_wrap_before_a_word_that_could_open_a_section():
    assert split("1. Give the\ndirections to the park.")[0][0] == "Give the directions to the park."


def test_statements_after_an_open_question_are_not_its_options():
    paper = split_test("1. Why does ice float?\n2. Sand is wet.\n3. Wood floats.")
    assert len(paper.items) == 3 and not paper.warnings


def test_items_that_cannot_stand_alone_get_a_warning():
    (warning,) = split_test("1. What melts?\n2. ice\n3. What floats?\n4. wood").warnings
    assert "Many items have no question" in warning


def test_options_that_markdown_numbers_on_go_back_under_their_questions():
    items = [OWN[0], ("Which is true?", ("Ice floats.", "Sand melts.")), ("Explain why.", ())]
    paper = split_test(as_typed(bytes_document(typed(items, style="1.").encode(), "quiz.md")))
    assert [(item.stem, item.options) for item in paper.items] == items
    assert [item.number for item in paper.items] == ["1", "2", "3"]
    assert "numbered afresh" in paper.warnings[0]


def test_a_formula_that_was_not_read_gets_a_warning():
    text = b"1. What is $x^2$?\n2. What is 2 + .5?\n3. Solve $2x = 4$.\n4. Plants need . . ."
    (warning,) = split_test(as_typed(bytes_document(text, "quiz.md"))).warnings
    assert "missing from questions 1, 3." in warning


def test_a_very_wide_gap_is_cut_short():
    ((stem, _),) = split(f"1. Ice is{' ' * 5000}what?")
    assert stem == f"Ice is{' ' * 80}what?"


def test_prose_is_not_a_test():
    with pytest.raises(DocumentError, match="No questions"):
        split_test("Ice is cold. It floats.\n\nSand is not.")


@pytest.mark.parametrize(
    ("number", "style", "gap"),
    [("{}.", "A.", "\n"), ("{}.", "1.", "\n   "), ("## Question {}\n\n", "a)", "\n\n")],
)
def test_markdown(number, style, gap):
    assert split_file(typed(OWN, number, style, gap, "\n\n").encode(), "quiz.md") == OWN


def test_a_pdf():
    lines = typed(OWN[:3], gap="\n  ").replace("(", r"\(").replace(")", r"\)").splitlines()
    stream = "BT /F 11 Tf 14 TL 72 720 Td " + "".join(f"({line}) Tj T* " for line in lines) + "ET"
    objects = [
        "<</Type/Catalog/Pages 2 0 R>>",
        "<</Type/Pages/Kids[3 0 R]/Count 1>>",
        "<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Contents 4 0 R"
        "/Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>>>",
        f"<</Length {len(stream)}>>\nstream\n{stream}\nendstream",
    ]
    body = "".join(f"{number} 0 obj\n{each}\nendobj\n" for number, each in enumerate(objects, 1))
    data = f"%PDF-1.4\n{body}trailer\n<</Root 1 0 R>>\n%%EOF\n".encode()
    assert split_file(data, "quiz.pdf") == OWN[:3]


def test_any_text_is_split_or_refused():
    generator = random.Random(1)
    pieces = ["1.", "2.", "A.", "B)", "(C)", "•", "\n", "\n", "\n\n", "?", "ice", "Key", "Part A"]
    for _ in range(1000):
        text = " ".join(generator.choices(pieces, k=generator.randint(0, 14)))
        try:
            items = split_test(text).items
        except DocumentError:
            continue
        assert all(word in text for item in items for word in item.stem.split())


# Word files


def new_list(document, *formats):
    """One of Word's own lists, with a format such as ("decimal", "%1.") for each level."""
    numbering = document.part.numbering_part.element
    scheme = 100 + len(numbering)
    formats = [(kind, "•" if kind == "bullet" else pattern) for kind, pattern in formats]
    levels = "".join(
        f'<w:lvl w:ilvl="{level}"><w:start w:val="1"/><w:numFmt w:val="{kind}"/>'
        f'<w:lvlText w:val="{pattern}"/></w:lvl>'
        for level, (kind, pattern) in enumerate(formats)
    )
    xml = f'<w:abstractNum {nsdecls("w")} w:abstractNumId="{scheme}">{levels}</w:abstractNum>'
    numbering.insert(0, parse_xml(xml))
    return numbering.add_num(scheme).numId


def add_listed(document, text, name, level=0):
    place = document.add_paragraph(text)._p.get_or_add_pPr().get_or_add_numPr()
    place.get_or_add_ilvl().val, place.get_or_add_numId().val = level, name


def typed_in(style, gap=None):
    def write(document, items):
        for place, (stem, options) in enumerate(items, 1):
            document.add_paragraph(f"{place}. {stem}")
            lines = labelled(options, style)
            for line in [gap.join(lines)] if gap else lines:
                document.add_paragraph(line)
            document.add_paragraph()

    return write


def nested(kind):
    def write(document, items):
        name = new_list(document, ("decimal", "%1."), (kind, "%2."))
        for stem, options in items:
            add_listed(document, stem, name)
            for option in options:
                add_listed(document, option, name, 1)

    return write


def flat(kind):
    def write(document, items):
        stems = new_list(document, ("decimal", "%1."))
        for stem, options in items:
            add_listed(document, stem, stems)
            name = new_list(document, (kind, "%1."))
            for option in options:
                add_listed(document, option, name)

    return write


def in_tables(document, items):
    for place, (stem, options) in enumerate(items, 1):
        document.add_heading(f"Question {place}", 2)
        document.add_paragraph(stem)
        table = document.add_table(2, 2)
        for at, line in enumerate(labelled(options, "A.")):
            table.cell(at % 2, at // 2).text = line


def in_one_table(document, items):
    table = document.add_table(0, 2)
    for place, (stem, options) in enumerate(items, 1):
        for row in [(str(place), stem), *zip("ABCD", options, strict=False)]:
            for cell, text in zip(table.add_row().cells, row, strict=True):
                cell.text = text


WRITERS = {
    **{f"typed {style}": typed_in(style) for style in LABELS},
    "on one line": typed_in("A.", "\t"),
    "numbered on one line": typed_in("(1)", "   "),
    "line breaks": typed_in("a)", "\n"),
    **{f"nested {kind}": nested(kind) for kind in ("lowerLetter", "decimal", "bullet")},
    **{f"flat {kind}": flat(kind) for kind in ("upperLetter", "decimal", "bullet")},
    "tables": in_tables,
    "one table": in_one_table,
}


def word_file(write, items):
    document, file = docx.Document(), io.BytesIO()
    document.add_heading(HEAD[0])
    for line in HEAD[1:]:
        document.add_paragraph(line)
    write(document, items)
    document.add_heading("Answer key")
    for place in range(len(items)):
        document.add_paragraph(f"{place + 1}. B")
    document.save(file)
    return file.getvalue()


@pytest.mark.parametrize("layout", WRITERS)
def test_word_files(layout):
    assert split_file(word_file(WRITERS[layout], OWN), "quiz.docx") == OWN


@pytest.fixture(scope="module")
def exam(mirror):
    drawn = random.Random(0).sample(questions.load(), 20)
    return [(question.stem, question.options) for question in drawn]


@pytest.mark.parametrize("layout", WRITERS)
def test_twenty_real_questions_in_word_are_split_without_error(exam, layout):
    assert split_file(word_file(WRITERS[layout], exam), "exam.docx") == exam
