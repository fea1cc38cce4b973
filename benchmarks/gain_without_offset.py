"""A run's ablation again, without `offset`, which follows a text's length.

python benchmarks/gain_without_offset.py RUN_FOLDER...
"""

import sys

from difficulty import load_run
from difficulty.core.dataset import Dataset
from difficulty.evaluation.gains import RepeatedFolds
from difficulty.features.catalogue import CATALOGUE

if __name__ == "__main__":
    for run in map(load_run, sys.argv[1:]):
        table, names = (
            run.features,
            [name for name in run.metrics["importance"] if name != "offset"],
        )
        rows = (table[names].to_numpy(), table["label"].to_numpy(), table["group"].to_numpy(str))
        data = Dataset(tuple(names), *rows, len(run.metrics["levels"]))
        language = [name for name in names if CATALOGUE[name].factor == "language"]
        folds = RepeatedFolds(data, run.metrics["settings"]["seed"], jobs=1)
        alone, both = folds.validate([language, names])
        gain = both.gain_over(alone)
        print(
            f"{run.folder}: knowledge gains {gain.value:+.3f} ({gain.low:+.3f} to {gain.high:+.3f})"
        )
