import json
import random

import pytest

from difficulty import DifficultyError, Scorer
from difficulty.api.audit import audit, audit_documents
from difficulty.readers.formats import bytes_document
from difficulty.review.baseline import Baseline, write_baseline

EASY = (
    "The sun comes up over the hill each day. A small bird sings in the old tree. We walk down to "
    "the pond and look at the fish. The water is cold, and the grass is wet. My dog runs after a "
    "ball. Then we all go home to eat bread and soup. After that we sit by the fire and read."
)
HARD = (
    "Allosteric modulation of phosphofructokinase coordinates glycolytic flux with mitochondrial "
    "oxidative phosphorylation, whereby accumulating citrate attenuates catalytic efficiency and "
    "consequently redirects intermediates towards biosynthetic pathways. Concomitant "
    "transcriptional reprogramming, mediated by heterodimeric regulatory complexes, "
    "subsequently potentiates anaerobic metabolism "
    "throughout chronically hypoxic tissues, notwithstanding the considerable "
    "thermodynamic inefficiency that such compensatory adaptations necessarily entail."
)
USE = "Roots take in water by osmosis."
TEACH = "**Osmosis** is the movement of water through a thin wall."


@pytest.fixture(scope="module")
def check():
    scorer = Scorer.load()

    def run(markdown, **options):
        return audit_documents(scorer, [bytes_document(markdown.encode(), "book.md")], **options)

    return run


def terms(result):
    return [finding.term for finding in result.findings if finding.term]


def book(*texts):
    return "\n\n".join(
        f"# {number} Topic {'ABCDEFGHIJKL'[number - 1]}\n\n{text}"
        for number, text in enumerate(texts, 1)
    )


@pytest.mark.parametrize(
    "teaching",
    [
        TEACH,
        TEACH.replace("*", ""),
        "Water can pass through a thin wall. This is called osmosis.",
        "Cells swell by osmosis, the movement of water through a wall.",
    ],
)
def test_a_term_used_before_it_is_introduced_is_found_with_both_places(check, teaching):
    (finding,) = check(book(USE, teaching)).findings
    assert (finding.kind, finding.term) == ("used_before_introduced", "osmosis")
    assert (finding.used_in, finding.introduced_in) == ("1 Topic A", "2 Topic B")
    assert (finding.use.source, finding.introduction.source) == ("line 3", "line 7")
    assert finding.use.sentence == USE
    assert check(book(teaching, USE)).findings == []


@pytest.mark.parametrize(
    "markdown",
    [
        book("Roots take in water by osmosis (a flow through a wall).", TEACH),
        book("Roots rely on osmosis, which moves water into them.", TEACH),
        book("We will meet osmosis in the next chapter.", TEACH),
        book("Water seeps through the wall, and this osmosis fills the root.", TEACH),
        book("Seeping through the wall results in osmosis.", TEACH),
        book("The next essay is on light and osmosis.", TEACH),
        book("They sailed on a ship named the Osmosis.", TEACH),
        book("The solution to the puzzle was easy.", "A **solution** is a mixture that is even."),
        book("He took a capsule for his cold.", "A **capsule** is a slimy coat on a germ."),
        f"# Water\n\n{USE}\n\n## Moving\n\n{TEACH}\n\n# Air\n\n{EASY}",
        f"# Water\n\n## Introduction\n\n{USE}\n\n## Moving\n\n{TEACH}\n\n# Air\n\n{EASY}",
        f"# Learning objectives\n\n{USE}\n\n# Water\n\n{TEACH}",
        f"# Water\n\n{USE}\n\n# Glossary\n\n{TEACH}",
    ],
)
def test_inline_definitions_previews_names_and_everyday_senses_are_not_findings(check, markdown):
    assert terms(check(markdown)) == []


def test_a_term_that_the_reader_is_given_is_no_finding(check):
    assert terms(check(book(USE, TEACH), given=["OSMOSIS"])) == []


def test_a_hard_section_stands_out_and_a_tiny_one_is_not_judged(check):
    result = check(book(EASY, EASY, HARD, EASY, "Allosteric modulation occurs."), target_grade=8)
    assert [(finding.kind, finding.used_in) for finding in result.findings] == [
        ("stands_out", "3 Topic C"),
        ("above_target", "3 Topic C"),
    ]
    assert [section.judged for section in result.sections] == [True] * 4 + [False]
    assert result.sections[2].neighbours == result.sections[0].score


def test_a_book_that_is_all_too_hard_is_one_finding(check):
    result = check(book(*[HARD] * 11, EASY), target_grade=5)
    assert [finding.kind for finding in result.findings] == ["book_above_target"]
    assert sum(section.above_target for section in result.sections) == 11


def test_a_baseline_survives_moved_lines_and_new_numbers_and_not_a_new_fault(check, tmp_path):
    path = tmp_path / "baseline.json"
    write_baseline(path, check(book(USE, TEACH)).findings)
    chance = random.Random(3)
    for _ in range(5):
        padding, number = "We go on.\n\n" * chance.randint(1, 30), chance.randint(2, 90)
        edited = (
            f"# Start\n\n{padding}# Chapter {number}: Topic A\n\n{padding}{USE}\n\n# B\n\n{TEACH}"
        )
        result = check(edited, baseline=Baseline.read(path))
        assert (terms(result), result.new_findings) == (["osmosis"], [])
    worse = book(f"{USE} Leaves need chlorophyll.", f"{TEACH} **Chlorophyll** is a green dye.")
    new = check(worse, baseline=Baseline.read(path)).new_findings
    assert [finding.term for finding in new] == ["chlorophyll"]
    assert "are gone (1)" in check(book(TEACH, USE), baseline=Baseline.read(path)).warnings[-1]


def test_a_baseline_of_version_1_opens(check, stored):
    baseline = Baseline.read(stored / "audit-baseline-1.json")
    result = check(book(f"{EASY} {USE}", EASY, HARD, f"{EASY} {TEACH}"), baseline=baseline)
    assert (len(result.findings), result.new_findings) == (2, [])


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "not an audit baseline"),
        ("[]", "not an audit baseline"),
        ('{"version": 1, "findings": [{"kind": 1}]}', "not an audit baseline"),
        ('{"version": 2, "findings": []}', "Upgrade"),
    ],
)
def test_a_damaged_or_later_baseline_is_refused(tmp_path, content, message):
    (tmp_path / "a.json").write_text(content)
    with pytest.raises(DifficultyError, match=message):
        Baseline.read(tmp_path / "a.json")


def test_a_folder_is_read_in_natural_order_and_moving_a_chapter_shows(tmp_path):
    (tmp_path / "ch2.txt").write_text(TEACH.replace("*", ""))
    (tmp_path / "ch10.md").write_text(f"# Roots\n\n{USE}")
    (tmp_path / "README.md").write_text("How to build this book.")
    result = audit(tmp_path)
    assert ([section.name for section in result.sections], result.findings) == (
        ["ch2", "Roots"],
        [],
    )
    (tmp_path / "ch10.md").rename(tmp_path / "ch1.md")
    (finding,) = json.loads(json.dumps(audit(tmp_path).to_dict()))["findings"]
    assert (finding["term"], finding["use"]["file"]) == ("osmosis", "ch1.md")


def test_an_advanced_book_may_assume_school_words_and_terms_that_it_describes(check):
    chance = random.Random(5)
    rare = ["".join(chance.choices("bdgklmnprt", k=3)) + "ozyme" for _ in range(130)]
    taught = "It has **hibernation**. It has **osteoblasts**. It has a **notochord**."
    early = "Bears rely on hibernation. Osteoblasts make bone. This fish keeps its notochord."
    assert terms(check(book(early, taught))) == ["hibernation", "osteoblasts", "notochord"]
    technical = " ".join(f"It has a **{word}**." for word in rare)
    assert terms(check(book(early, f"{taught} {technical}"))) == ["notochord"]
