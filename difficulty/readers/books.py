"""A book: one file, or a folder of files in reading order."""

from pathlib import Path

from difficulty.core.document import Document
from difficulty.core.errors import DifficultyError
from difficulty.readers.formats import SUFFIXES
from difficulty.readers.inputs import Columns, file_document, files_in, read_inputs

_ABOUT_THE_FOLDER = frozenset({"readme", "license", "licence", "changelog", "contributing"})


def read_book(name: str) -> list[Document]:
    """Files are named from the book's folder, so that moving the folder changes no name."""
    path = Path(name).expanduser()
    if name == "-":
        return list(read_inputs([name], Columns()))
    if not path.exists():
        raise DifficultyError(f"There is no file or folder {name}.")
    if not path.is_dir():
        return [file_document(path, path.name)]
    files = [
        file
        for file in files_in(path)
        if file.parent != path or file.stem.lower() not in _ABOUT_THE_FOLDER
    ]
    if not files:
        raise DifficultyError(f"{name} holds no chapter that ends in {', '.join(SUFFIXES)}.")
    return [file_document(file, file.relative_to(path).as_posix()) for file in files]
