"""Files from GitHub at a pinned commit, checked against their checksums."""

import logging
import os
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote

import pooch
import requests

from difficulty.core.errors import DifficultyError
from difficulty.core.locations import cache_folder

_ORIGIN = "https://raw.githubusercontent.com"


@dataclass(frozen=True)
class PinnedFile:
    repository: str
    commit: str
    path: str
    sha256: str

    def fetch(self) -> Path:
        """The file on disk. `DIFFICULTY_MIRROR`, a folder or a URL, stands in for GitHub."""
        origin = os.environ.get("DIFFICULTY_MIRROR") or _ORIGIN
        address = f"{self.repository}/{self.commit}/{self.path}"
        if origin.startswith(("http://", "https://")):
            return self._download(f"{origin.rstrip('/')}/{quote(address)}", address)
        return self._verified(Path(origin).expanduser() / address)

    def _verified(self, path: Path) -> Path:
        if not path.is_file():
            raise DifficultyError(f"{path} is missing. Check DIFFICULTY_MIRROR, or unset it.")
        if pooch.file_hash(str(path)) != self.sha256:
            raise DifficultyError(f"{path} does not match its checksum. Copy it again.")
        return path

    def _download(self, url: str, address: str) -> Path:
        pooch.get_logger().setLevel(logging.WARNING)
        target = cache_folder("downloads") / address
        try:
            return Path(pooch.retrieve(url, self.sha256, target.name, target.parent))
        except requests.RequestException as error:
            reason = type(error).__name__ if error.response is None else error.response.status_code
            raise DifficultyError(
                f"Cannot download {url} ({reason}). Check the connection and run again, which "
                "keeps what has arrived, or set DIFFICULTY_MIRROR to a copy of the files."
            ) from error
        except ValueError as error:
            raise DifficultyError(f"{url} does not match its checksum.") from error
