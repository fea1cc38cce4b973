"""Uploaded files, read in a process of their own.

A small PDF can unpack to any size, and only a process can be stopped or have its memory capped.
"""

import json
import os
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict
from pathlib import PurePath
from typing import Any

from difficulty.core.document import Block, Document
from difficulty.core.errors import DocumentError
from difficulty.readers.formats import SUFFIXES, bytes_document
from difficulty.readers.limits import check
from difficulty.readers.tables import SUFFIXES as TABLE_SUFFIXES
from difficulty.web import limits


def extract_text(data: bytes, name: str) -> str:
    return read_upload(data, name).text


def read_upload(data: bytes, name: str) -> Document:
    """`name` gives the format by its ending, and is never used as a path."""
    (document,) = read_uploads(data, [(name, len(data))], limits.CHARACTERS)
    if document.error:
        raise DocumentError(document.error)
    if not document.text.strip():
        raise DocumentError("The file holds no text.")
    return document


def read_uploads(data: bytes, files: Sequence[tuple[str, int]], characters: int) -> list[Document]:
    """`data` holds the files one after another, and `files` each one's name and size."""
    parts = (f"{_suffix(name)}:{size}" for name, size in files)
    reply = _read_apart(data, [str(limits.READING_MEMORY), str(characters), *parts])
    documents = [_document(name, fields) for (name, _), fields in zip(files, reply, strict=False)]
    check(sum(len(document.text) for document in documents), characters, "characters")
    return documents


def _suffix(name: str) -> str:
    suffix = PurePath(name).suffix.lower()
    return suffix if suffix in (*SUFFIXES, *TABLE_SUFFIXES) else ".txt"


def _document(name: str, fields: dict[str, Any]) -> Document:
    blocks = tuple(Block(**block) for block in fields["blocks"])
    return Document(
        name, fields["text"], fields["error"], blocks, tuple(map(tuple, fields["bold"]))
    )


def _read_apart(data: bytes, arguments: Sequence[str]) -> list[dict[str, Any]]:
    try:
        finished = subprocess.run(
            [sys.executable, "-P", "-m", __name__, *arguments],
            input=data,
            capture_output=True,  # a parser's complaints may quote the text
            timeout=limits.READING_SECONDS,
            check=True,
            # OpenBLAS reserves memory for each core, which would count against the cap.
            env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path), "OPENBLAS_NUM_THREADS": "1"},
        )
    except subprocess.SubprocessError as error:
        lack = "time" if isinstance(error, subprocess.TimeoutExpired) else "memory"
        raise DocumentError(
            f"Reading this file takes too much {lack}. Split it into smaller parts."
        ) from None
    return [json.loads(line) for line in finished.stdout.splitlines()]


def _cap_memory(size: int) -> None:
    with suppress(ImportError, ValueError, OSError):  # Windows and macOS have no such cap
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (size, size))


def _read_standard_input(memory: str, characters: str, *parts: str) -> None:
    _cap_memory(int(memory))
    room = int(characters)
    for suffix, size in (part.split(":") for part in parts):
        document = bytes_document(sys.stdin.buffer.read(int(size)), "", suffix)
        if len(document.text) > room:
            # One character over the limit is enough for the server to refuse the text.
            print(json.dumps(asdict(Document("", document.text[: room + 1]))))
            return
        room -= len(document.text)
        print(json.dumps(asdict(document)))


if __name__ == "__main__":
    _read_standard_input(*sys.argv[1:])
