"""A text file of any size, a line at a time, decoded as `plain.decode` would decode it whole."""

import io
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import BinaryIO, TextIO

from difficulty.core.errors import DocumentError
from difficulty.readers import limits
from difficulty.readers.plain import ENCODINGS, read_bytes, require_text

_HEAD = 2**22
_CHUNK = 2**20


@dataclass
class Position:
    """How much of a file has been read, from 0 to 1."""

    share: float = 0.0


class TextFile:
    """Opening one reads it through, since its last byte may be what shows its encoding."""

    def __init__(self, path: Path, position: Position) -> None:
        from bs4.dammit import EncodingDetector

        self._path, self._position = path, position
        self._piped = None if path.is_file() else read_bytes(path)  # a pipe can be read only once
        with self._bytes() as file:
            head = file.read(_HEAD)
            self._size = file.seek(0, io.SEEK_END)
        detector = EncodingDetector(head, user_encodings=ENCODINGS)
        self._start = len(head) - len(detector.markup)  # after any byte-order mark
        for self._encoding in detector.encodings:
            with suppress(UnicodeError, LookupError):
                self._check(head, "strict")
                return
        self._encoding = next(detector.encodings)
        self._check(head, "replace")

    def lines(self) -> Iterator[str]:
        """Each line, with its ending as it is in the file."""
        with self._text("replace") as file:
            read = partial(file.readline, limits.ROW_CHARACTERS + 1)
            for number, line in enumerate(iter(read, ""), 1):
                if len(line) > limits.ROW_CHARACTERS:
                    raise DocumentError(
                        f"Line {number} has more than {limits.ROW_CHARACTERS:,} characters. "
                        "Give each text a row of its own."
                    )
                self._position.share = file.buffer.tell() / self._size
                yield line

    def _check(self, head: bytes, errors: str) -> None:
        with self._text(errors) as file:
            for number, chunk in enumerate(iter(partial(file.read, _CHUNK), "")):
                if not number or "\0" in chunk:
                    require_text(head, chunk)

    @contextmanager
    def _text(self, errors: str) -> Iterator[TextIO]:
        with self._bytes() as file:
            file.seek(self._start)
            with io.TextIOWrapper(file, self._encoding, errors, newline="") as text:
                yield text

    @contextmanager
    def _bytes(self) -> Iterator[BinaryIO]:
        try:
            with self._path.open("rb") if self._piped is None else io.BytesIO(self._piped) as file:
                yield file
        except OSError as error:
            raise DocumentError(f"Cannot read the file: {error.strerror}.") from error
