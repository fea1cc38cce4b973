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
    elif apart := _levels_apart(examples):
        note += (
            f" The level {levels[-1 - apart[0]]} shares no group with the others. If its texts are "
            "versions of theirs, name them alike, or scores come out too high."
        )
    name = path.resolve().name if path.is_dir() else path.stem
    return Corpus(name, tuple(reversed(levels)), examples, note)


def _levels_apart(examples: list[Example]) -> list[int]:
    """The labels that share no group with another, when some others do."""
    pairs = {(example.group, example.label) for example in examples}
    sizes = Counter(group for group, _ in pairs)
    sharing = {label for group, label in pairs if sizes[group] > 1}
    return sorted({label for _, label in pairs} - sharing) if sharing else []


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
    blank = [
        r.line
        for r, g, d in zip(table.records, groups, documents, strict=True)
        if d.text.strip() and not g.strip()
    ]
    if blank and any(map(str.strip, groups)):
        raise DifficultyError(
            f"{table.path}, row {blank[0]}: the group is empty. Fill in every row's group; "
            "a text that stands alone needs one of its own."
        )
    items = []
    for document, group, label in zip(
        documents, groups, table.column(labelling.label), strict=True
    ):
        if document.error or not label.strip():
            document, label = Document(document.id, error=document.error or "It has no label."), ""
        items.append(Labelled(document, tables.folded(group) or f"row {document.id}", label))
    return items


def _from_folder(folder: Path) -> list[Labelled]:
    """A folder within a level is a group, such as a book. So are files of one name."""
    levels: dict[str, list[Path]] = {}
    for path in files_in(folder):
        if path.parent != folder:
            levels.setdefault(path.relative_to(folder).parts[0], []).append(path)
    if len(levels) < 2:
        raise DifficultyError(f"{folder} needs a subfolder of documents for each level.")
    items = []
    for level, paths in levels.items():
        below = [path.relative_to(folder / level) for path in paths]
        # A single inner folder, such as `texts`, says nothing about which files belong together.
        by_folder = len({path.parts[0] for path in below if len(path.parts) > 1}) > 1
        names = [p.parts[0] if by_folder and len(p.parts) > 1 else p.stem for p in below]
        items += [
            Labelled(file_document(path, path.relative_to(folder).as_posix()), group, level)
            for path, group in zip(paths, _without_shared_ends(names), strict=True)
        ]
    return items


def _without_shared_ends(names: list[str]) -> list[str]:
    """Each name, less a copy's number and a first or last word that nearly all of them have.

    >>> _without_shared_ends(["Amazon-ele", "Zero Hours-ele (1)"])
    ['amazon', 'zero hours']
    """
    words = [re.findall(r"[^\s_.-]+", re.sub(r" \(\d\)$", "", n.casefold())) or [n] for n in names]
    for end in (-1, 0):
        while True:
            shared = Counter(name[end] for name in words if len(name) > 1).most_common(1)
            if not shared or shared[0][1] < 0.8 * len(words):
                break
            for name in words:
                if len(name) > 1 and name[end] == shared[0][0]:
                    name.pop(end)
    return [" ".join(name) for name in words]
