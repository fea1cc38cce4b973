"""The text of an uploaded file, read in a process of its own.

A small PDF can unpack to any size, and only a process can be stopped or have its memory capped.
"""

import json
import os
import subprocess
import sys
from contextlib import suppress
from pathlib import PurePath

from difficulty.core.errors import DocumentError
from difficulty.readers.formats import SUFFIXES, bytes_document
from difficulty.readers.limits import check
from difficulty.readers.tables import SUFFIXES as TABLE_SUFFIXES
from difficulty.web import limits


def extract_text(data: bytes, name: str) -> str:
    """`name` gives the format by its ending, and is never used as a path."""
    suffix = PurePath(name).suffix.lower()
    reply = _read_apart(data, suffix if suffix in (*SUFFIXES, *TABLE_SUFFIXES) else ".txt")
    if reply["error"]:
        raise DocumentError(reply["error"])
    if not reply["text"].strip():
        raise DocumentError("The file holds no text.")
    check(len(reply["text"]), limits.CHARACTERS, "characters")
    return reply["text"]


def _read_apart(data: bytes, suffix: str) -> dict[str, str]:
    try:
        finished = subprocess.run(
            [sys.executable, "-P", "-m", __name__, suffix, str(limits.READING_MEMORY)],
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
    return json.loads(finished.stdout)


def _cap_memory(size: int) -> None:
    with suppress(ImportError, ValueError, OSError):  # Windows and macOS have no such cap
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (size, size))


def _read_standard_input(suffix: str, memory: str) -> None:
    _cap_memory(int(memory))
    document = bytes_document(sys.stdin.buffer.read(), "", suffix)
    # One character over the limit is enough for the server to refuse the text.
    print(json.dumps({"text": document.text[: limits.CHARACTERS + 1], "error": document.error}))


if __name__ == "__main__":
    _read_standard_input(*sys.argv[1:])
