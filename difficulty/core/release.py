"""What must be equal for two installations to give the same results."""

import hashlib
from functools import cache
from importlib.metadata import version

from difficulty.core.locations import PACKAGE, SHIPPED
from difficulty.core.version import __version__

# These supply words, stems and sentences.
TEXT_LIBRARIES = ("pystemmer", "sentencex", "textblob", "textstat", "wordfreq")


@cache
def release() -> dict[str, str]:
    """Versions by name. Ours has a digest, since two checkouts can share a version number."""
    digest = hashlib.sha256()
    for path in sorted(PACKAGE.rglob("*.py"), key=lambda path: path.parts):
        digest.update(path.read_bytes().replace(b"\r\n", b"\n"))
    for path in sorted(SHIPPED.glob("[a-z]*.*"), key=lambda path: path.name):
        if path.suffix != ".toml":
            with path.open("rb") as file:
                digest.update(hashlib.file_digest(file, "sha256").digest())
    ours = f"{__version__} ({digest.hexdigest()[:8]})"
    return {"difficulty": ours} | {name: version(name) for name in TEXT_LIBRARIES}
