import re
from collections import Counter
from itertools import combinations

import pytest

from difficulty.corpora import bio, ck12
from difficulty.corpora.cleaning import clean
from difficulty.corpora.cnxml import MATHS, REFERENCE
from difficulty.corpora.manifest import Manifest

BEFORE, AFTER = "Newts live in ponds.", "They hunt at night."


def test_ck12_sections_go_by_line_number_and_stop_at_a_table():
    book = "Pond  Life \t  Newts swim. Table 1.2: Sizes Newt 9 cm\n\nReeds \t  Reeds sway. \n"
    assert ck12.parse(book) == {
        1: ck12.Section("Pond Life", "Newts swim."),
        3: ck12.Section("Reeds", "Reeds sway."),
    }


@pytest.mark.parametrize(
    ("from_pdf", "from_cnxml", "cleaned"),
    [
        ("We call them ”efts” here.", "We call them “efts” here.", 'We call them "efts" here.'),
        ("A newt’s skin – so thin.", "A newt's skin—so thin.", "A newt's skin—so thin."),
        ("Only 2-5% survive.", "Only 2–5 percent survive.", "Only 2-5 percent survive."),
        (
            "Newts eat singlecelled prey.",
            "Newts eat single-celled prey.",
            "Newts eat single-celled prey.",
        ),
        (
            "Newts have flat tails.They swim very well.",
            "Newts have flat tails. They swim very well.",
            "Newts have flat tails. They swim very well.",
        ),
        ("A newt can swim (Figure 1.2).", f"A newt can swim ({REFERENCE}a).", "A newt can swim."),
        (
            "A newt can swim, as shown in Figure 1.2.",
            f"A newt can swim as seen in {REFERENCE}.",
            "A newt can swim.",
        ),
    ],
)
def test_both_sources_are_brought_to_one_form(from_pdf, from_cnxml, cleaned):
    assert clean([from_pdf]) == clean([from_cnxml]) == cleaned


@pytest.mark.parametrize(
    "noise",
    [
        "Figure 3.4 has a newt in it.",
        f"{REFERENCE} has a newt in it.",
        f"Its speed is {MATHS} at most.",
        "There are ten newts, some of which are shown in Figure 3.4.",
        "on a wet stone. Its belly is orange. The stone is grey. (12)",
        "A newt rests on a stone. (3)",
        "• Name three kinds of newt.",
        "Why do newts like ponds?",
        "There is more at URL for you.",
        "There is more at http://example.org for you.",
        "The next lesson is about toads.",
        "ders and newts are kin.",
        "Newts are fond of The pond is deep.",
        "Newts (and toads are shy.",
    ],
)
def test_noise_goes_and_its_neighbours_stay(noise):
    assert clean([f"{BEFORE} {noise} {AFTER}"]) == f"{BEFORE} {AFTER}"


@pytest.mark.parametrize(
    "prose",
    [
        "Dr. Lee and J.B. Park found E. coli in 2.5 liters, e.g. in mud.",
        "mRNA is made in a newt's cells (all of them).",
        "A microfilament is unlike an independent highway.",
    ],
)
def test_sound_prose_is_untouched(prose):
    assert clean([prose]) == prose


def test_paragraph_breaks_and_unfinished_sentences_go():
    assert clean([f"{BEFORE} They eat these things:", "", AFTER]) == f"{BEFORE} {AFTER}"


def test_no_section_is_in_two_pairs():
    pairs = bio.pairs()
    assert len(pairs) >= 150
    assert len({pair.line for pair in pairs}) == len(pairs)
    assert len({(pair.module, pair.section) for pair in pairs}) == len(pairs)


@pytest.fixture(scope="module")
def corpus(mirror):
    return bio.load()


def test_each_group_has_a_hard_and_an_easy_document(corpus):
    groups = dict.fromkeys(example.group for example in corpus.examples)
    assert len(groups) == len(bio.pairs())
    assert [(example.document.id, example.label) for example in corpus.examples] == [
        (f"{group}/{level}", label)
        for group in groups
        for label, level in enumerate(["university", "school"])
    ]
    assert "model-labelled" in corpus.note and "publisher" in corpus.note


def test_documents_are_long_enough_and_free_of_noise(corpus):
    for example in corpus.examples:
        text = example.document.text
        assert len(text.split()) >= 80, example.document.id
        assert not re.search(rf"[\n•“”’–%?{MATHS}{REFERENCE}]|Figure|URL|\(\d\d?\)|  ", text)


def test_no_document_copies_from_another_pair(corpus):
    def phrases(text):
        words = re.findall(r"\w+", text.lower())
        return {tuple(words[start : start + 8]) for start in range(len(words) - 7)}

    documents = [(example.group, phrases(example.document.text)) for example in corpus.examples]
    for (group, ours), (other, theirs) in combinations(documents, 2):
        assert len(ours & theirs) < 0.15 * min(len(ours), len(theirs)), (group, other)


@pytest.mark.parametrize("pattern", [r"[^\w ]", r"^\w+"], ids=["mark", "first word"])
def test_nothing_on_the_surface_tells_the_books_apart(corpus, pattern):
    counts = [Counter(), Counter()]
    for example in corpus.examples:
        counts[example.label].update(set(re.findall(pattern, example.document.text)))
    hard, easy = counts
    for sign in hard | easy:
        assert abs(hard[sign] - easy[sign]) < 0.2 * len(bio.pairs()), sign


def test_only_the_paired_modules_are_fetched(mirror, monkeypatch):
    fetched, fetch = set(), Manifest.fetch
    monkeypatch.setattr(
        Manifest, "fetch", lambda self, path: fetched.add(path) or fetch(self, path)
    )
    bio.load()
    modules = {f"modules/{pair.module}/index.cnxml" for pair in bio.pairs()}
    assert fetched == modules | set(Manifest("ck12-biology").files)
