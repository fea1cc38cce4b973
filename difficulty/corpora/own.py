"""A user's own labelled texts: a table, or a folder with one subfolder a level."""

import re
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path

from difficulty.core.document import Document
from difficulty.core.errors import DifficultyError
from difficulty.corpora.corpus import Corpus, Example
from difficulty.corpora.levels import level_key, ordered_levels
from difficulty.readers import tables
from difficulty.readers.inputs import Columns, file_document, files_in, table_documents


@dataclass(frozen=True)
class Labelling:
    """With no `group` named, a column called `group` is used if there.

    `levels` lists them from easy to hard, with commas between.
    """

    columns: Columns = field(default_factory=Columns)
    label: str = "label"
    group: str | None = None
    levels: str = ""


@dataclass(frozen=True)
class Labelled:
    document: Document
    group: str
    label: str


def load(path: Path, labelling: Labelling) -> Corpus:
    items = read_labelled(path, labelling)
    levels = ordered_levels((item.label for item in items if item.label), labelling.levels)
    labels = {level_key(level): label for label, level in enumerate(reversed(levels))}
    # A row without a label has failed, and is reported before its label could matter.
    examples = [Example(i.document, i.group, labels.get(level_key(i.label), 0)) for i in items]
    note = f"Levels, from easy to hard: {', '.join(levels)}."
    if len({item.group for item in items}) == len(items):
        note += (
            " No two texts share a group; versions of one text must, or scores come out too high."
        )
    name = path.resolve().name if path.is_dir() else path.stem
    return Corpus(name, tuple(reversed(levels)), examples, note)


def read_labelled(path: Path, labelling: Labelling) -> list[Labelled]:
    if path.is_dir():
        return _from_folder(path)
    if path.suffix.lower() not in tables.SUFFIXES:
        raise DifficultyError(
            f"{path} is not a table ({', '.join(tables.SUFFIXES)}) or a folder with one "
            "subfolder a level."
        )
    return _from_table(tables.read_table(path, labelling.columns.text), labelling)


def _from_table(table: tables.Table, labelling: Labelling) -> list[Labelled]:
    documents = table_documents(table, labelling.columns)
    repeated, times = Counter(document.id for document in documents).most_common(1)[0]
    if times > 1:
        raise DifficultyError(
            f"{table.path} has the id {repeated!r} {times} times. Give each row its own id; if "
            "that column names the article, call it `group`."
        )
    has_groups = labelling.group or table.find("group") is not None
    groups = table.column(labelling.group or "group") if has_groups else [""] * len(documents)
    items = []
    for document, group, label in zip(
        documents, groups, table.column(labelling.label), strict=True
    ):
        if document.error or not label.strip():
            document, label = Document(document.id, error=document.error or "It has no label."), ""
        items.append(Labelled(document, tables.folded(group) or f"row {document.id}", label))
    return items


def _from_folder(folder: Path) -> list[Labelled]:
    """Files of one name, less an ending that names the level, are versions of one text."""
    levels: dict[str, list[Path]] = {}
    for path in files_in(folder):
        if path.parent != folder:
            levels.setdefault(path.relative_to(folder).parts[0], []).append(path)
    if len(levels) < 2:
        raise DifficultyError(f"{folder} needs a subfolder of text files for each level.")
    return [
        Labelled(file_document(path, path.relative_to(folder).as_posix()), group, level)
        for level, paths in levels.items()
        for path, group in zip(paths, _without_shared_ends([p.stem for p in paths]), strict=True)
    ]


def _without_shared_ends(names: list[str]) -> list[str]:
    """
    >>> _without_shared_ends(["Amazon-ele", "Zero Hours-ele"])
    ['amazon', 'zero hours']
    """
    words = [[word for word in re.split(r"[\s_.-]+", name.casefold()) if word] for name in names]
    for end in (-1, 0):
        while all(len(name) > 1 and name[end] == words[0][end] for name in words):
            for name in words:
                name.pop(end)
    return [" ".join(name) for name in words]
