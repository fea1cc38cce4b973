import random
import textwrap
import unicodedata

import pytest

from difficulty.core.errors import DocumentError
from difficulty.features.evidence import Words
from difficulty.text.analysis import analyse

PARAGRAPH = (
    "The well-known explorer Ernest Shackleton left London in 1914 - a bad year - with a crew of "
    '27. His ship, the Endurance, was crushed by ice. "We will not give up," he said. Dr. Macklin '
    "and the U.S. sailor Bakewell waited on Elephant Island for months. Every one of them survived."
)


def counts(text):
    analysis = analyse(text)
    return len(analysis.words), len(analysis.sentences)


def hard(text):
    analysis = analyse(text)
    words = Words(analysis)
    return [analysis.tokens[number] for number in words.tokens[words.is_hard]]


def reading(text):
    analysis = analyse(text)
    return analysis.tokens, analysis.tags, analysis.sentences


@pytest.mark.parametrize(
    ("text", "words", "sentences"),
    [
        ("The dog ran home.The cat sat down.", 8, 2),
        ("Dr. Lee paid 3.50 for the U.S. map. She went home after that.", 13, 2),
        ("The dog ran ... and sat.", 5, 1),
        ("It cost $1,200.50 — or 3/4 of that.", 7, 1),
        ('She said, "Go home. It is late. Sleep well."', 9, 3),
        ('"Stop!" he said. “Why?” she asked.', 6, 2),
        ("‘Go home. It’s late.’ We didn’t.", 6, 3),
        ("The Earth's moon isn't the boys' toy.", 7, 1),
        ("See https://example.org/a.b?c=1 or write to a.b@example.org today.", 7, 1),
        ("Our trip\n- Pack a bag\n- Take the bus\n- Eat lunch", 10, 4),
        ("Our trip\n1. pack a bag\n2. take the bus\n3. eat lunch", 10, 4),
        ("Things to do on our trip\n• Pack a bag with all you need\n• Take the bus", 16, 3),
        ("Wash your hands before you eat\nBrush your teeth twice a day", 12, 2),
        ("The water cycle\nWater rises from the sea and falls again as rain.", 13, 2),
        ("## Rain\nwater falls.\n\n* * *\n\nIt stops.", 5, 3),
    ],
)
def test_words_and_sentences_are_counted(text, words, sentences):
    assert counts(text) == (words, sentences)


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r", " \n"])
def test_hard_wraps_change_nothing(line_end):
    for width in range(25, 130):
        assert reading(line_end.join(textwrap.wrap(PARAGRAPH, width))) == reading(PARAGRAPH), width


def test_typography_changes_nothing():
    plain = "I don't know the first café's \"best\" well-known dish."
    fancy = "\ufeffI don’t\u00a0know the ﬁrst café’s “best” well‑known di\u00adsh."
    assert reading(fancy) == reading(unicodedata.normalize("NFD", plain)) == reading(plain)


@pytest.mark.parametrize("text", ["", "   ", "?!", "12 34.", "\ufeff\n"])
def test_a_text_without_words_is_an_error(text):
    with pytest.raises(DocumentError, match="no words"):
        analyse(text)


def test_offsets_are_python_indices():
    analysis = analyse("🧬 DNA stores genes.")
    assert analysis.spans[analysis.tokens.index("DNA")] == (2, 5)


def test_a_book_in_one_paragraph_keeps_every_sentence():
    assert counts("Cells divide often. " * 60_000) == (180_000, 60_000)


def test_a_long_text_without_full_stops_is_one_sentence():
    assert counts("cells divide and " * 2000) == (6000, 1)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The boys walked home.", []),
        ("Tom lives in Ohio.", []),
        ("Bigger babies were running, smiling and lying.", []),
        ("We paid 3.50 on the 2nd for a well-known, old-fashioned hat.", []),
        ("The lymph is in the arm.", ["lymph"]),
        ("The zorblax ate my_file today.", ["zorblax", "my_file"]),
        ("Mitosis is fast. DNA is long.", ["Mitosis", "DNA"]),
        ("The enzyme cuts the enzyme.", ["enzyme", "enzyme"]),
        ("THE ENZYME IS IN THE WATER.", ["ENZYME"]),
        ("How Enzymes Work\n\nThey are fast.", ["Enzymes"]),
        ("Zorblax went home. We like Zorblax.", []),
        ("He sold his wares.", ["wares"]),
    ],
)
def test_hard_words_follow_dale_and_challs_rules(text, expected):
    assert hard(text) == expected


def test_any_text_gives_ordered_spans_or_a_clear_error():
    pieces = [*"ab Z.!?\n\r\t\"'’-•1,(é\u0301\u00ad\x00\ud800🧬½_", "Dr. ", "'s", "www.", "cell"]
    generator = random.Random(0)
    for _ in range(2000):
        text = "Go " + "".join(generator.choices(pieces, k=generator.randrange(40)))
        analysis = analyse(text)
        edges = [edge for span in analysis.spans for edge in span]
        assert edges == sorted(edges)
        assert [n for s in analysis.sentences for n in s] == list(range(len(analysis.tags)))
