"""Estimate a level for every common English word, and write the table that ships in the package.

    python pipelines/build_word_levels.py       # needs the neural extra

The CEFR-J and Octanove lists give about 8,700 headwords a level. A small network learns that level
from a word's frequency, length, vector and place on the Dale-Chall list, and gives one to the rest.
No labelled text is used, so every corpus is unseen to this table.
"""

from collections.abc import Sequence

import numpy as np
from scipy.stats import spearmanr
from sklearn.ensemble import BaggingRegressor
from sklearn.neural_network import MLPRegressor
from wordfreq import top_n_list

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
    steps = np.round(np.clip(list(table.values()), 0, 5) / vocabulary.LEVEL_STEP).astype(np.uint8)
    arrays = {"words": np.frombuffer("\n".join(table).encode(), np.uint8), "levels": steps}
    vocabulary.FORMAT.write(vocabulary.WORD_LEVELS, {}, arrays)


if __name__ == "__main__":
    main()
