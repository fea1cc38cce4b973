"""Where the package keeps and finds its files."""

import os
from importlib.util import find_spec
from pathlib import Path

import platformdirs

from difficulty.core.errors import DifficultyError

PACKAGE = Path(__file__).parent.parent
SHIPPED = PACKAGE / "data"


def cache_folder(name: str) -> Path:
    """A subfolder of `DIFFICULTY_HOME`, made if it is missing."""
    home = os.environ.get("DIFFICULTY_HOME") or platformdirs.user_cache_dir("difficulty")
    folder = Path(home).expanduser() / name
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise DifficultyError(
            f"Cannot make the cache folder {folder}: {error.strerror}. "
            "Set DIFFICULTY_HOME to a folder that you can write to."
        ) from error
    return folder


def dependency_file(package: str, path: str) -> Path:
    """A data file of another package, found without importing it, which can take seconds."""
    spec = find_spec(package)
    if spec is None or spec.origin is None:
        raise DifficultyError(f"The package {package} is missing. Run: pip install {package}")
    return Path(spec.origin).parent / path
