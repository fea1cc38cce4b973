"""The one file format behind snapshots and models: a JSON header, then plain arrays.

The file is eight magic bytes, the header's length (eight bytes, little-endian), the header, and
the arrays, each on a 64-byte boundary. Arrays are mapped, not read, so opening costs the same at
any size. Nothing in a file is ever executed.
"""

import json
import math
import mmap
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from difficulty.core.atomic import replacing
from difficulty.core.errors import DifficultyError

_MAGIC = b"DIFFICLT"
_PREFIX = len(_MAGIC) + 8
_ALIGNMENT = 64


@dataclass(frozen=True)
class Contents:
    meta: dict[str, Any]
    arrays: dict[str, np.ndarray]


@dataclass(frozen=True)
class Format:
    """A kind of file, and the version of it that this release writes."""

    kind: str
    version: int

    def write(self, path: Path, meta: Mapping[str, Any], arrays: Mapping[str, np.ndarray]) -> None:
        layout, offset = {}, 0
        for name, array in arrays.items():
            layout[name] = {"dtype": array.dtype.str, "shape": array.shape, "offset": offset}
            offset = _aligned(offset + array.nbytes)
        header = {"kind": self.kind, "version": self.version, "meta": meta, "arrays": layout}
        encoded = json.dumps(header, allow_nan=False).encode()
        with replacing(path) as scratch, scratch.open("wb") as file:
            file.write(_MAGIC + len(encoded).to_bytes(8, "little") + encoded)
            for array in arrays.values():
                file.write(bytes(_aligned(file.tell()) - file.tell()))
                file.write(np.ascontiguousarray(array).reshape(-1).view(np.uint8).data)

    def read(self, path: Path) -> Contents:
        try:
            with path.open("rb") as file:
                if file.read(len(_MAGIC)) != _MAGIC:
                    raise DifficultyError(f"{path} is not a {self.kind} file.")
                mapped = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
            end = _PREFIX + int.from_bytes(mapped[len(_MAGIC) : _PREFIX], "little")
            header = json.loads(mapped[_PREFIX:end])
            self.check(path, header["kind"], header["version"])
            arrays = {
                name: _mapped_array(mapped, _aligned(end), entry)
                for name, entry in header["arrays"].items()
            }
            return Contents(header["meta"], arrays)
        except OSError as error:
            raise DifficultyError(f"Cannot open {path}: {error.strerror}.") from error
        except (ValueError, KeyError, TypeError, OverflowError) as error:
            raise DifficultyError(
                f"{path} is damaged or cut short. Copy or build it again."
            ) from error

    def check(self, path: Path, kind: str, version: int) -> None:
        """Refuse a file of another kind, or one from a later release."""
        if kind != self.kind:
            raise DifficultyError(f"{path} is a {kind} file, not a {self.kind} file.")
        if version > self.version:
            raise DifficultyError(
                f"{path} has {kind} format {version}, and this release reads up to "
                f"{self.version}. Upgrade difficulty."
            )


def _aligned(offset: int) -> int:
    return -(-offset // _ALIGNMENT) * _ALIGNMENT


def _mapped_array(mapped: mmap.mmap, base: int, entry: dict[str, Any]) -> np.ndarray:
    count = math.prod(entry["shape"])
    return np.frombuffer(mapped, entry["dtype"], count, base + entry["offset"]).reshape(
        entry["shape"]
    )
