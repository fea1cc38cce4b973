"""Build the model that ships as `--model accurate`. It needs the `encoder` extra.

python pipelines/train_accurate.py
"""

from difficulty.core import progress
from difficulty.experiments.accurate_recipe import Encoded, fit_accurate
from difficulty.experiments.graded_corpora import training_corpora
from difficulty.models.model_file import SHIPPED_MODELS

if __name__ == "__main__":
    with progress.shown():
        corpora = {name: Encoded.of(corpus) for name, corpus in training_corpora().items()}
    fit_accurate(corpora).model.write(SHIPPED_MODELS["accurate"])
