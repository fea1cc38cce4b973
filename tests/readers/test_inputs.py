import openpyxl
import pyarrow
import pytest
from pyarrow import parquet

from difficulty.core.document import Document
from difficulty.core.errors import DifficultyError
from difficulty.readers.inputs import Columns, read_inputs
from difficulty.readers.tables import read_table

TEXT = "Café “cells”, it’s said; they divide."
EXPECTED = [Document("007", TEXT), Document("NA", "Two\nlines.")]
CSV = f'id,text\n007,"{TEXT}"\nNA,"Two\nlines."\n'


def read(path, content, columns=None):
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return list(read_inputs([str(path)], columns or Columns()))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_encodings_give_the_same_text(tmp_path, encoding):
    assert read(tmp_path / "a.txt", TEXT.encode(encoding))[0].text == TEXT
    assert read(tmp_path / "a.csv", CSV.encode(encoding)) == EXPECTED


@pytest.mark.parametrize(
    "content",
    [
        CSV.replace("id,", "id;").replace(',"', ';"'),
        CSV.replace("id,", "id\t").replace(',"', '\t"'),
        "My texts, 2024\n\n" + CSV,
        "sep=,\n" + CSV + ",\n\n",
        CSV.replace("id,text", " ID , Text ,"),
    ],
)
def test_tables_as_people_save_them(tmp_path, content):
    assert read(tmp_path / "a.CSV", content) == EXPECTED


def test_a_workbook_is_searched_for_the_sheet_with_the_texts(tmp_path):
    workbook = openpyxl.Workbook()
    workbook.active.append(["Read me"])
    sheet = workbook.create_sheet()
    for row in [["Title"], [], ["id", "text"], *([d.id, d.text] for d in EXPECTED)]:
        sheet.append(row)
    workbook.save(tmp_path / "a.xlsx")
    assert list(read_inputs([str(tmp_path / "a.xlsx")], Columns())) == EXPECTED


def test_a_bad_row_fails_alone(tmp_path):
    lines = read(tmp_path / "a.jsonl", '{"text": "One."}\n{oops\n\n{"text": "Three."}\n')
    rows = read(tmp_path / "a.csv", "n,text\n,One.\n,Two, unquoted.\n,Three.\n")
    for documents in (lines, rows):
        assert [(d.id, bool(d.error)) for d in documents] == [("1", 0), ("2", 1), ("3", 0)]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.csv", "name;body\na;b\n", "no column 'text'. Columns found: 'name', 'body'"),
        ("a.csv", "text,Text\na,b\n", "2 columns named 'text'"),
        ("a.parquet", "text\n", "not a Parquet file"),
        ("a.csv", "text\n", "no rows"),
        ("a.csv", "", "no column"),
        ("a.xlsx", "text\n", "not an Excel workbook"),
    ],
)
def test_an_unusable_table_names_the_cause(tmp_path, name, content, message):
    with pytest.raises(DifficultyError, match=message):
        read(tmp_path / name, content)


def test_a_folder_is_read_in_order_past_a_bad_file(tmp_path):
    for name, content in {
        "b.txt": b"\0\1\2\0\0",
        "a.md": b"One.",
        ".c.txt": b"",
        "d.png": b"",
    }.items():
        (tmp_path / name).write_bytes(content)
    first, second = read_inputs([str(tmp_path)], Columns())
    assert first.text == "One."
    assert "not a text file" in second.error


def test_a_folder_holds_every_format_in_natural_order(tmp_path):
    names = ["Part 2/z.txt", "part 10/Ch2.html", "part 10/ch10.md", "part 10/ch11.csv"]
    for name in names:
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text("text\nOne.")
    found = [d.id.removesuffix(":1") for d in read_inputs([str(tmp_path)], Columns())]
    assert found == [(tmp_path / name).as_posix() for name in names]


def test_parquet_is_a_table(tmp_path):
    table = pyarrow.table({"ID": [7, 8], "Text": [TEXT, None], "grade": [2.5, float("nan")]})
    parquet.write_table(table, tmp_path / "a.parquet")
    assert list(read_inputs([str(tmp_path / "a.parquet")], Columns())) == [
        Document("7", TEXT, cells=(("grade", "2.5"),)),
        Document("8", "", cells=(("grade", ""),)),
    ]


def test_every_row_has_its_other_cells(tmp_path):
    rows = read(tmp_path / "a.csv", "Year,id,text,by\n1999,a,One.,Ann\n2001,b,Two.\n")
    assert [row.cells for row in rows] == [
        (("Year", "1999"), ("by", "Ann")),
        (("Year", "2001"), ("by", "")),
    ]
    lines = read(tmp_path / "a.jsonl", '{"text": "One."}\n{"Text": "Two.", "by": "Ann"}')
    assert [(d.text, d.cells) for d in lines] == [
        ("One.", (("by", ""),)),
        ("Two.", (("by", "Ann"),)),
    ]


def test_damage_part_of_the_way_down_keeps_the_rows_above(tmp_path):
    first, rest = read(tmp_path / "a.csv", 'text\nOne.\n"Open.\nNext.\n')
    assert first == Document("1", "One.")
    assert "Row 3 opens a quotation mark" in rest.error
    with pytest.raises(DifficultyError, match="Row 3 opens a quotation mark"):
        read_table(tmp_path / "a.csv", "text")


def test_commas_in_a_table_of_one_column_are_text(tmp_path):
    documents = read(tmp_path / "a.csv", 'Text\nLight, water; air.\n"One, two."\n')
    assert [document.text for document in documents] == ["Light, water; air.", "One, two."]


def test_a_stray_quotation_mark_swallows_no_row(tmp_path):
    content = 'id\ttext\na\t"Stop, said he.\nb\tNo.\nc\tThen "go" on.\n'
    assert [d.text for d in read(tmp_path / "a.tsv", content)] == [
        '"Stop, said he.',
        "No.",
        'Then "go" on.',
    ]
    assert "never closes" in read(tmp_path / "a.csv", content.replace("\t", ";"))[0].error


def test_a_workbooks_escapes_errors_and_merged_cells(tmp_path):
    workbook = openpyxl.Workbook()
    for row in [["story", "text"], ["Cats", "One._x000D_\nTwo."], [None, "#REF!"]]:
        workbook.active.append(row)
    workbook.active.merge_cells("A2:A3")
    workbook.save(tmp_path / "a.xlsx")
    found = [(d.text, d.cells) for d in read_inputs([str(tmp_path / "a.xlsx")], Columns())]
    assert found == [("One.\r\nTwo.", (("story", "Cats"),)), ("", (("story", "Cats"),))]


def test_a_section_is_not_dropped_for_its_topic(tmp_path):
    page = "<p>Bees live in hives. They make honey there.</p>"
    page += "<div id='social-life'><h2>Society</h2><p>A queen rules.</p></div>"
    assert "A queen rules." in read(tmp_path / "a.html", page)[0].text


def test_semicolons_after_a_cell_of_several_lines(tmp_path):
    documents = read(tmp_path / "a.csv", 'text;label\n"One.\n\nTwo.";easy\n')
    assert [(d.text, d.error) for d in documents] == [("One.\n\nTwo.", None)]
