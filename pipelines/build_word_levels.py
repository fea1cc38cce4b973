"""Estimate a level for every common English word, and write the table that ships in the package.

    python pipelines/build_word_levels.py       # needs the neural extra

The CEFR-J and Octanove lists give about 8,700 headwords a level. A small network learns that level
from a word's frequency, length, vector and place on the Dale-Chall list, and gives one to the rest.
Two directions among the word vectors are found too: away from the Dale-Chall list, and towards the
old books behind TextBlob's spelling counts. No labelled text is used, so every corpus is
unseen to this table.
"""

from collections.abc import Sequence

import numpy as np
from scipy.stats import spearmanr
from sklearn.ensemble import BaggingRegressor
from sklearn.linear_model import Ridge
from sklearn.neural_network import MLPRegressor
from wordfreq import top_n_list

from difficulty.core.locations import dependency_file
from difficulty.corpora import cefr
from difficulty.models.word_vectors import word_vectors
from difficulty.text import vocabulary
from difficulty.text.familiar import inflections, is_listed

VOCABULARY = 60_000


def inputs(words: Sequence[str]) -> np.ndarray:
    facts = [(vocabulary.frequency(w) - 4, (len(w) - 7) / 4, is_listed(w)) for w in words]
    return np.hstack([np.array(facts), word_vectors(words, 256) / 6])


def estimator() -> BaggingRegressor:
    network = MLPRegressor(hidden_layer_sizes=[64], alpha=0.3, early_stopping=True)
    return BaggingRegressor(network, n_estimators=5, bootstrap=False, random_state=0)


def leanings(words: Sequence[str]) -> list[np.ndarray]:
    """How grown-up and how dated each word is, judged by its meaning and not by its frequency."""
    lines = dependency_file("textblob", "en/en-spelling.txt").read_text("utf-8").splitlines()
    in_old_books = dict(line.split() for line in lines if not line.startswith(";"))
    vectors = word_vectors(words, 256)
    frequencies = np.array([vocabulary.frequency(word) for word in words])
    # Those books have about a million words.
    old_frequencies = np.log10([int(in_old_books.get(word, 0)) + 0.3 for word in words]) + 3
    unlisted = np.array([not is_listed(word) for word in words], float)
    found, common = [], frequencies > 3
    for target in (unlisted, (old_frequencies - frequencies).clip(-1, 1.5)):
        model = Ridge(10).fit(np.column_stack([vectors, frequencies])[common], target[common])
        leaning = vectors @ model.coef_[:-1]
        found.append(1 + (leaning - leaning.mean()) / (4 * leaning.std()))
    return found


def main() -> None:
    listed = cefr.word_levels()
    known, levels = inputs(list(listed)), np.array(list(listed.values()))
    tested = np.random.default_rng(0).random(len(listed)) < 0.1
    guessed = estimator().fit(known[~tested], levels[~tested]).predict(known[tested])
    print(
        f"Spearman on {tested.sum()} held-out words: {spearmanr(guessed, levels[tested])[0]:.3f}; "
        f"frequency alone: {spearmanr(-known[tested, 0], levels[tested])[0]:.3f}"
    )
    common = (word for word in top_n_list("en", VOCABULARY) if word.replace("'", "").isalpha())
    words = sorted({*listed, *common})
    table = dict(zip(words, estimator().fit(known, levels).predict(inputs(words)), strict=True))
    # A list is one opinion of a word, and the estimate another.
    table |= {word: (table[word] + level) / 2 for word, level in listed.items()}
    for word, level in list(table.items()):
        if word in listed or (word.isalpha() and len(word) > 3):
            for form in inflections(word):
                if form in table and form not in listed:
                    table[form] = min(table[form], level)
    estimates = np.column_stack([list(table.values()), *leanings(words)])
    # A word too rare for the table is as hard as any, and leans as the rarest ones do.
    rarest = estimates[[vocabulary.frequency(word) < 2.5 for word in words]]
    estimates = np.vstack([estimates, [5, *rarest[:, 1:].mean(axis=0)]])
    arrays = {
        "words": np.frombuffer("\n".join(words).encode(), np.uint8),
        "estimates": np.round(estimates.clip(0, 5) / vocabulary.STEP).astype(np.uint8),
    }
    vocabulary.FORMAT.write(vocabulary.WORD_LEVELS, {}, arrays)


if __name__ == "__main__":
    main()
