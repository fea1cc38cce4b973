"""`run science` and `train --method`, with tiny networks and made-up word vectors."""

import json
import os
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas
import pytest
from scipy.stats import spearmanr

import difficulty
from difficulty.core.errors import DifficultyError
from difficulty.corpora import questions, sample, textbooks
from difficulty.text.analysis import analyse
from difficulty.text.vocabulary import word_facts

EXAMPLES = sample.load().examples


def opening(example):
    analysis = analyse(example.document.text)
    return analysis.text[: analysis.spans[analysis.sentences[1][-1]][1]]


@pytest.fixture(scope="module")
def glove(tmp_path_factory, neural):
    words = sorted({token.lower() for e in EXAMPLES for token in analyse(opening(e)).tokens})
    path = tmp_path_factory.mktemp("vectors") / "glove.txt"
    rows = (f"{w} {word_facts(w).frequency - 5} {len(w) / 2 - 2} 1\n" for w in words)
    path.write_text("".join(rows), "utf-8")
    return path


@pytest.fixture
def tiny_science(monkeypatch, neural):
    """The real books, with three chapters each, of one paragraph from the sample."""
    from difficulty.experiments.science_networks import RECIPES

    texts = [[opening(e) for e in EXAMPLES if e.label == label] for label in range(3)]
    paragraphs = []
    for book in textbooks.BOOKS:
        for n in range(3):
            text = texts[(book.grades[0] < 9) + (book.grades[0] < 6)].pop()
            place = (book.publisher, book.name, f"{book.name}/{n}", f"{book.name}/{n}")
            paragraphs.append(textbooks.Paragraph(text, *place, book.grades, n == 0))
    asked = [
        questions.Question(f"q{n}", (8, 4)[n % 2], texts[1 + n % 2].pop(), ("ice", "air", "salt"))
        for n in range(8)
    ]
    monkeypatch.setattr(textbooks, "paragraphs", lambda: paragraphs)
    monkeypatch.setattr(questions, "load", lambda: asked)
    for name, recipe in RECIPES.items():
        small = replace(recipe.architecture, word_cells=recipe.architecture.word_cells // 20)
        monkeypatch.setitem(RECIPES, name, replace(recipe, architecture=small))


def test_the_science_run_writes_its_folder_and_reuses_its_networks(command, tiny_science, glove):
    words = ["run", "science", "--vectors", glove, "--epochs", 1, "--jobs", 1]
    result = command(*words)
    assert result.status == 0
    assert "Held-out books: the best network" in result.out
    run = difficulty.load_run("runs/science")
    models = run.metrics["models"]
    assert list(models) == ["RNN", "RNN-600", "HAN", "BCA", "MHA", "LINEAR"]
    assert list(run.features.columns[:3]) == ["group", "label", "split"]
    assert list(run.predictions.index) == list(run.features.query("split == 'test'").index)
    for name, found in models.items():
        expected = spearmanr(run.predictions[name], run.predictions.label).statistic
        assert found["spearman"] == pytest.approx(expected)
        assert found["books"]["spearman"] == pytest.approx(np.mean(found["books"]["folds"]))
    assert models["LINEAR"]["books"]["spearman"] > 0.5
    assert run.metrics["baselines"]["PUBLISHER"]["books"]["within"]["CK-12"]["spearman"] is None
    assert sum(models["BCA"]["questions"]["bands_by_grade"]["8"]) == 4
    page = Path("runs/science/report.html").read_text("utf-8")
    assert all(f"Figure {number}." in page for number in range(3, 10))
    reserved = textbooks.paragraphs()[0].text
    assert difficulty.Scorer.load(run.model_path).score(reserved).score == pytest.approx(
        run.predictions.BCA.iloc[0], abs=0.01
    )
    with pytest.raises(DifficultyError, match="no SHAP values"):
        run.shap_values()

    again = command(*words, "--networks", "mha")
    assert "epoch" in result.err
    assert "epoch" not in again.err
    fewer = json.loads(Path("runs/science/metrics.json").read_text("utf-8"))["models"]
    assert fewer == {name: models[name] for name in ("MHA", "LINEAR")}


def test_a_coarse_label_is_right_in_either_of_its_bands(neural):
    from difficulty.experiments.science_findings import band_errors

    spans = np.array([[2, 3], [2, 3], [2, 3], [0, 0]])
    assert band_errors(np.array([9, 12, 7, 10]), spans).tolist() == [0, 0, -1, 2]


def train(command, glove, labels, *options):
    rows = [(opening(e), labels(e.label, n), e.group) for n, e in enumerate(EXAMPLES[:60])]
    pandas.DataFrame(rows, columns=["text", "label", "group"]).to_csv("t.csv", index=False)
    words = ["t.csv", "--vectors", glove, "--epochs", 2, "--jobs", 1, "-o", "m.model"]
    return command("train", *words, *options)


def test_a_network_learns_a_users_levels(command, glove):
    names, home = ["oak", "sapling", "seed"], Path(os.environ["DIFFICULTY_HOME"])
    before = set(home.glob("networks/*"))
    options = ["--method", "bca", "--levels", "seed,sapling,oak"]
    result = train(command, glove, lambda label, _: names[label], *options)
    assert result.status == 0
    rows = ("On 12 texts from 4 held-out groups", "Your model", "Length alone", "Best formula")
    assert all(row in result.out for row in rows)
    assert set(home.glob("networks/*")) == before
    hard, _, easy = difficulty.Scorer.load("m.model").score_many(map(opening, EXAMPLES[:3]))
    assert (hard.level, easy.level, hard.grade) == ("oak", "seed", None)
    assert hard.low < hard.score < hard.high


def test_a_network_learns_a_continuous_ease_score(command, glove):
    result = train(command, glove, lambda label, n: 100 * label + n / 10, "--method", "rnn")
    assert "measure ease" in result.out
    hard, _, easy = difficulty.Scorer.load("m.model").score_many(map(opening, EXAMPLES[:3]))
    assert 0 < hard.score < 100 < easy.score < 206
    assert hard.level is None


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("run science --kb wordnet", "--kb does not apply to the science corpus"),
        ("run science --label-column grade", "--label-column does not apply"),
        ("run science --networks bca,lstm", "no network 'LSTM'. Choose from: RNN, RNN-600"),
        ("run science --vectors absent.txt", "does not exist"),
        ("run sample --epochs 3", "--epochs goes with the science corpus only"),
        ("train t.csv -o m.model --vectors t.csv", "--vectors goes with a network"),
        ("train t.csv -o m.model --method han --features all", "--features goes with --method"),
        ("train t.csv -o v.txt --method han --vectors v.txt", "is also an input"),
    ],
)
def test_an_option_that_does_not_apply_is_refused(command, neural, words, message):
    for name in ("t.csv", "v.txt"):
        Path(name).touch()
    result = command(*words.split())
    assert result.status == 2
    assert message in result.err
    assert not Path("runs").exists()


def test_a_network_of_format_version_1_scores_and_explains(command, neural, stored):
    words, text = ["-", "--model", stored / "model-1-network.model"], b"Acid flux. Gene zebra."
    found = json.loads(command("score", *words, "--format", "jsonl", stdin=text).out)
    assert (found["score"], found["level"]) == (pytest.approx(7.93, abs=0.005), "9")
    assert "attention" in command("explain", *words, stdin=text).out.lower()
