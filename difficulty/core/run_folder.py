"""A run's folder. Its files are written aside and moved in together, so a failure loses nothing."""

import json
import math
import shutil
import tempfile
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from difficulty.core.container import Format
from difficulty.core.csv_output import write_csv
from difficulty.core.errors import DifficultyError

FORMAT = Format("run", 1)
METRICS = "metrics.json"
MODEL = "ensemble.model"
NETWORK = "network.model"
_ENTRIES = (
    *("features.csv", "lengths.csv", "predictions.csv", "folds.csv", "out_of_fold.csv", "shap.csv"),
    *("timings.json", "report.html", "tables", "figures", "questions.csv", MODEL, NETWORK),
)


def read_metrics(folder: Path) -> dict[str, Any]:
    path = folder / METRICS
    try:
        metrics = json.loads(path.read_bytes())
        FORMAT.check(path, metrics["format"], metrics["format_version"])
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise DifficultyError(
            f"{folder} is not a run's folder: it has no usable {METRICS}."
        ) from error
    return metrics


class RunWriter:
    def __init__(self, scratch: Path) -> None:
        self._scratch = scratch
        self.files: list[str] = []

    def path(self, name: str) -> Path:
        """Where to write the run's file of this name."""
        self.files.append(name)
        (self._scratch / name).parent.mkdir(exist_ok=True)
        return self._scratch / name

    def csv(self, name: str, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
        with self.path(name).open("w", encoding="utf-8", newline="") as file:
            write_csv(file, header, rows)

    def json(self, name: str, content: Mapping[str, Any]) -> None:
        self.path(name).write_text(json.dumps(_without_nan(content), indent=2) + "\n", "utf-8")

    def metrics(self, content: Mapping[str, Any]) -> None:
        """Call this last: it lists the other files."""
        stamp = {"format": FORMAT.kind, "format_version": FORMAT.version}
        self.json(METRICS, {**stamp, **content, "files": sorted(self.files)})


@contextmanager
def writing_run(folder: Path) -> Iterator[RunWriter]:
    """Replace the run in `folder`, if there is one. Files that are not a run's are left alone."""
    earlier: set[str] = set()
    if (folder / METRICS).exists():
        earlier = set(read_metrics(folder)["files"])
    elif clash := next((folder / name for name in _ENTRIES if (folder / name).exists()), None):
        raise DifficultyError(f"A run would overwrite {clash}. Choose another --out.")
    folder.mkdir(parents=True, exist_ok=True)
    for left_by_a_kill in folder.glob(".unfinished-*"):
        shutil.rmtree(left_by_a_kill)
    with tempfile.TemporaryDirectory(prefix=".unfinished-", dir=folder) as scratch:
        writer = RunWriter(Path(scratch))
        yield writer
        for path in [*folder.glob("*"), *folder.glob("*/*")]:
            if path.relative_to(folder).as_posix() in earlier - set(writer.files):
                path.unlink()
        for name in writer.files:
            (folder / name).parent.mkdir(exist_ok=True)
            Path(scratch, name).replace(folder / name)


def _without_nan(value: Any) -> Any:
    if isinstance(value, Mapping):
        return {key: _without_nan(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_without_nan(item) for item in value]
    return None if isinstance(value, float) and not math.isfinite(value) else value
