"""Text files."""

import re
from pathlib import Path

from bs4 import UnicodeDammit

from difficulty.core.errors import DocumentError
from difficulty.readers import limits

ENCODINGS = ["utf-8", "windows-1252"]
_OTHER_FORMATS = (b"%PDF-", b"PK\x03\x04", b"{\\rtf")
_CONTROL = re.compile(r"[\x01-\x08\x0e-\x19]")
_SAMPLE = 4096


def decode(data: bytes) -> str:
    """UTF-8, UTF-16 with a byte-order mark, or Windows-1252."""
    text = data and UnicodeDammit(data, user_encodings=ENCODINGS).unicode_markup
    require_text(data, text or "")
    return text or ""


def require_text(data: bytes, text: str) -> None:
    """`text` is what `data` was decoded to."""
    if data.startswith(_OTHER_FORMATS) or _is_binary(text):
        raise DocumentError(
            "This is not a text file: it holds control characters or another format. Save it as "
            "plain text in UTF-8, or give it the ending of its format, such as .pdf."
        )


def _is_binary(text: str) -> bool:
    sample = text[:_SAMPLE]
    return "\0" in text or len(_CONTROL.findall(sample)) > 2 + len(sample) / 50


def read_bytes(path: Path) -> bytes:
    try:
        limits.check(path.stat().st_size, limits.FILE_BYTES, "bytes")
        return path.read_bytes()
    except OSError as error:
        raise DocumentError(f"Cannot read the file: {error.strerror}.") from error
