import numpy as np
import pytest

from difficulty.models.additive import Additive
from difficulty.models.additive_fitting import AdditiveFit, Penalty, Sample
from difficulty.models.scale import Margins, Scale

SLIGHT = Penalty(1e-9, 1e-9)


def test_a_bend_is_recovered_and_each_block_keeps_its_own_zero():
    generator = np.random.default_rng(0)
    values, blocks = generator.normal(size=(2001, 2)), generator.integers(0, 3, 2001)
    truth = 2 * (values[:, 0] - np.median(values[:, 0])).clip(0) - values[:, 1]
    model = AdditiveFit([Sample(values, truth + 10 * blocks, blocks)]).solve(SLIGHT)
    assert model.effects(values).sum(axis=1) == pytest.approx(truth - truth.mean(), abs=1e-4)
    assert model.effects(values).mean(axis=0) == pytest.approx([0, 0], abs=1e-9)


@pytest.mark.parametrize("seed", range(5))
def test_signs_hold_whatever_the_data_says(seed):
    generator = np.random.default_rng(seed)
    values = generator.normal(size=(200, 4))
    values[:, 2], values[::7, 0], values[:, 3] = values[:, 2] > 1, np.nan, np.nan
    sample = Sample(values, np.sin(3 * values[:, 1]) + generator.normal(size=200), np.zeros(200))
    model = AdditiveFit([sample]).solve(Penalty(0.001, 0.001), signs=[1, -1, 1, 1])
    steps = np.diff(model.effects(np.tile(np.linspace(-5, 5, 99), (4, 1)).T), axis=0)
    assert (steps * [1, -1, 1, 1] >= -1e-12).all()
    assert not model.effects(np.full((1, 4), np.nan)).any()


def test_margins_cover_four_fifths_and_always_widen_for_shorter_text():
    errors = np.linspace(-1, 1, 1001)
    margins = Margins.measure(
        [(np.array([10]), 3 * errors), (np.array([100]), errors), (np.array([1000]), 2 * errors)]
    )
    assert margins.at(10) == pytest.approx(2.4)
    assert margins.at(3) > margins.at(10) > margins.at(100) > margins.at(1000) == margins.at(9999)


def test_a_grade_is_kept_within_school_and_college():
    scale = Scale("grades", ["A1", "A2"], [2.0])
    assert [(scale.grade(s), scale.name(s)) for s in (-3, 6.6, 40)] == [
        (1, "A1"),
        (7, "A2"),
        (17, "A2"),
    ]


def test_linear_columns_are_fitted_together_with_the_effects():
    generator = np.random.default_rng(0)
    values, noise = generator.normal(size=(2, 4000, 1))
    linear = 100 * (values + noise)  # so wide that the ridge penalty is nothing to it
    targets = 2 * values[:, 0] + 0.03 * linear[:, 0]
    problem = AdditiveFit([Sample(values, targets, np.zeros(4000), linear=linear)])
    additive = problem.solve(Penalty(1e-9, 1e-9))
    assert problem.linear_weights(additive) == pytest.approx([0.03], abs=1e-4)
    assert np.diff(additive.scores(np.array([[0.0], [1.0]]))) == pytest.approx(2, abs=0.01)


def test_an_effect_is_the_line_through_its_knots_also_where_they_coincide():
    generator = np.random.default_rng(1)
    knots = np.sort(generator.integers(0, 5, (40, 7)), axis=1).astype(float)
    heights = np.sin(knots + np.arange(40)[:, None])
    values = generator.integers(-4, 20, (50, 40)) / 4
    expected = [np.interp(*column) for column in zip(values.T, knots, heights, strict=True)]
    found = Additive(0, knots, heights, np.zeros(40)).effects(values)
    np.testing.assert_allclose(found.T, expected, atol=1e-12)
