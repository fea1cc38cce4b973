"""Text files."""

from pathlib import Path

from bs4 import UnicodeDammit

from difficulty.core.errors import DocumentError

_OTHER_FORMATS = (b"%PDF-", b"PK\x03\x04", b"{\\rtf")


def decode(data: bytes) -> str:
    """UTF-8, UTF-16 with a byte-order mark, or Windows-1252."""
    text = data and UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"]).unicode_markup
    if data.startswith(_OTHER_FORMATS) or (text and "\0" in text):
        raise DocumentError("This is not a text file. Save it as plain text in UTF-8.")
    return text or ""


def read_bytes(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise DocumentError(f"Cannot read the file: {error.strerror}.") from error


def read_text(path: Path) -> str:
    return decode(read_bytes(path))
