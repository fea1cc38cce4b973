import pickle
import subprocess
import sys
import textwrap

import pandas
import pytest

import difficulty
from difficulty.api import batch as module
from difficulty.corpora import sample

EXAMPLES = sample.load().examples
TEXTS = [example.document.text for example in EXAMPLES]


def test_the_sample_levels_come_out_in_order():
    scores = [result.score for result in difficulty.Scorer.load().score_many(TEXTS)]
    assert all(scores[n] > scores[n + 1] > scores[n + 2] for n in range(0, len(scores), 3))


@pytest.mark.parametrize("text", [*TEXTS[:6], "Photosynthesis.", "Go away now."])
def test_the_parts_add_up(text):
    result = difficulty.explain(text)
    assert result.base + sum(c.effect for c in result.contributions) == pytest.approx(
        result.score, abs=1e-9
    )
    for factor in ("language", "knowledge"):
        effects = [c.effect for c in result.contributions if c.factor == factor]
        assert sum(effects) == pytest.approx(getattr(result, factor), abs=1e-9)
    assert result.score == difficulty.score(text).score
    assert result.low < result.score < result.high
    assert result.grade == max(round(result.score), 1)
    assert result.level is None


@pytest.mark.parametrize(
    "change",
    [
        lambda text: f"{text}\n\n{text}",
        lambda text: "\n\n".join(textwrap.fill(p, 40) for p in text.split("\n\n")),
        lambda text: text.replace("'", "’").replace(' "', " “").replace('"', "”"),
        lambda text: text.replace("\n", "\r\n"),
    ],
)
def test_length_and_layout_do_not_move_the_score(change):
    for text in [*TEXTS[::5], "Plants need light to grow."]:
        assert difficulty.score(change(text)).score == pytest.approx(
            difficulty.score(text).score, abs=0.2
        )


def test_each_rarer_word_makes_the_text_harder():
    text = "The big dog began to eat its food, and the children said that it was very good."
    swaps = {"big": "colossal", "began": "commenced", "food": "sustenance", "very": "exceedingly"}
    for word, rarer in swaps.items():
        before, text = difficulty.score(text).score, text.replace(word, rarer)
        assert difficulty.score(text).score > before


def test_a_single_sentence_gets_a_wider_interval_even_when_repeated():
    sentence, passage = (
        difficulty.score("Plants need light to grow. " * 40),
        difficulty.score(TEXTS[1]),
    )
    assert sentence.high - sentence.low > passage.high - passage.low
    assert "very short" in sentence.warnings[0]
    assert passage.warnings == []


def test_a_batch_keeps_ids_and_goes_on_past_a_failure():
    results = difficulty.Scorer.load().score_many(
        pandas.Series({"a": TEXTS[0], "b": "?!", "c": None})
    )
    assert [(r.id, r.score is None) for r in results] == [("a", False), ("b", True), ("c", True)]
    assert results[1].error == "The text has no words."
    with pytest.raises(difficulty.DifficultyError, match="no words"):
        difficulty.score("  ")


def test_workers_and_pickling_change_nothing(monkeypatch):
    monkeypatch.setattr(module, "_WORTH_WORKERS", 0)
    monkeypatch.setattr(module, "_BATCH", 3)
    scorer = difficulty.Scorer.load()
    assert pickle.loads(pickle.dumps(scorer)).score_many(TEXTS[:12], jobs=2) == scorer.score_many(
        TEXTS[:12]
    )


def test_a_model_refuses_another_knowledge_base(small_snapshot):
    with pytest.raises(difficulty.DifficultyError, match=r"WordNet 3\.0.*Small world 1"):
        difficulty.Scorer.load(kb=small_snapshot)


def test_scoring_loads_no_slow_library():
    script = "import sys, difficulty; difficulty.explain('A cell.'); print(*sys.modules)"
    modules = subprocess.run([sys.executable, "-c", script], capture_output=True, check=True).stdout
    slow = b"torch shap matplotlib sklearn lightgbm textblob numba pandas".split()
    assert set(slow).isdisjoint(modules.split())
