import json
import random
from dataclasses import replace
from pathlib import Path

import pandas
import pytest

import difficulty
from difficulty.corpora import sample
from difficulty.features.catalogue import feature_set

MODELS = ["ENSEMBLE", "GCN", "TOP-1", "LEN", "ALL"]
SCORES = {"f1", "precision", "recall", "accuracy", "pairwise_accuracy"}


def test_newsela_runs_from_raw_files_and_a_seed_repeats(command, newsela_folder, quick_classifiers):
    words = ["run", "newsela", "--data", newsela_folder, "--jobs", 1, "--seed", 4]
    result = command(*words)
    assert result.status == 0
    assert all(name in result.out for name in MODELS)
    metrics = json.loads(Path("runs/newsela/metrics.json").read_text())
    assert (metrics["corpus"], metrics["documents"]) == ("newsela", 60)
    assert metrics["knowledge_base"] == "WordNet 3.0"
    assert {name: set(row) for name, row in metrics["models"].items()} == dict.fromkeys(
        MODELS, SCORES
    )
    table = pandas.read_csv("runs/newsela/features.csv")
    assert list(table) == ["id", "group", "label", "split", *feature_set("thesis")]
    assert (table.groupby("group")["split"].nunique() == 1).all()
    predictions = pandas.read_csv("runs/newsela/predictions.csv")
    assert (predictions["LEN"] == predictions["label"]).mean() == metrics["models"]["LEN"][
        "accuracy"
    ]
    assert len(pandas.read_csv("runs/newsela/tables/table_a_1.csv")) == 14
    command(*words, "--out", "again")
    assert json.loads(Path("again/metrics.json").read_text()) == metrics


def test_the_transductive_gcn_is_an_option(command, quick_classifiers, neural, mirror, monkeypatch):
    from difficulty.models import gcn_training

    small = replace(gcn_training.Settings(), hidden=8, embedding=4, epochs=2)
    monkeypatch.setattr(gcn_training, "Settings", lambda: small)
    Path("own.csv").write_text("text,level\nI am here. It is fun.,A1\nAlas. Woe betide us.,C2\n")
    result = command(
        "run", "sample", "--gcn", "transductive", "--gcn-passages", "own.csv", "--jobs", 1
    )
    assert result.status == 0
    assert "model-written" in result.out
    # Two epochs leave every text near the middle, where the shipped network does not.
    assert pandas.read_csv("runs/sample/features.csv")["gcn_level"].between(2, 3).all()


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["newsela"], "on request"),
        (["nonsense"], "no corpus, file or folder 'nonsense'"),
        (["sample", "--extra-features", "runs/sample/features.csv"], "Use a copy"),
        (["sample", "--data", "."], "--data"),
        (["sample", "--gcn-passages", "a.csv"], "--gcn transductive"),
    ],
)
def test_a_wrong_call_is_explained(command, words, message):
    result = command("run", *words)
    assert result.status == 2
    assert message in result.err


def test_a_users_table_with_extra_features_and_hostile_names(command, quick_classifiers):
    generator, hostile = random.Random(0), "<script>$\\x$"
    rows = [
        (f"={n}{hostile}", e.document.text, generator.choice(["soft", hostile]), e.group)
        for n, e in enumerate(sample.load().examples)
    ]
    table = pandas.DataFrame(
        [*rows, ("blank", "", "soft", "")], columns=["id", "text", "tier", "group"]
    )
    table.to_csv("mine.csv", index=False, sep=";")
    table["noise"] = [generator.random() for _ in table.index]
    table[hostile] = table["noise"] + (table["tier"] == "soft")
    table[["id", "noise", hostile]].to_csv("extra.csv", index=False)
    result = command(
        "run", "mine.csv", "--label-column", "tier", "--levels", f"soft,{hostile}",
        "--extra-features", "extra.csv", "--jobs", 1,
    )  # fmt: skip
    assert result.status == 1
    assert "Left out blank: The text has no words." in result.err
    run = difficulty.load_run("runs/mine")
    gains = {name: row["gain"] for name, row in run.metrics["extra_features"].items()}
    assert gains["noise"]["low"] <= 0 <= gains["noise"]["high"]
    assert gains[hostile]["low"] > 0
    assert run.features.index.tolist() == [row[0] for row in rows]
    assert "f1_easy" in run.metrics["models"]["ENSEMBLE"]
    assert "<script>" not in Path("runs/mine/report.html").read_text("utf-8")
    assert len(list(Path("runs/mine/figures").iterdir())) == 11
    folds = pandas.read_csv("runs/mine/out_of_fold.csv")
    assert len(folds) == 5 * len(rows)
    assert folds["id"].str.startswith("'=").all()


def test_too_few_groups_get_a_clear_message(command):
    Path("few.csv").write_text("text,label\nA cat.,1\nAn enzyme.,2\n")
    result = command("run", "few.csv")
    assert result.status == 2
    assert "at least 10 groups" in result.err
