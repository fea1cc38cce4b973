import random
from pathlib import Path

import pytest

from difficulty.api.classroom import word_sheet
from difficulty.core.errors import DifficultyError
from difficulty.core.results import CEFR_LEVELS
from difficulty.corpora import sample

LESSON = Path(__file__).parents[2] / "datasets" / "classroom" / "lesson.md"
SENSES = [
    ("culture", "The nurse grew a culture of bacteria.", "Each ancient culture was a society."),
    (
        "culture",
        "Keep the culture warm, and colonies of microbes will appear on the agar.",
        "Bacteria live in yoghurt. In Greek culture, people have eaten it as a tradition.",
    ),
    (
        "solution",
        "Stir the salt into the water until it makes a clear solution.",
        "Bacteria spread in dirty water. One solution to this problem is to build sewers.",
    ),
    (
        "host",
        "A tick is a parasite that feeds on the blood of its host.",
        "Paris was the host of a meeting on viruses. The host welcomed the guests.",
    ),
    ("culture", "Check the bacterial culture.", "Pop culture changes fast."),
    ("fault", "An earthquake starts when rock slips along a fault.", "It was my fault."),
    ("charge", "An electron has a negative charge.", "There is no charge for parking."),
    ("product", "The product of this chemical reaction is a gas.", "They sell a new product."),
    ("base", "A base reacts with an acid to form a salt.", "The soldiers went to their base."),
    ("current", "The current in the wire rises with the voltage.", "The current king is old."),
]


def words(entries):
    return [entry.word for entry in entries]


@pytest.mark.parametrize(("word", "technical", "everyday"), SENSES)
def test_an_everyday_word_is_a_term_only_in_its_technical_sense(word, technical, everyday):
    entry = next(each for each in word_sheet(technical, "C1").subject_terms if each.word == word)
    assert entry.technical_sense
    assert word not in words(word_sheet(everyday, "A1").subject_terms)


def test_the_text_can_give_a_word_a_sense_of_its_own():
    text = "The last row is called the foot. Sew the foot twice."
    assert words(word_sheet(text, "C1").subject_terms) == ["foot"]


def test_terms_and_academic_words_are_kept_apart():
    sheet = word_sheet(LESSON, "b1")
    assert {"agar", "culture", "host", "immune system", "solution"} <= set(
        words(sheet.subject_terms)
    )
    assert words(sheet.academic_words) == ["fundamental", "hinder", "subsequently"]
    assert sheet.to_dict()["target_cefr"] == "B1"


def test_the_defining_sentence_beats_the_first_and_a_sentence_beats_a_heading():
    text = """Osmosis and xylem

Roots use osmosis. Water rises in the xylem. Osmosis is the movement of water through a membrane."""
    entries = {entry.word: entry for entry in word_sheet(text, "B1").subject_terms}
    osmosis, xylem = entries["osmosis"], entries["xylem"]
    assert (osmosis.defines, osmosis.count) == (True, 3)
    assert osmosis.sentence == "Osmosis is the movement of water through a membrane."
    assert (xylem.defines, xylem.sentence) == (False, "Water rises in the xylem.")


def test_forms_of_a_word_share_an_entry_and_names_have_none():
    sheet = word_sheet(
        "Rain hindered us in Ouagadougou. Wind hinders us. Snow may hinder us.", "B1"
    )
    assert [(entry.word, entry.count) for entry in sheet.academic_words] == [("hinder", 3)]
    assert sheet.subject_terms == sheet.other_words == []


def test_known_words_leave_the_sheet_and_glossary_terms_join_it():
    terms = words(word_sheet(LESSON, "B1", known=["Hosts"], glossary=["sample"]).subject_terms)
    assert "sample" in terms and "host" not in terms


def test_a_higher_level_only_takes_words_away_and_each_sentence_is_the_texts_own():
    for example in random.Random(0).sample(sample.load().examples, 5):
        text, above = example.document.text, None
        for level in CEFR_LEVELS:
            sheet = word_sheet(text, level)
            entries = {*sheet.subject_terms, *sheet.academic_words, *sheet.other_words}
            assert above is None or entries <= above
            assert all(
                e.form in e.sentence and e.sentence in " ".join(text.split()) for e in entries
            )
            above = entries


@pytest.mark.parametrize(("text", "level"), [("Ice melts.", "B3"), ("...", "B1"), (None, "B1")])
def test_bad_input(text, level):
    with pytest.raises(DifficultyError):
        word_sheet(text, level)
