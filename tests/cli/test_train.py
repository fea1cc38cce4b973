import json
import random
from pathlib import Path

import pandas
import pytest

import difficulty
from difficulty.corpora import sample

EXAMPLES = sample.load().examples
TRAINING, UNSEEN = EXAMPLES[:60], [example.document.text for example in EXAMPLES[-3:]]


def train(command, labels, *options):
    rows = [(e.document.text, labels(e.label), e.group) for e in TRAINING]
    pandas.DataFrame(rows, columns=["text", "Tier", "topic"]).to_csv("t.csv", index=False)
    words = ["t.csv", "--label-column", "tier", "--group-column", "topic", "-o", "m.model"]
    return command("train", *words, "--jobs", 1, *options)


def test_named_levels_come_back_in_score_and_explain(command):
    result = train(command, ["oak", "sapling", "seed"].__getitem__, "--levels", "seed,sapling,oak")
    assert result.status == 0
    assert all(row in result.out for row in ("Your model", "Length alone", "Best formula"))
    assert "leak audit found nothing" in result.err
    scores = difficulty.Scorer.load("m.model").score_many(UNSEEN)
    assert [(s.level, s.grade, s.cefr) for s in scores] == [
        (n, None, None) for n in ("oak", "sapling", "seed")
    ]
    words = ["explain", "-", "--model", "m.model"]
    found = json.loads(command(*words, "--format", "json", stdin=UNSEEN[0].encode()).out)
    assert found["base"] + sum(c["effect"] for c in found["contributions"]) == pytest.approx(
        scores[0].score
    )
    assert "Level: oak" in command(*words, stdin=UNSEEN[0].encode()).out
    assert "answers in grades" in command(*words, "--target-grade", 5, stdin=b"A cat.").err


def test_grades_keep_their_values(command):
    train(command, [12, 7, 3].__getitem__, "--features", "thesis")
    hard, _, easy = difficulty.Scorer.load("m.model").score_many(UNSEEN)
    assert (hard.level, easy.level) == ("12", "3")
    assert (hard.score, easy.score) == pytest.approx((12, 3), abs=2)


def test_a_continuous_ease_score_is_recognised(command):
    generator = random.Random(0)
    result = train(command, lambda label: 50 * label + generator.random())
    assert "measure ease" in result.out
    text = "The dog ran to the big tree. Allosteric inhibition attenuates catalysis very markedly."
    found = difficulty.Scorer.load("m.model").explain(text)
    assert (found.level, found.higher_is_harder) == (None, False)
    assert [sentence.hard for sentence in found.sentences] == [False, True]


@pytest.mark.parametrize(
    ("labels", "message"),
    [
        (["a", "b"] * 5, "at least 30 labelled texts"),
        (["easy"] * 38 + ["hard"] * 2, "'hard' has texts from 2 groups"),
        ([*range(39), "3rd"], "'3rd' is not"),
        (["red", "blue"] * 20, "--levels"),
    ],
)
def test_unusable_labels_get_a_clear_message(command, labels, message):
    pandas.DataFrame({"text": "A cat.", "label": labels}).to_csv("t.csv", index=False)
    result = command("train", "t.csv", "-o", "m.model")
    assert result.status == 2
    assert message in result.err
    assert not Path("m.model").exists()


def test_copies_of_a_text_are_never_on_both_sides(command):
    generator = random.Random(0)
    rows = [(example.document.text, generator.choice([2, 5, 9])) for example in EXAMPLES[:36]]
    pandas.DataFrame(rows * 3, columns=["text", "label"]).to_csv("t.csv", index=False)
    result = command("train", "t.csv", "--levels", "2,5,9", "-o", "m.model", "--jobs", 1)
    assert "108 texts in 36 groups" in result.out
    assert "duplicates" in result.err
    assert 3 < difficulty.Scorer.load("m.model").explain("A cat sat.").base < 8


def test_a_partly_empty_group_column_is_refused(command):
    Path("t.csv").write_text("text,label,group\nA cat.,1,cats\nA feline.,2,\n")
    assert "row 3: the group is empty" in command("train", "t.csv", "-o", "m.model").err
