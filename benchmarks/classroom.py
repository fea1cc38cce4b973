"""Word sheets and checks of tests, on the even chapters of OpenStax Biology 2e.

    python benchmarks/classroom.py [--write FOLDER --section TITLE]

The book's authors chose its bold terms, and wrote review questions for each section. The bold is
hidden from the sheet. With --write, one section and its questions are saved to try the commands on.
"""

import argparse
import re
from collections import Counter
from pathlib import Path
from xml.etree.ElementTree import Element, fromstring

from difficulty.api.classroom import check_questions, word_sheet
from difficulty.api.scorer import Scorer
from difficulty.corpora import bold_terms, cnxml
from difficulty.corpora.manifest import Manifest
from difficulty.explanation.terms import typed_key


def plain(element: Element) -> str:
    return " ".join("".join(element.itertext()).split())


def review_questions() -> dict[str, list[tuple[str, list[str]]]]:
    """By the section's title: each stem, with any options."""
    manifest, found = Manifest("biology-2e"), {}
    for name in (name for chapter in cnxml.chapters(manifest) for name in chapter.modules):
        root = fromstring(manifest.fetch(f"modules/{name}/index.cnxml").read_bytes())
        items = found[plain(root.find("{*}title"))] = []
        for kind in ("multiple-choice", "critical-thinking"):
            for problem in root.iterfind(f".//{{*}}section[@class='{kind}']//{{*}}problem"):
                lists = problem.findall(".//{*}list")[-1:] if kind == "multiple-choice" else []
                options = [plain(item) for each in lists for item in each.iterfind("{*}item")]
                for each in lists:
                    each.clear()
                items.append((plain(problem), options))
    return found


def typed(items: list[tuple[str, list[str]]]) -> str:
    return "\n".join(
        f"{number}. {stem}\n"
        + "".join(f"   {a}. {o}\n" for a, o in zip("abcdefg", options, strict=False))
        for number, (stem, options) in enumerate(items, 1)
    )


def sheets(sections: list[bold_terms.Section]) -> None:
    counts: Counter[str] = Counter()
    for section in sections:
        sheet = word_sheet(section.text, "B1")
        groups = {
            "a subject term": sheet.subject_terms,
            "a general word": sheet.academic_words + sheet.other_words,
        }
        filed = {typed_key(e.word): name for name, entries in groups.items() for e in entries}
        counts.update(filed.get(typed_key(term), "not listed whole") for term in section.terms)
    shares = ", ".join(f"{name} {n / counts.total():.0%}" for name, n in counts.most_common())
    print(f"{counts.total():,} bold terms of {len(sections)} sections, on a B1 sheet: {shares}")


def checks(sections: list[bold_terms.Section], questions: dict) -> None:
    every = (section for part in ("train", "test") for section in bold_terms.sections(part))
    bold = {typed_key(term) for section in every for term in section.terms}
    scorer, counts = Scorer.load(), Counter()
    sections = [section for section in sections if questions.get(section.title)]
    for place, section in enumerate(sections):
        items, other = questions[section.title], sections[place - len(sections) // 2]
        check = check_questions(typed(items), taught=other.text, scorer=scorer)
        counts["items"] += len(items)
        counts["split"] += sum(
            item.options == o for item, (_, o) in zip(check.items, items, strict=False)
        )
        flagged = [f.text for item in check.items for f in item.flags if f.kind == "word"]
        counts["flagged"] += len(flagged)
        counts["flagged bold"] += sum(typed_key(word) in bold for word in flagged)
        tested = [t for t in section.terms if _has(typed(items), t) and not _has(other.text, t)]
        named = [set(typed_key(term)) for term in check.untaught]
        counts["tested"] += len(tested)
        counts["named"] += sum(any(n & set(typed_key(t)) for n in named) for t in tested)
    print(
        f"{counts['split']} of {counts['items']} review questions have the right options\n"
        f"{counts['flagged bold']} of {counts['flagged']} words flagged as wording are bold terms\n"
        f"Against a lesson from another chapter, {counts['named']} of {counts['tested']} "
        "bold terms that are tested and absent are named, whole or in part"
    )


def _has(text: str, term: str) -> bool:
    return bool(re.search(rf"\b{re.escape(term)}s?\b", text, re.IGNORECASE))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--write", type=Path, metavar="FOLDER")
    parser.add_argument("--section", default="Passive Transport")
    arguments, questions = parser.parse_args(), review_questions()
    if not arguments.write:
        sheets(bold_terms.sections("test"))
        return checks(bold_terms.sections("test"), questions)
    texts = {s.title: s.text for part in ("train", "test") for s in bold_terms.sections(part)}
    if arguments.section not in texts:
        parser.error(f"the book has no section {arguments.section!r}")
    arguments.write.mkdir(parents=True, exist_ok=True)
    (arguments.write / "lesson.txt").write_text(texts[arguments.section], "utf-8")
    (arguments.write / "test.txt").write_text(typed(questions[arguments.section]), "utf-8")


if __name__ == "__main__":
    main()
