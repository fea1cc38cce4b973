from collections import Counter

import pytest

from difficulty.corpora import questions


def test_a_symbol_is_not_taken_for_an_option():
    split = questions.split("Is boron (B) a gas? (A) yes (B) no (C) at times (D) like carbon (C)")
    assert split == ("Is boron (B) a gas?", ("yes", "no", "at times", "like carbon (C)"))


def test_a_question_needs_options():
    with pytest.raises(ValueError, match="No options"):
        questions.split("Why?")


def test_each_question_comes_once(mirror):
    loaded = questions.load()
    assert len({(each.stem, each.options) for each in loaded}) == len(loaded) == 1481
    assert Counter(each.grade for each in loaded) == {3: 78, 4: 358, 5: 417, 8: 628}
    assert {len(each.options) for each in loaded} == {3, 4}
