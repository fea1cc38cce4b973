"""The corpus that a run's CORPUS argument names."""

from pathlib import Path

from difficulty.core.errors import DifficultyError
from difficulty.corpora import bio, newsela, onestop, sample
from difficulty.corpora.corpus import Corpus

_OPEN = {"bio": bio.load, "onestop": onestop.load, "sample": sample.load}


def load_corpus(name: str, data: Path | None = None) -> Corpus:
    if name == "newsela":
        return newsela.load(data or newsela.DEFAULT_FOLDER)
    if data:
        raise DifficultyError("--data gives the folder of Newsela, and goes with no other corpus.")
    if name not in _OPEN:
        raise DifficultyError(
            f"There is no corpus {name!r}. Choose from: newsela, {', '.join(_OPEN)}."
        )
    return _OPEN[name]()
