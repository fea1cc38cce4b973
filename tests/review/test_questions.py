import json
from pathlib import Path

import pytest

import difficulty
from difficulty.api.classroom import check_questions
from difficulty.core.errors import DifficultyError

FOLDER = Path(__file__).parents[2] / "datasets" / "classroom"
QUIZ, LESSON = FOLDER / "quiz.txt", FOLDER / "lesson.md"
UNTAUGHT = ["antibodies", "lymphocytes", "neurons", "platelets"]


def flags(question, **options):
    (item,) = check_questions(f"1. {question}", **options).items
    return [(flag.kind, flag.text) for flag in item.flags]


def test_options_do_not_change_a_stems_score():
    stem = "What do plants need to make food?"
    options = "A. photophosphorylation B. chemiosmotic gradients C. carotenoid pigments"
    check = check_questions(f"1. {stem}\n{options}")
    assert check.items[0].score.score == check.score.score == difficulty.score(stem).score
    assert difficulty.score(f"{stem} {options}").score > check.score.score + 2


def test_hard_wording_is_flagged_and_the_subject_is_not():
    question = "Ascertain which organelle facilitates photosynthesis.\nA. chloroplast\nB. vacuole"
    (item,) = check_questions(f"1. {question}").items
    assert [flag.text for flag in item.flags] == ["ascertain", "facilitates"]
    assert "“help”" in item.flags[1].advice
    assert item.terms == ["organelle", "photosynthesis", "chloroplast", "vacuole"]


def test_a_rare_word_that_is_no_term_is_flagged_in_an_option_too():
    found = flags("Why does ice melt?\nA. It is bewildered by the sun.\nB. It is cold.")
    assert found == [("word", "bewildered")]


def test_a_name_is_not_hard_wording():
    assert flags("Who was Edward the Confessor?") == []


def test_a_term_of_maths_is_not_taken_for_a_general_word_with_the_same_stem():
    (item,) = check_questions("1. What is the numerator of 3/4?", taught=["fraction"]).items
    assert item.untaught == ["numerator"] and not item.flags


def test_the_target_grade_and_known_words_decide_what_is_hard():
    question = "Which stone can you obtain from a river?"
    assert flags(question, target_grade=3) == [("word", "obtain")]
    assert flags(question, target_grade=12) == flags(question, target_grade=3, known="obtain") == []


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("Which is NOT a bird? A. hen B. cat", ["NOT"]),
        ("All of these fly except\nA. hens\nB. cats", ["except"]),
        ("Why is it not true that cats never swim?", ["not"]),
        ("A cat does not fly. Which one does? A. bee B. dog", []),
        ("Which has at least six legs? A. ant B. dog", []),
        ("Why do cats not fly?", []),
    ],
)
def test_negatives_count_where_they_turn_the_answer_round(question, expected):
    assert flags(question) == [("negative", word) for word in expected]


def test_long_and_tangled_sentences():
    long = "A boy puts " + "a red ball and " * 6 + "a cup in a box."
    tangled = "What is seen if a boy who is wet runs when it is cold?"
    assert flags(f"{long} {tangled}") == [("long_sentence", long), ("clauses", tangled)]


def test_a_lesson_or_a_list_says_what_was_taught():
    assert check_questions(QUIZ).untaught is None
    check = check_questions(QUIZ, taught=LESSON)
    assert check.untaught == check.items[3].untaught == UNTAUGHT
    listed = check_questions(QUIZ, taught=["Antibody", "NEURONS", "pathogen"]).untaught
    assert {"lymphocytes", "vaccine"} <= set(listed) and not {"antibodies", "neurons"} & set(listed)


def test_a_term_is_taught_in_any_form_but_not_by_scattered_words():
    test = "1. Is evaporation faster near a cell wall?"
    assert check_questions(
        test, taught="A cell is small. Water evaporates off a wall."
    ).untaught == ["cell wall"]


def test_an_academic_word_is_the_subject_only_if_it_was_taught_as_a_term():
    question = "Which is a hypothesis?"
    assert flags(question, taught=["hypothesis"]) == []
    lesson = "We tested our hypothesis with two pots of seeds in a warm room."
    assert flags(question, taught=lesson) == [("word", "hypothesis")]


def test_a_sum_has_no_grade_and_is_no_failure():
    first, second = check_questions("1. 2 + 2 = ?\nA. 4\nB. 5\n2. What is ice?").items
    assert (first.options, first.score.score, second.score.error) == (["4", "5"], None, None)


def test_a_doubtful_split_is_reported():
    assert "letters" in check_questions("1. What melts?\n2. ice\n3. sand\n4. tin").warnings[0]
    lost = check_questions("1. What melts?\nA. ice\nB. tin\n\nWhat floats?\n2. What sinks?")
    assert lost.left_out == ["What floats?"] and "What floats?" in lost.warnings[0]


def test_bad_input():
    for test, taught in [(None, None), ("Ice is cold.", None), (QUIZ, []), (QUIZ, Path("no.txt"))]:
        with pytest.raises(DifficultyError):
            check_questions(test, taught=taught)


def test_the_result_is_plain_data():
    data = json.loads(json.dumps(check_questions(QUIZ, taught=LESSON).to_dict()))
    assert data["untaught"] == UNTAUGHT
    assert data["items"][2]["flags"][0]["kind"] == "negative"
