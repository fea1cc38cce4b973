import docx
import openpyxl
import pytest

from difficulty import DifficultyError
from difficulty.readers.glossaries import glossary_terms, read_glossary

TERMS = ["osmosis", "cell wall"]
FIRST, SECOND = "the flow of water, salts aside", "a stiff coat, found in plants"


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.txt", "osmosis\ncell wall\n"),
        ("a.txt", "Key terms: osmosis, cell wall."),
        ("a.txt", f"Glossary\n\n1. osmosis: {FIRST}\n2. cell wall – {SECOND}\n"),
        ("a.txt", f"osmosis (n.)\t{FIRST}\r\ncell wall\t{SECOND}\r\n"),
        ("a.txt", f"osmosis\n  {FIRST}\n\ncell wall\n  {SECOND}\n"),
        ("a.txt", f"osmosis is {FIRST}.\nA cell wall is {SECOND}.\n"),
        ("a.txt", f"osmosis ({FIRST})\ncell wall ({SECOND})\n"),
        ("a.md", f"# Glossary\n\n- **osmosis** water flow\n- **cell wall:** {SECOND}\n"),
        ("a.md", f"| Term | Meaning |\n|---|---|\n| osmosis | {FIRST} |\n| cell wall | coat |\n"),
        ("a.csv", "Definition;Term\nwater flow;osmosis\nstiff coat;cell wall\n"),
        ("a.csv", f'osmosis,"{FIRST}"\ncell wall,"{SECOND}"\n'),
        ("a.html", f"<dl><dt>osmosis<dd>{FIRST}<dt>cell wall<dd>{SECOND}</dl>"),
    ],
)
def test_a_glossary_gives_its_terms_and_nothing_from_their_definitions(tmp_path, name, text):
    (tmp_path / name).write_text(text, "utf-8-sig")
    assert read_glossary(tmp_path / name) == TERMS


def test_word_and_excel_glossaries(tmp_path):
    document, book = docx.Document(), openpyxl.Workbook()
    book.active.append(["Word", "Meaning"])
    for term in TERMS:
        paragraph = document.add_paragraph()
        paragraph.add_run(term).bold = True
        paragraph.add_run(" short meaning")
        book.active.append([term, "short meaning"])
    document.save(tmp_path / "a.docx")
    book.save(tmp_path / "a.xlsx")
    assert read_glossary(tmp_path / "a.docx") == read_glossary(tmp_path / "a.xlsx") == TERMS


def test_an_abbreviation_gives_both_names():
    assert glossary_terms("DNA (deoxyribonucleic acid): genes") == ["DNA", "deoxyribonucleic acid"]


@pytest.mark.parametrize(
    ("data", "message"), [(None, "no glossary file"), (b"\n", "no terms"), (b"\0\1", "not a text")]
)
def test_a_missing_empty_or_binary_glossary_is_an_error(tmp_path, data, message):
    if data:
        (tmp_path / "a.txt").write_bytes(data)
    with pytest.raises(DifficultyError, match=message):
        read_glossary(tmp_path / "a.txt")
