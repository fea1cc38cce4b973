"""One passage, as pandoc and LibreOffice save it: see files/make.py."""

import io
import pickle
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from matplotlib.figure import Figure

from difficulty.readers import limits
from difficulty.readers.formats import bytes_document
from difficulty.readers.inputs import file_document
from difficulty.text.analysis import analyse

FILES = Path(__file__).parent / "files"
STRUCTURED = (
    "passage.md pandoc.html writer.html pandoc.docx office.docx office.pdf columns.pdf pandoc.epub"
).split()


def read(name):
    return file_document(FILES / name, name)


def sentences(document):
    analysis = analyse(document.text)
    return [analysis.tokens[sentence.start : sentence.stop] for sentence in analysis.sentences]


def repacked(name, changes):
    with zipfile.ZipFile(FILES / name) as source:
        members = {member: source.read(member) for member in source.namelist()}
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as target:
        for member, content in (members | changes).items():
            target.writestr(member, content)
    return data.getvalue()


@pytest.mark.parametrize("name", [*STRUCTURED, "writer.epub"])
def test_every_format_gives_the_words_and_sentences_of_the_plain_text(name):
    assert sentences(read(name)) == sentences(read("pandoc.txt"))


@pytest.mark.parametrize("name", STRUCTURED)
def test_every_format_keeps_the_structure(name):
    document = pickle.loads(pickle.dumps(read(name)))
    text, blocks = document.text, document.blocks
    assert "\n\n".join(text[block.start : block.end] for block in blocks) == text
    assert [(b.level, text[b.start : b.end]) for b in blocks if b.kind == "heading"] == [
        (1, "How Leaves Feed a Plant"),
        (2, "What a leaf needs"),
        (2, "Check yourself"),
    ]
    assert [b.marker for b in blocks if b.kind == "item"] == "• • • 1. A. B. 2. A. B.".split()
    assert sum(block.kind == "paragraph" for block in blocks) == 4
    bold = [text[start:end] for start, end in document.bold]
    assert bold == ["photosynthesis", "chloroplasts", "guard cells"]


@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("passage.md", "line 7"),
        ("pandoc.html", "line 36"),
        ("office.docx", "paragraph 4"),
        ("office.pdf", "page 2"),
        ("pandoc.epub", "EPUB/text/ch001.xhtml, line 24"),
    ],
)
def test_a_block_knows_its_place_in_the_file(name, source):
    assert read(name).blocks[3].source == source


def test_plain_text_stays_as_it_is():
    assert bytes_document(b"# A\r\n\r\n**b**  c", "a.txt").text == "# A\r\n\r\n**b**  c"


@pytest.mark.parametrize("name", ["office.docx", "office.pdf", "pandoc.epub"])
def test_a_broken_file_says_so(name):
    data = (FILES / name).read_bytes()
    for broken in (b"", b"Only text.", data[: len(data) // 2]):
        assert "damaged" in bytes_document(broken, name).error


@pytest.mark.parametrize("name", ["a.txt", "a.md", "a.html", "a"])
def test_a_binary_file_says_so(name):
    assert "not a text file" in bytes_document(bytes(range(1, 256)), name).error


def test_an_encrypted_file_says_so():
    office = b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf-16-le")
    listing = '<encryption><CipherReference URI="{}"/></encryption>'
    book, fonts = (
        repacked("pandoc.epub", {"META-INF/encryption.xml": listing.format(member)})
        for member in ("EPUB/text/ch001.xhtml", "EPUB/font.otf")
    )
    assert "encrypted" in read("locked.pdf").error
    assert "encrypted" in bytes_document(office, "a.docx").error
    assert "encrypted" in bytes_document(book, "a.epub").error
    assert bytes_document(fonts, "a.epub").text == read("pandoc.epub").text


def test_a_scanned_pdf_says_so():
    figure = Figure()
    figure.add_subplot().imshow([[0, 1], [1, 0]]).axes.set_axis_off()
    figure.text(0, 0, "Scanned by the office copier")
    figure.savefig(data := io.BytesIO(), format="pdf")
    assert "scanned" in bytes_document(data.getvalue(), "a.pdf").error


@pytest.mark.parametrize(
    ("limit", "name", "unit"),
    [
        ("FILE_BYTES", "office.pdf", "bytes"),
        ("PAGES", "office.pdf", "pages"),
        ("UNPACKED_BYTES", "office.docx", "bytes when unpacked"),
        ("UNPACKED_BYTES", "pandoc.epub", "bytes when unpacked"),
        *[("CHARACTERS", name, "characters") for name in ("pandoc.txt", "office.docx")],
    ],
)
def test_a_file_over_a_limit_is_refused(monkeypatch, limit, name, unit):
    monkeypatch.setattr(limits, limit, 2)
    assert f"more than 2 {unit}." in read(name).error


@pytest.mark.parametrize(
    ("name", "member"),
    [("pandoc.docx", "word/document.xml"), ("pandoc.epub", "EPUB/text/ch001.xhtml")],
)
def test_external_entities_are_not_resolved(tmp_path, name, member):
    (other := tmp_path / "other.txt").write_text("elsewhere")
    with zipfile.ZipFile(FILES / name) as archive:
        body = archive.read(member).decode().partition("?>")[2].replace("<!DOCTYPE html>", "")
    markup = f'<!DOCTYPE x [<!ENTITY e SYSTEM "{other.as_uri()}">]>{body}'
    text = bytes_document(repacked(name, {member: markup.replace("green", "&e;")}), name).text
    assert "guard cells" in text
    assert "elsewhere" not in text


def test_reading_plain_text_imports_no_other_reader():
    code = (
        "import sys, difficulty.readers.inputs;"
        "sys.exit(bool({'docx', 'pdfminer', 'markdown_it', 'pyarrow'} & set(sys.modules)))"
    )
    subprocess.run([sys.executable, "-c", code], check=True)


def test_bold_may_come_from_a_stylesheet():
    document = read("writer.epub")
    assert "guard cells" in [document.text[start:end] for start, end in document.bold]


def test_a_pdf_keeps_its_cells_apart_and_leaves_out_footnotes_and_code():
    assert read("extras.pdf").text.split("\n\n") == [
        "Rivers carve valleys over many thousands of years, and carry the rock away.",
        *["River", "Where it ends", "Amazon", "the Atlantic"],
    ]
