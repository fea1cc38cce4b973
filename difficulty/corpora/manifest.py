"""The committed lists of files and checksums from which corpora download."""

import json
from pathlib import Path
from typing import Any

from difficulty.core.downloads import PinnedFile


class Manifest:
    """A repository at a commit. `files` maps each path to its checksum and any facts about it."""

    def __init__(self, name: str) -> None:
        path = Path(__file__).parent / "manifests" / f"{name}.json"
        self._listed = json.loads(path.read_text("utf-8"))
        self.files: dict[str, dict[str, Any]] = self._listed["files"]

    def fetch(self, path: str) -> Path:
        repository, commit = self._listed["repository"], self._listed["commit"]
        return PinnedFile(repository, commit, path, self.files[path]["sha256"]).fetch()
