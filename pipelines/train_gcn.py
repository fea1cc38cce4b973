"""Train the CEFR network that ships in the package, and print its held-out figures.

    python pipelines/train_gcn.py [--passages TABLE] [-o FILE]      # needs the neural extra

A tenth of the labelled words is held out for the figures, and another tenth, with CEFR-SP's
development files, served to choose the settings. Only the Wiki-Auto part of CEFR-SP is trained on,
so that the weights carry no non-commercial terms.
"""

import argparse
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from scipy.stats import spearmanr
from sklearn.linear_model import LogisticRegression
from wordfreq import top_n_list

from difficulty.core import progress
from difficulty.corpora import cefr, onestop
from difficulty.models import gcn, gcn_training
from difficulty.text.analysis import analyse

SETTINGS = gcn_training.Settings(learning_rate=0.01, dropout=0.3, hidden=32, embedding=32)
# Frequent words get a node and an embedding even if no training passage has them.
VOCABULARY = 25_000
SEED = 0


def shapes(passages: Sequence[gcn.Passage]) -> np.ndarray:
    """The baseline's inputs: length, mean word length, mean frequency and lowest frequency."""
    rows = []
    for passage in passages:
        words = np.array([gcn.word_shape(word) for word in passage])
        rows.append([np.log(len(passage)), *words.mean(axis=0), words[:, 1].min()])
    return np.array(rows)


def baseline(
    train: Sequence[gcn.Passage], levels: Sequence[Sequence[int]], test: Sequence[gcn.Passage]
) -> np.ndarray:
    inputs = np.repeat(shapes(train), list(map(len, levels)), axis=0)
    model = LogisticRegression(max_iter=5000).fit(inputs, np.concatenate(levels))
    probabilities = np.zeros((len(test), len(cefr.LEVELS)))
    probabilities[:, model.classes_] = model.predict_proba(shapes(test))
    return probabilities


def report(title: str, probabilities: np.ndarray, levels: Sequence[Sequence[int]]) -> None:
    """Accuracy is the agreement with a rater, averaged over the raters."""
    accuracy = np.mean(probabilities.argmax(axis=1)[:, None] == np.array(levels))
    rho = spearmanr(probabilities @ np.arange(len(cefr.LEVELS)), np.mean(levels, axis=1))[0]
    print(f"{title:<36} n={len(levels):<5} accuracy {accuracy:.3f}  Spearman {rho:.3f}")


def report_onestop(network: gcn.CefrNetwork) -> None:
    examples = onestop.load().examples
    levels = np.array([network.level(analyse(e.document.text)) for e in examples]).reshape(-1, 3)
    means = dict(zip(onestop.LEVELS, levels.mean(axis=0).round(2).tolist(), strict=True))
    print(f"OneStopEnglish: {means}; in order: {np.all(np.diff(levels) > 0, axis=1).mean():.1%}")


def main() -> None:
    parser = argparse.ArgumentParser(description="Train the shipped CEFR network.")
    parser.add_argument("--passages", type=Path, help="your own table of `text` and `level`")
    parser.add_argument("-o", "--output", type=Path, default=gcn.SHIPPED_GCN)
    arguments = parser.parse_args()
    own = arguments.passages
    labelled = cefr.own_passages(own) if own else cefr.sentences("train", permissive=True)
    passages = gcn_training.LabelledPassages.of(labelled)
    word_levels = cefr.word_levels()
    shuffled = np.random.default_rng(SEED).permutation(sorted(word_levels)).tolist()
    tested, trained = shuffled[: len(shuffled) // 10], shuffled[len(shuffled) // 10 :]
    vocabulary = [*word_levels, *filter(str.isalpha, top_n_list("en", VOCABULARY))]
    with progress.shown():
        known = {word: word_levels[word] for word in trained}
        network = gcn_training.fit(passages, [], known, vocabulary, SETTINGS, SEED)
    gcn_training.save(network, arguments.output, passages.by_sentence)

    nodes = np.searchsorted(network.graph.words, tested)
    truth = [[word_levels[word]] for word in tested]
    report("Words, GCN", network.probabilities()[0][nodes], truth)
    guessed = baseline([[w] for w in known], [[n] for n in known.values()], [[w] for w in tested])
    report("Words, frequency and length", guessed, truth)
    stored, test = (
        gcn.CefrNetwork(arguments.output),
        gcn_training.LabelledPassages.of(cefr.sentences("test")),
    )
    report("Sentences, GCN", stored.probabilities(test.passages), test.levels)
    guessed = baseline(passages.passages, passages.levels, test.passages)
    report("Sentences, frequency and length", guessed, test.levels)
    report_onestop(stored)


if __name__ == "__main__":
    main()
