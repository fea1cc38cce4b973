import pickle
import random
import sys
import textwrap

import numpy as np
import pytest

import difficulty
from difficulty.corpora import sample
from difficulty.models import encoder
from difficulty.models.encoder_head import EncoderHead

TEXTS = [example.document.text for example in sample.load().examples][:6]


@pytest.fixture(scope="module")
def accurate(encoder_extra):
    return difficulty.Scorer.load("accurate")


def test_it_answers_in_grades_and_orders_the_sample(accurate):
    results = accurate.score_many(TEXTS)
    assert all(results[n].score > results[n + 1].score > results[n + 2].score for n in (0, 3))
    assert all(r.grade and r.cefr and r.model.name == "accurate" for r in results)


def test_the_encoder_has_a_share_of_its_own_and_the_shares_add_up(accurate):
    why = accurate.explain(TEXTS[0])
    (other,) = (each for each in why.contributions if each.factor == "other")
    assert other.effect != 0
    assert why.base + why.language + why.knowledge + other.effect == pytest.approx(why.score)


def test_a_lone_sentence_scores_as_it_does_in_its_explanation(accurate):
    why = accurate.explain("Enzymes catalyse many of the reactions in a cell.")
    assert why.sentences[0].score == pytest.approx(why.score)


def test_layout_batch_mates_and_pickling_change_nothing(accurate):
    wrapped = "\r\n\r\n".join(textwrap.fill(part, 60) for part in TEXTS[0].split("\n\n"))
    copy = pickle.loads(pickle.dumps(accurate))
    assert copy.score_many([TEXTS[1], wrapped])[1].score == accurate.score(TEXTS[0]).score


def test_the_end_of_a_long_text_is_read(accurate):
    def share(ending):
        why = accurate.explain(" ".join([*TEXTS[:4], ending]))
        return next(each.effect for each in why.contributions if each.factor == "other")

    assert share("The cat sat.") != share("The tax rose.")


def test_windows_hold_every_piece_once_and_never_too_many():
    generator = random.Random(0)
    for _ in range(300):
        sentences = [
            [generator.random() for _ in range(generator.choice([0, 1, 5, 30, 126, 127, 400]))]
            for _ in range(generator.randint(1, 8))
        ]
        found = list(encoder.windows(sentences))
        assert [x for window in found for x in window] == [x for each in sentences for x in each]
        assert max(map(len, found)) <= encoder.WINDOW


def test_the_head_blends_its_weights_by_the_logarithm_of_the_length():
    head = EncoderHead([10, 40], np.array([[1.0, 0], [0, 3]]), np.array([0.0, 1]))
    assert head.effects(np.ones((3, 2)), np.array([5, 20, 900])) == pytest.approx([1, 2.5, 4])


def test_without_the_extra_it_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "onnxruntime", None)
    encoder.encoder.cache_clear()
    with pytest.raises(difficulty.DifficultyError, match=r"pip install .*\[encoder\]"):
        difficulty.Scorer.load("accurate")
