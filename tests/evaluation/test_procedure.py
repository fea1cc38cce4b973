import numpy as np
import pytest
from sklearn.pipeline import Pipeline

from difficulty.core.splits import grouped_folds, hold_out
from difficulty.evaluation.procedure import cefr_labels, run_procedure
from difficulty.features.catalogue import LENGTHS

NAMES = ("group", "signal", "gcn_level")


@pytest.fixture
def data(planted):
    data = planted(NAMES + LENGTHS, "signal")
    data.values[:, 2] = 2
    # Both sets of columns start with the group, so that a spy can read it.
    data.values[:, 0] = data.values[:, 3] = data.groups
    return data


def test_no_model_ever_predicts_a_group_that_it_was_fitted_on(data, quick_classifiers, monkeypatch):
    """This watches every fit and prediction: comparing, tuning, the stack's folds, the hold-out."""
    fitted, calls, fit = set(), [], Pipeline.fit

    def spying_fit(self, values, labels):
        is_member = np.all(values[:, 0] == values[:, 0].round()) and values[:, 0].max() > 1
        self.groups_ = set(values[:, 0]) if is_member else None
        fitted.update(self.groups_ or ())
        return fit(self, values, labels)

    def watch(model, values):
        if model.groups_:
            calls.append((len(model.groups_), model.groups_ & set(values[:, 0])))

    monkeypatch.setattr(Pipeline, "fit", spying_fit)
    for name in ("predict", "predict_proba", "decision_function"):
        method = Pipeline.__dict__[name]

        def spying(self, method=method):
            bound = method.__get__(self, Pipeline)
            return lambda values: watch(self, values) or bound(values)

        monkeypatch.setattr(Pipeline, name, property(spying))
    outcome = run_procedure(data, NAMES, seed=0, jobs=1)
    assert not any(shared for _, shared in calls)
    # 32 groups train: all of them, nine tenths in the outer folds, four fifths in the stack's.
    assert {size for size, _ in calls} == {32, 29, 28, 26, 25}
    assert fitted.isdisjoint(data.groups[outcome.test])
    assert np.mean(outcome.predictions["ENSEMBLE"] == data.labels[outcome.test]) > 0.6
    assert [len(w.compared) for w in outcome.workflows.values()] == [14, 14, 14]
    assert [len(w.tuned) for w in outcome.workflows.values()] == [5, 5, 5]


@pytest.mark.parametrize("seed", range(10))
def test_folds_part_the_rows_and_keep_uneven_groups_whole(seed):
    generator = np.random.default_rng(seed)
    labels, groups = generator.integers(0, 3, 200), generator.integers(0, 50, 200)
    folds = grouped_folds(labels, groups, 10, seed)
    assert sorted(np.concatenate([test for _, test in folds])) == list(range(200))
    for train, test in [*folds, hold_out(labels, groups, seed)]:
        assert set(groups[train]).isdisjoint(groups[test])
    assert len(set(groups[hold_out(labels, groups, seed)[1]])) == 10


@pytest.mark.parametrize("seed", range(10))
def test_a_large_group_or_a_rare_level_does_not_skew_the_hold_out(seed):
    groups = np.concatenate([np.zeros(200, int), np.arange(1, 100)])
    labels = (groups >= 90).astype(int)
    _, test = hold_out(labels, groups, seed)
    assert (len(set(groups[test])), labels[test].sum()) == (20, 2)


@pytest.mark.parametrize(
    ("levels", "expected"),
    [
        (2, [0, 0, 0, 1, 1, 1]),
        (3, [0, 0, 1, 1, 2, 2]),
        (5, [0, 1, 2, 2, 3, 4]),
        (6, [0, 1, 2, 3, 4, 5]),
    ],
)
def test_the_gcn_baseline_maps_c2_to_a1_as_the_thesis_does(levels, expected):
    assert cefr_labels(np.arange(6.0), levels).tolist() == expected
