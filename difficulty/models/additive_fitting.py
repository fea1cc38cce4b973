"""Fitting an additive model by penalised least squares on the slopes between its knots."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy import linalg, optimize

from difficulty.models.additive import Additive

_QUANTILES = (0, 0.02, 0.2, 0.5, 0.8, 0.98, 1)


@dataclass(frozen=True)
class Penalty:
    """`size` shrinks the slopes, and `bend` their changes, both against a mean squared error."""

    size: float
    bend: float


@dataclass(frozen=True)
class Sample:
    """Labelled rows. Only differences within a block count, so each block has its own zero.

    `linear` holds further columns, which get a plain weight each, under a ridge penalty of 1.
    """

    values: np.ndarray
    targets: np.ndarray
    blocks: np.ndarray
    weight: float = 1.0
    linear: np.ndarray | None = None


class AdditiveFit:
    """The least-squares problem of some samples, to be solved under any penalty.

    Effects are centred on the first sample, and the base is that sample's mean target.
    """

    def __init__(self, samples: Sequence[Sample]) -> None:
        pooled = np.vstack([sample.values for sample in samples])
        columns = [column[~np.isnan(column)] for column in pooled.T]
        self._knots = np.array([np.quantile(c if len(c) else [0], _QUANTILES) for c in columns])
        spreads = np.array([column.std() if len(column) else 0 for column in columns])
        # Slopes are for each standard deviation of a feature, so one penalty suits them all.
        self._widths = np.diff(self._knots) / np.where(spreads > 1e-12, spreads, np.inf)[:, None]
        self._centres = defined_mean(self._ramps(samples[0].values))
        self._typical = defined_mean(samples[0].values)
        self._base = float(samples[0].targets.mean())
        size = self._widths.size
        moments = np.sum([self._moments_of(sample) for sample in samples], axis=0)
        # The linear columns are solved out here, which leaves a problem in the slopes alone.
        own, linear = slice(size + 1), slice(size + 1, None)
        ridged = moments[linear, linear] + np.eye(len(moments) - size - 1)
        self._through = linalg.solve(ridged, moments[linear, own], assume_a="pos")
        self._moments = moments[own, own] - moments[own, linear] @ self._through

    def _moments_of(self, sample: Sample) -> np.ndarray:
        ramps = np.nan_to_num(self._ramps(sample.values) - self._centres)
        columns = [ramps.reshape(len(ramps), -1), sample.targets, sample.linear]
        rows = np.column_stack([each for each in columns if each is not None])
        rows = _less_block_means(rows, sample.blocks)
        return rows.T @ rows * (sample.weight / len(rows))

    def _ramps(self, values: np.ndarray) -> np.ndarray:
        """How far each value has gone along each stretch between two knots."""
        gone = (values[:, :, None] - self._knots[:, :-1]) / np.diff(self._knots).clip(1e-300)
        return gone.clip(0, 1) * self._widths

    def solve(self, penalty: Penalty, signs: Sequence[int] | None = None) -> Additive:
        """With `signs`, each effect may only rise (1) or only fall (-1)."""
        features, stretches = self._widths.shape
        changes = np.diff(np.eye(stretches), axis=0)
        each = penalty.size * np.eye(stretches) + penalty.bend * changes.T @ changes
        gram = self._moments[:-1, :-1] + np.kron(np.eye(features), each)
        if signs is None:
            slopes = linalg.solve(gram, self._moments[:-1, -1], assume_a="pos")
        else:
            flips, root = np.repeat(signs, stretches), linalg.cholesky(gram)
            target = linalg.solve_triangular(root, self._moments[:-1, -1], trans="T")
            slopes = flips * optimize.nnls(root * flips, target, maxiter=100 * len(root))[0]
        slopes = slopes.reshape(features, stretches)
        heights = np.pad(np.cumsum(slopes * self._widths, axis=1), ((0, 0), (1, 0)))
        heights -= (slopes * self._centres).sum(axis=1)[:, None]
        return Additive(self._base, self._knots, heights, self._typical)

    def linear_weights(self, solved: Additive) -> np.ndarray:
        """The weights of the `linear` columns that go with a solution."""
        slopes = np.diff(solved.heights) / np.where(self._widths > 0, self._widths, np.inf)
        return self._through[:, -1] - self._through[:, :-1] @ slopes.ravel()


def defined_mean(rows: np.ndarray) -> np.ndarray:
    """The mean of the rows, less what is undefined; 0 where everything is."""
    return np.nansum(rows, axis=0) / (~np.isnan(rows)).sum(axis=0).clip(1)


def _less_block_means(rows: np.ndarray, blocks: np.ndarray) -> np.ndarray:
    _, numbers, sizes = np.unique(blocks, return_inverse=True, return_counts=True)
    sums = np.zeros((len(sizes), rows.shape[1]))
    np.add.at(sums, numbers, rows)
    return rows - (sums / sizes[:, None])[numbers]
