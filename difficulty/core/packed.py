"""Lists of strings and lists of lists, packed into flat arrays that can be mapped from disk."""

from bisect import bisect_left
from collections.abc import Mapping, Sequence
from itertools import pairwise

import numpy as np

# Indexing this many strings takes as long as one search. A larger table would fill the memory.
_STRINGS_A_SEARCH, _INDEXED_AT_MOST = 40, 1_000_000


def narrowest(values: np.ndarray) -> np.ndarray:
    """The same non-negative integers in the smallest type that holds them."""
    return values.astype(np.min_scalar_type(int(values.max(initial=0))), copy=False)


def _offsets(lengths: np.ndarray) -> np.ndarray:
    return narrowest(np.concatenate([[0], np.cumsum(lengths, dtype=np.int64)]))


class Strings:
    """Sorted strings. A string's number is its rank, so a look-up needs no index in memory.

    A small table gets one all the same, once its searches have cost as much as making it.
    """

    def __init__(self, arrays: Mapping[str, np.ndarray], name: str) -> None:
        self._bytes = arrays[f"{name}.bytes"].data
        self._offsets = arrays[f"{name}.offsets"].data
        self._searches = 0
        self._index: dict[str, int] = {}

    @staticmethod
    def pack(name: str, ordered: Sequence[str]) -> dict[str, np.ndarray]:
        packed, lengths = bytearray(), np.empty(len(ordered), np.int64)
        for number, string in enumerate(ordered):
            packed += (encoded := string.encode())
            lengths[number] = len(encoded)
        return {
            f"{name}.bytes": np.frombuffer(packed, np.uint8),
            f"{name}.offsets": _offsets(lengths),
        }

    def __len__(self) -> int:
        return len(self._offsets) - 1

    def __getitem__(self, number: int) -> str:
        return self._bytes[self._offsets[number] : self._offsets[number + 1]].tobytes().decode()

    def find(self, string: str) -> int | None:
        if self._index:
            return self._index.get(string)
        self._searches += 1
        if len(self) <= min(self._searches * _STRINGS_A_SEARCH, _INDEXED_AT_MOST):
            packed, edges = bytes(self._bytes), pairwise(self._offsets.tolist())
            self._index = {packed[a:b].decode(): number for number, (a, b) in enumerate(edges)}
        number = bisect_left(self, string)
        return number if number < len(self) and self[number] == string else None


class Rows:
    """A list of lists of numbers, each number with an optional count."""

    def __init__(self, arrays: Mapping[str, np.ndarray], name: str) -> None:
        self._offsets = arrays[f"{name}.offsets"]
        self.values = arrays[f"{name}.values"]
        self.counts = arrays.get(f"{name}.counts", np.empty(0, np.uint8))

    @staticmethod
    def pack(
        name: str, lengths: np.ndarray, values: np.ndarray, counts: np.ndarray | None = None
    ) -> dict[str, np.ndarray]:
        arrays = {f"{name}.offsets": _offsets(lengths), f"{name}.values": narrowest(values)}
        return arrays if counts is None else {**arrays, f"{name}.counts": narrowest(counts)}

    def span(self, row: int) -> slice:
        return slice(self._offsets.item(row), self._offsets.item(row + 1))

    def __getitem__(self, row: int) -> np.ndarray:
        return self.values[self.span(row)]

    def gather(self, rows: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """For every entry of these rows: its row's place in `rows`, and its place in `values`."""
        rows = rows.astype(np.int64)
        starts = self._offsets[rows].astype(np.int64)
        lengths = self._offsets[rows + 1].astype(np.int64) - starts
        owners = np.arange(len(rows)).repeat(lengths)
        return owners, np.arange(len(owners)) + (starts - lengths.cumsum() + lengths).repeat(
            lengths
        )
