"""The corpus that a run's CORPUS argument names, but for `science`, which has its own run."""

from pathlib import Path

from difficulty.core.errors import DifficultyError
from difficulty.corpora import bio, newsela, onestop, own, sample
from difficulty.corpora.corpus import Corpus

_OPEN = {"bio": bio.load, "onestop": onestop.load, "sample": sample.load}


def load_corpus(name: str, data: Path | None, labelling: own.Labelling) -> Corpus:
    """A known name comes before a path; write `./sample` for a folder of that name."""
    if data and name != "newsela":
        raise DifficultyError("--data gives the folder of Newsela, and goes with no other corpus.")
    if name not in ("newsela", *_OPEN):
        if Path(name).exists():
            return own.load(Path(name), labelling)
        raise DifficultyError(
            f"There is no corpus, file or folder {name!r}. "
            f"Corpora: newsela, {', '.join(_OPEN)}, science."
        )
    if labelling != own.Labelling():
        raise DifficultyError(f"Columns and --levels describe your own data, not {name}.")
    return _OPEN[name]() if name in _OPEN else newsela.load(data or newsela.DEFAULT_FOLDER)
