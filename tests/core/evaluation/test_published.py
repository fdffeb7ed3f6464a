"""Figures that were published, or computed elsewhere by other methods."""

import numpy as np
import pytest
from scipy import stats

from mahalanobis_lab.core import evaluate, fit, from_gaussians, outliers
from mahalanobis_lab.core.evaluation.bounds import pair_bounds
from mahalanobis_lab.core.evaluation.confusion import training
from mahalanobis_lab.core.evaluation.integration import model_error
from mahalanobis_lab.core.scene.examples import example
from mahalanobis_lab.core.scene.fitting import fit_scene


@pytest.mark.parametrize(
    ("rule", "seen", "unseen", "ideal"),
    [("euclidean", 13, 19, 0.49000), ("mahalanobis", 8, 16, 0.36188), ("bayes", 6, 15, 0.32238)],
)
def test_the_labs_three_figures(lab, rule, seen, unseen, ideal):
    found = evaluate(fit_scene(lab))
    assert (found.training.rules[rule].errors, found.leave_one_out.rules[rule].errors) == (seen, unseen)
    assert found.model_errors.rules[rule].error == pytest.approx(ideal, abs=1e-4)


def test_iris_as_in_matlab_and_sas():
    model = fit_scene(example("iris"))
    grand_mean = np.concatenate([sample.values for sample in model.samples]).mean(axis=0)
    assert outliers(model).of_points([grand_mean]).distances[0] ** 2 == pytest.approx(
        [220.0667, 5.0254, 30.5804], abs=5e-5
    )
    found = evaluate(model)
    assert (found.training.rules["bayes"].errors, found.leave_one_out.rules["bayes"].errors) == (3, 4)


@pytest.mark.parametrize("width", [1, 2, 3, 8])
def test_fukunagas_unit_gaussians(width):
    identity = np.eye(width)
    model = from_gaussians({1: (np.zeros(width), identity), 2: (2.56 * identity[0], identity)})
    assert model_error(model).error == pytest.approx(0.100273, abs=5e-7)


@pytest.mark.parametrize(
    ("width", "rate", "bound"), [(1, 0.30, 0.47400), (2, 0.45, 0.46047), (3, 0.15, 0.41193)]
)
def test_the_textbooks_exercise(width, rate, bound):
    values = np.concatenate(
        [sample.values[:, :width] for sample in fit_scene(example("textbook")).samples[:2]]
    )
    model = fit(values, np.repeat([1, 2], 10))
    assert training(model).rules["bayes"].rate == pytest.approx(rate)
    assert pair_bounds(model, 0, 1).bhattacharyya == pytest.approx(bound, abs=5e-6)


def test_the_textbooks_parabola():
    model = from_gaussians({1: ([3, 6], np.diag([0.5, 2])), 2: ([3, -2], 2 * np.eye(2))})
    across = np.linspace(-2, 8, 11)
    boundary = np.column_stack([across, 3.5142 - 1.125 * across + 0.1875 * across**2])
    assert model.posteriors(boundary) == pytest.approx(0.5, abs=1e-4)
    assert pair_bounds(model, 0, 1).bhattacharyya == pytest.approx(0.008191, abs=5e-7)
    assert model_error(model).error == pytest.approx(0.002073, abs=5e-7)


def test_the_worked_examples_point_is_no_outlier():
    scene = example("people")
    point = outliers(fit_scene(scene)).of_points(scene.coordinates)
    assert point.tails[0, 0] == pytest.approx(0.21, abs=0.005)
    assert stats.chi2.sf(point.distances[0, 0] ** 2, 3) == pytest.approx(0.000003, abs=5e-7)
    assert not point.far[0]
