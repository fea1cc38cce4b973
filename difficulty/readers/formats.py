"""Which reader a file's name calls for."""

from importlib import import_module
from pathlib import PurePath

from difficulty.core.document import Document
from difficulty.core.errors import DocumentError
from difficulty.readers import limits, tables
from difficulty.readers.assembly import assemble
from difficulty.readers.containers import parsing
from difficulty.readers.plain import decode

# A reader is imported only when its format is met: some take longer than scoring a text does.
_READERS = {
    **dict.fromkeys([".md", ".markdown"], ("markdown", "a Markdown file")),
    **dict.fromkeys([".html", ".htm", ".xhtml"], ("html", "a web page")),
    ".docx": ("word", "a Word file"),
    ".pdf": ("pdf", "a PDF"),
    ".epub": ("epub", "an EPUB"),
}
SUFFIXES = (".txt", ".text", *_READERS)


def bytes_document(data: bytes, name: str, suffix: str | None = None) -> Document:
    """Read a file's content in the format that its name ends in, and otherwise as plain text.

    A file that cannot be read gives a Document with an `error`.

    >>> bytes_document(b"# Cells\\n\\nThey **divide**.", "notes.md").text
    'Cells\\n\\nThey divide.'
    """
    try:
        return _read(data, name, (PurePath(name).suffix if suffix is None else suffix).lower())
    except DocumentError as error:
        return Document(name, error=str(error))


def _read(data: bytes, name: str, suffix: str) -> Document:
    limits.check(len(data), limits.FILE_BYTES, "bytes")
    if suffix in tables.SUFFIXES:
        raise DocumentError(
            "This is a table, not one document. Paste one text, or use `difficulty score`."
        )
    if suffix not in _READERS:
        text = decode(data)
        limits.check(len(text), limits.CHARACTERS, "characters")
        return Document(name, text)
    module, what = _READERS[suffix]
    reader = import_module(f"difficulty.readers.{module}")
    with parsing(what):
        return assemble(name, reader.read(data))
