"""Save passage.md in every format. Needs pandoc, LibreOffice Writer and its English hyphenation."""

import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

import docx
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from docx.shared import Cm

HERE = Path(__file__).parent
PASSWORD = (
    ':writer_pdf_Export:{"EncryptFile":{"type":"boolean","value":"true"},'
    '"DocumentOpenPassword":{"type":"string","value":"leaf"}}'
)
EXTRAS = """Rivers carve valleys over many thousands of years,[^1] and carry the rock away.

[^1]: A footnote about erosion.

| River | Where it ends |
|---|---|
| Amazon | the Atlantic |

    flow = width * depth
"""


def pandoc(target, *options):
    subprocess.run(["pandoc", HERE / "passage.md", "-o", target, *options], check=True)


def office(source, target):
    command = ["soffice", "--headless", "--convert-to", target, "--outdir", HERE, source]
    subprocess.run(command, check=True)


def typeset(target, width, columns):
    """Small hyphenated pages, with a running head and page numbers."""
    file = docx.Document(HERE / "pandoc.docx")
    section = file.sections[0]
    section.page_width, section.page_height = Cm(width), Cm(13)
    section.left_margin = section.right_margin = Cm(1.5)
    section.top_margin = section.bottom_margin = Cm(2)
    section.header_distance = section.footer_distance = Cm(0.8)
    section._sectPr.append(OxmlElement("w:cols", {qn("w:num"): str(columns)}))
    section.header.paragraphs[0].text = "Life Science Reader"
    footer = section.footer.paragraphs[0]
    footer.text = "Page "
    footer._p.append(OxmlElement("w:fldSimple", {qn("w:instr"): "PAGE"}))
    file.settings.element.append(OxmlElement("w:autoHyphenation"))
    for name in ("Normal", "Heading 1", "Heading 2"):
        next(style for style in file.styles if style.name == name).font.name = "Carlito"
    file.save(target)
    return target


if __name__ == "__main__":
    pandoc(HERE / "pandoc.txt", "-t", "plain")
    pandoc(HERE / "pandoc.html", "-s", "-M", "pagetitle=Leaves", "-M", "document-css=false")
    pandoc(HERE / "pandoc.docx")
    with TemporaryDirectory() as name:
        scratch = Path(name)
        pandoc(HERE / "pandoc.epub", "--toc", "-M", "title= ")
        source = typeset(scratch / "office.docx", 11, 1)
        for target in ("pdf", "docx:MS Word 2007 XML"):
            office(source, target)
        office(typeset(scratch / "columns.docx", 17, 2), "pdf")
        pandoc(scratch / "writer.odt")
        for target in ("html", "epub"):
            office(scratch / "writer.odt", target)
        subprocess.run(["pandoc", "-o", scratch / "extras.docx"], input=EXTRAS.encode(), check=True)
        office(scratch / "extras.docx", "pdf")
        (scratch / "locked.txt").write_text("A leaf.")
        office(scratch / "locked.txt", f"pdf{PASSWORD}")
