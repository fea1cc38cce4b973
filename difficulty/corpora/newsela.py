"""Newsela (Xu, Callison-Burch and Napoles, 2015), from the user's own licensed copy."""

import re
from collections import defaultdict
from pathlib import Path

from difficulty.core.document import Document
from difficulty.core.errors import DifficultyError
from difficulty.core.progress import track
from difficulty.corpora.corpus import Corpus, Example
from difficulty.readers.inputs import file_document
from difficulty.readers.tables import read_table

DEFAULT_FOLDER = Path("datasets/newsela")
_VERSIONS = ("0", "1", "2", "3", "4")
_METADATA = "articles_metadata.csv"
_NOT_PROSE = re.compile(r"<img\b[^>]*>|^[^\S\n]*(?:https?://|www\.)\S+[^\S\n]*$", re.MULTILINE)


def load(folder: Path = DEFAULT_FOLDER) -> Corpus:
    """The English articles that have versions 0 to 4, as in the thesis."""
    metadata = _find_metadata(folder)
    table = read_table(metadata, "slug")
    files: dict[str, dict[str, str]] = defaultdict(dict)
    columns = (table.column(name) for name in ("slug", "language", "version", "filename"))
    for slug, language, version, filename in zip(*columns, strict=True):
        if language.strip().lower() == "en":
            files[slug.strip()][version.strip().removesuffix(".0")] = filename.strip()
    complete = [slug for slug in sorted(files) if files[slug].keys() >= set(_VERSIONS)]
    if not complete:
        raise DifficultyError(f"{metadata} lists no English article with versions 0 to 4.")
    examples = [
        Example(_article(metadata.parent / "articles" / files[slug][version]), slug, label)
        for slug in track(complete, "Reading Newsela")
        for label, version in enumerate(_VERSIONS)
    ]
    levels = tuple(f"version {version}" for version in _VERSIONS)
    return Corpus("newsela", levels, examples, "Newsela (Xu, Callison-Burch and Napoles, 2015).")


def _find_metadata(folder: Path) -> Path:
    for path in (folder / _METADATA, *sorted(folder.glob(f"*/{_METADATA}")), folder):
        if path.name == _METADATA and path.is_file():
            return path
    raise DifficultyError(
        f"Newsela is not in {folder}: there is no {_METADATA}.\n"
        "Newsela licenses its corpus to researchers on request, at https://newsela.com/data.\n"
        f"Unpack it into {DEFAULT_FOLDER}, or give its folder with --data.\n"
        "Open corpora that run now: onestop (news at three levels), or sample (model-written, "
        "no download)."
    )


def _article(path: Path) -> Document:
    document = file_document(path, path.stem)
    if document.error:
        raise DifficultyError(f"{path}: {document.error} Unpack the corpus again.")
    return Document(document.id, _NOT_PROSE.sub("", document.text))
