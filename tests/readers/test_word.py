import io

import docx
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

from difficulty.readers.formats import bytes_document


def read(file):
    file.save(data := io.BytesIO())
    return bytes_document(data.getvalue(), "a.docx")


def with_body(xml):
    file = docx.Document()
    file.element.body[:0] = list(parse_xml(f"<w:body {nsdecls('w')}>{xml}</w:body>"))
    return file


def run(text, properties=""):
    return f"<w:r><w:rPr>{properties}</w:rPr><w:t xml:space='preserve'>{text}</w:t></w:r>"


def test_tracked_changes_read_as_accepted():
    file = with_body(
        f"<w:p><w:pPr><w:rPr><w:del/></w:rPr></w:pPr>{run('Cells ')}"
        f"<w:del><w:r><w:delText>never </w:delText></w:r></w:del><w:ins>{run('often ')}</w:ins>"
        f"<w:moveFrom>{run('moved ')}</w:moveFrom>{run('hidden ', '<w:vanish/>')}</w:p>"
        f"<w:p><w:sdt><w:sdtContent>{run('divide.')}</w:sdtContent></w:sdt></w:p>"
    )
    assert read(file).text == "Cells often divide."


def test_comments_headers_and_footers_are_not_text_but_tables_are():
    file = docx.Document()
    file.add_comment(file.add_paragraph("Cells divide.").runs, "Check this.")
    file.sections[0].header.paragraphs[0].text = "Name:"
    file.sections[0].footer.paragraphs[0].text = "Page"
    table = file.add_table(1, 2)
    table.cell(0, 0).merge(table.cell(0, 1)).text = "Once"
    document = read(file)
    assert document.text == "Cells divide.\n\nOnce"
    assert [block.kind for block in document.blocks] == ["paragraph", "cell"]


def test_lists_come_from_styles_and_from_typing():
    file = docx.Document()
    file.add_paragraph("Why?\nA.\tHeat\n(b) Light", "List Number")
    file.add_paragraph("How?", "List Number").add_run(" Explain", "Strong")
    document = read(file)
    assert document.text == "Why?\n\nHeat\n\nLight\n\nHow? Explain"
    assert [block.marker for block in document.blocks] == ["1.", "A.", "(b)", "2."]
    assert [document.text[start:end] for start, end in document.bold] == ["Explain"]
