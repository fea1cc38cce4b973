"""Does `compare` warn of the rewrites that drop the science, and only of those?

    python benchmarks/compare_rewrites.py development|test [--plain] [--write FOLDER]

`--plain` takes the bold out of the originals. `--write` saves each trio of texts as Markdown.
"""

import argparse
import re
import tomllib
from collections.abc import Iterator
from pathlib import Path

from difficulty.api.compare import compare_documents
from difficulty.api.scorer import Scorer
from difficulty.corpora import cnxml
from difficulty.corpora.bold_terms import running_text
from difficulty.corpora.manifest import Manifest
from difficulty.readers.formats import bytes_document

KINDS = ("defines", "drops")


def trios(part: str, plain: bool = False) -> Iterator[tuple[str, dict[str, str]]]:
    """Each section's title, and its `original`, `defines` and `drops` texts."""
    listed = tomllib.loads((Path(__file__).parent / "rewrites.toml").read_text("utf-8"))
    for entry in (each for each in listed["section"] if each["set"] == part):
        module = cnxml.module(Manifest("biology-2e"), entry["module"])
        section = next(each for each in module.walk() if each.title == entry["title"])
        text = running_text(section.paragraphs)
        for term in () if plain else section.terms:
            text = re.sub(rf"(?<!\*)\b{re.escape(term)}\b", r"**\g<0>**", text, count=1)
        yield entry["title"], {"original": text, **{kind: entry[kind] for kind in KINDS}}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("set", choices=["development", "test"])
    parser.add_argument("--plain", action="store_true")
    parser.add_argument("--write", type=Path)
    arguments, scorer = parser.parse_args(), Scorer.load()
    warned = {kind: [] for kind in KINDS}
    for title, texts in trios(arguments.set, arguments.plain):
        read = {kind: bytes_document(text.encode(), f"{kind}.md") for kind, text in texts.items()}
        for kind in KINDS:
            result = compare_documents(scorer, read["original"], read[kind])
            warned[kind].append(bool(result.warnings))
            print(
                f"{title}, {kind}: {result.before.score:.1f} to {result.after.score:.1f}; "
                f"kept {len(result.kept)}; dropped {result.dropped}; "
                f"trimmed {result.trimmed}; unexplained {result.unexplained}"
            )
        for kind, text in texts.items() if arguments.write else ():
            folder = arguments.write / re.sub(r"\W+", "-", title.lower())
            folder.mkdir(parents=True, exist_ok=True)
            (folder / f"{kind}.md").write_text(text, "utf-8")
    for kind, flags in warned.items():
        print(f"Warned of {sum(flags)} of the {len(flags)} of the kind '{kind}'.")


if __name__ == "__main__":
    main()
