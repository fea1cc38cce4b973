"""Word vectors in GloVe's text format: on each line a token, then its numbers."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from pathlib import Path
from statistics import mode

import numpy as np

from difficulty.core.errors import DifficultyError

_EXPECTED = "A GloVe file is plain text, with a word and then its numbers on each line."


def read_glove(path: Path, words: Sequence[str]) -> dict[str, np.ndarray]:
    """The vectors of those lower-case `words` that the file has, in the order given.

    A word that the file has only with capitals takes the first such spelling.
    """
    with path.open("rb") as file:
        lines = _lines(file)
        start = list(islice(lines, 20))
        size = _size([line for _, line in start], path)
        found = _wanted(chain(start, lines), size, set(words), path)
    if not found:
        raise DifficultyError(f"{path} has none of the words of these texts. {_EXPECTED}")
    return {word: found[word] for word in words if word in found}


def _lines(file: Iterable[bytes]) -> Iterator[tuple[int, bytes]]:
    """Less blank lines, and the count and size with which word2vec and fastText files start."""
    for number, raw in enumerate(file, 1):
        line = raw.removeprefix(b"\xef\xbb\xbf").strip()
        is_header = number == 1 and [field.isdigit() for field in line.split()] == [True, True]
        if line and not is_header:
            yield number, line


def _size(lines: Sequence[bytes], path: Path) -> int:
    """The commonest, since a token may itself hold spaces."""
    vectors = (_numbers(line.split()[1:]) for line in lines)
    sizes = [len(vector) for vector in vectors if vector is not None and len(vector) > 1]
    if len(sizes) <= len(lines) / 2:
        raise DifficultyError(f"Cannot read {path}. {_EXPECTED} If it is an archive, unpack it.")
    return mode(sizes)


def _wanted(
    lines: Iterable[tuple[int, bytes]], size: int, words: set[str], path: Path
) -> dict[str, np.ndarray]:
    exact: dict[str, np.ndarray] = {}
    capitalised: dict[str, np.ndarray] = {}
    for number, line in lines:
        token = line.split(None, 1)[0].decode(errors="replace")
        if token.lower() not in words:
            continue
        fields = line.split()[1:]
        if len(fields) > size:
            continue  # a token with spaces, such as ". . ."
        vector = _numbers(fields)
        if vector is None or len(vector) < size:
            raise DifficultyError(f"{path}, line {number}: {token!r} should have {size} numbers.")
        (exact if token in words else capitalised).setdefault(token.lower(), vector)
    return capitalised | exact


def _numbers(fields: Sequence[bytes]) -> np.ndarray | None:
    try:
        vector = np.array([float(field) for field in fields])
    except ValueError:
        return None
    return vector if np.isfinite(vector).all() else None
