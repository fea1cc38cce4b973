"""Opening binary formats, so that a file that is broken, locked or too large says so."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from zipfile import ZipFile

from difficulty.core.errors import DifficultyError, DocumentError
from difficulty.readers import limits

_OFFICE_CONTAINER = b"\xd0\xcf\x11\xe0"
LOCKED = "This file is encrypted. Save a copy without a password or copy protection."


@contextmanager
def parsing(what: str) -> Iterator[None]:
    """Parsers raise every kind of exception on a damaged file, and none may stop a batch."""
    try:
        yield
    except DifficultyError:
        raise
    except Exception as error:
        raise DocumentError(
            f"This is not {what}, or it is damaged. Open it and save it again."
        ) from error


def open_archive(data: bytes) -> ZipFile:
    if data.startswith(_OFFICE_CONTAINER):
        if "EncryptedPackage".encode("utf-16-le") in data:
            raise DocumentError(LOCKED)
        raise DocumentError("This is in an old Office format. Save it as .docx or .xlsx.")
    archive = ZipFile(io.BytesIO(data))
    # zipfile never gives more of a member than the size that is declared here.
    size = sum(member.file_size for member in archive.infolist())
    limits.check(size, limits.UNPACKED_BYTES, "bytes when unpacked")
    if any(member.flag_bits & 1 for member in archive.infolist()):
        raise DocumentError(LOCKED)
    return archive
