import pytest

from difficulty.corpora import sample
from difficulty.text.analysis import analyse
from difficulty.text.cautions import cautions


def warnings(text):
    return " ".join(cautions(analyse(text), length=100))


@pytest.mark.parametrize(
    ("text", "phrase"),
    [
        ("Der Hund läuft nach Hause und schläft dort.", "English"),
        ("El perro corre a la casa y no come.", "English"),
        ("Собака бежит домой.", "English"),
        ("for (i = 0; i < n; i++) { total += row[i] * 2; }", "symbols"),
        ("Eggs\nMilk\nBrown bread\nApples\nTea\nRice", "list"),
        ("the dog ran and " * 40, "full stops"),
    ],
)
def test_what_is_not_english_prose_gets_a_warning(text, phrase):
    assert phrase in warnings(text)


def test_english_prose_gets_none():
    texts = [example.document.text for example in sample.load().examples]
    terse = ["Allosteric inhibition attenuates catalysis.", "Photosynthesis.", "Tom lives in Ohio."]
    assert not any(map(warnings, [*texts, *terse]))
