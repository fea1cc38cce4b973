import sys
import zlib

import pytest

from difficulty.core.errors import DocumentError
from difficulty.readers.formats import bytes_document
from difficulty.web import limits
from difficulty.web.uploads import extract_text, read_uploads


def padded_pdf(megabytes):
    """A page with one sentence, after blanks that take hardly any room when packed."""
    packer = zlib.compressobj(1)
    parts = [*[b" " * 1_000_000] * megabytes, b"BT /F 12 Tf 72 400 Td (Ice is cold.) Tj ET"]
    stream = b"".join(map(packer.compress, parts)) + packer.flush()
    objects = [
        b"<</Type/Catalog/Pages 2 0 R>>",
        b"<</Type/Pages/Kids[3 0 R]/Count 1>>",
        b"<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Contents 4 0 R"
        b"/Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>>>",
        b"<</Filter/FlateDecode/Length %d>>\nstream\n%b\nendstream" % (len(stream), stream),
    ]
    body = b"".join(b"%d 0 obj\n%b\nendobj\n" % each for each in enumerate(objects, 1))
    return b"%PDF-1.4\n" + body + b"trailer\n<</Root 1 0 R>>\n%%EOF\n"


def test_reading_stops_at_the_time_limit(monkeypatch):
    monkeypatch.setattr(limits, "READING_SECONDS", 0)
    with pytest.raises(DocumentError, match="too much time"):
        extract_text(b"Ice is cold.", "a.txt")


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux caps a process's memory")
def test_reading_stops_at_the_memory_limit(monkeypatch):
    monkeypatch.setattr(limits, "READING_MEMORY", 400_000_000)
    assert extract_text(padded_pdf(1), "a.pdf") == "Ice is cold."
    with pytest.raises(DocumentError):
        extract_text(padded_pdf(300), "a.pdf")


def test_several_files_keep_their_structure_and_share_one_limit():
    first, second = b"# Ice\n\nIt is **cold**.", b"Snow."
    files = [("a.md", len(first)), ("b.txt", len(second))]
    assert read_uploads(first + second, files, 21) == [
        bytes_document(first, "a.md"),
        bytes_document(second, "b.txt"),
    ]
    with pytest.raises(DocumentError, match="20 characters"):
        read_uploads(first + second, files, 20)
