"""A run's folder, opened for analysis."""

from dataclasses import dataclass, field
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pandas

from difficulty.core.errors import DifficultyError
from difficulty.core.inert import from_cell
from difficulty.core.run_folder import MODEL, NETWORK, read_metrics

if TYPE_CHECKING:
    import shap


@dataclass(frozen=True, eq=False)
class Run:
    """The tables are indexed by `id`, and keep the thesis's labels: 0 is the hardest.

    In a `science` run, labels and predictions are grades.
    """

    folder: Path
    metrics: dict[str, Any] = field(repr=False)
    features: pandas.DataFrame = field(repr=False)
    predictions: pandas.DataFrame = field(repr=False)

    @property
    def model_path(self) -> Path:
        """The run's ENSEMBLE, or a `science` run's network, for `Scorer.load`."""
        return self.folder / (NETWORK if NETWORK in self.metrics["files"] else MODEL)

    def shap_values(self) -> "shap.Explanation":
        """ENSEMBLE's held-out SHAP values, for `shap.plots`. `instance_names` has the ids."""
        if "importance" not in self.metrics:
            raise DifficultyError("A science run has no ENSEMBLE, and so no SHAP values.")
        import shap

        table, names = _read(self.folder / "shap.csv"), list(self.metrics["importance"])
        return shap.Explanation(
            table[names].to_numpy(),
            table["base"].to_numpy(),
            self.features.loc[table.index, names].to_numpy(),
            feature_names=names,
            instance_names=table.index.tolist(),
        )


def load_run(folder: str | PathLike[str]) -> Run:
    """Open a folder that `python -m difficulty.run` wrote."""
    path = Path(folder)
    metrics = read_metrics(path)
    return Run(path, metrics, _read(path / "features.csv"), _read(path / "predictions.csv"))


def _read(path: Path) -> pandas.DataFrame:
    try:
        converters = dict.fromkeys(("id", "group"), from_cell)
        table = pandas.read_csv(path, converters=converters)
        return table.set_index("id")
    except (OSError, ValueError, KeyError) as error:
        raise DifficultyError(f"{path} is missing or damaged. Repeat the run.") from error
