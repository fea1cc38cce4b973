import numpy as np
import pytest

from difficulty.evaluation.gains import rank_correlation
from difficulty.evaluation.rank_bootstrap import resampled_spearman


@pytest.mark.parametrize("seed", range(5))
def test_it_matches_spearman_on_each_resample_written_out(seed):
    random = np.random.default_rng(seed)
    groups = random.permutation(np.arange(40) % 4)
    labels = np.array([7, 7, 9.5, 11.5])[groups]
    scores = (labels + 3 * random.normal(size=40)).round()
    weights = np.vstack([[2, 2, 0, 0], random.multinomial(4, [0.25] * 4, 20)])
    resamples = [np.repeat(np.arange(40), drawn[groups]) for drawn in weights]
    expected = [rank_correlation(scores[rows], labels[rows]) for rows in resamples]
    assert np.isnan(expected[0])
    assert resampled_spearman(scores, labels, groups, weights) == pytest.approx(
        expected, nan_ok=True
    )
