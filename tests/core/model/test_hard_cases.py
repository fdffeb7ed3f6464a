"""Cases in which other tools have given wrong answers."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from reference import random_groups
from scipy.stats import chi2

from mahalanobis_lab.core import LabError, SingularCovarianceError, fit, from_gaussians, mahal
from mahalanobis_lab.core.base.table import exp_text
from mahalanobis_lab.core.model.coverage import coverage, level_for
from mahalanobis_lab.core.model.predictions import Predictions
from mahalanobis_lab.core.model.priors import read_priors, with_prior
from mahalanobis_lab.core.scene.levels import parse_levels

A = np.array([[1, 1], [1, -1], [-1, 1], [-1, -1]], float)
BOTH, LABELS = np.vstack([A, A + np.array([4, 0])]), list("AAAABBBB")
DEPENDENT = np.array([[0.1, 0.2, 0.3], [0.2, 0.5, 0.7], [0.4, 0.1, 0.5], [0.7, 0.6, 1.3], [0.3, 0.3, 0.6]])


@pytest.mark.parametrize(
    "change", [lambda x: x, lambda x: x + 1e6, lambda x: x * [1e-9, 1, 1e9], lambda x: np.tile(x, (9000, 1))]
)
def test_dependent_features_are_found_in_any_units(change):
    with pytest.raises(SingularCovarianceError, match=r"x1, x2, x3 are linearly dependent \(rank 2 of 3\)"):
        mahal([[1, 1, 1]], change(DEPENDENT))


@pytest.mark.parametrize("seed", range(30))
def test_only_the_dependent_columns_are_named(seed):
    random = np.random.default_rng(seed)
    (group,) = random_groups(seed, classes=1, width=5)
    group[:, 3] = 2.5 * group[:, 0] - 0.7 * group[:, 2]
    scaled = (group + 10.0 ** random.integers(0, 6, 5)) * 10.0 ** random.integers(-12, 12, 5)
    assert fit(scaled).gaussians[0].singularity.columns == (0, 2, 3)


def test_a_thin_but_real_spread_is_not_singular():
    thin = np.array([[1, 1], [-1, -1], [1e-9, -1e-9], [-1e-9, 1e-9]])
    assert_allclose(mahal([[1e-9, -1e-9]], thin), [1.5], rtol=1e-6)


def test_too_few_samples():
    assert "needs 4 samples and has 3" in fit([[1, 2, 3], [4, 5, 7], [2, 9, 1]]).problems()[0]


@pytest.mark.parametrize("constant", [[5.0] * 4, [0.3, 0.1 + 0.2, 0.3, 0.3], [0.0] * 4])
def test_a_constant_feature_is_named_with_its_class(constant):
    assert fit(np.column_stack([A, constant]), ["A"] * 4).problems() == [
        "Class A's Σ has no inverse: there is no variation in x3."
    ]


def test_mixed_scales_are_not_singular():
    assert_allclose(mahal([[2e-6, 0]], A * [1e-6, 1e6]), [3])


def test_small_values_are_not_singular():
    assert_allclose(fit(BOTH * 0.001, LABELS).posteriors([0.001, 0])[0, 0], 0.952574, atol=6e-7)


def test_the_divisor_is_n_minus_1_unless_asked():
    assert_allclose(fit(BOTH, LABELS).posteriors([1, 0])[0, 0], 0.952574, atol=6e-7)
    assert_allclose(fit(BOTH, LABELS, estimator="mle").posteriors([1, 0])[0, 0], 0.982014, atol=6e-7)


@pytest.mark.parametrize("factor", [1, 0.001, 0.1, 7e11])
@pytest.mark.parametrize("rule", ["euclidean", "mahalanobis", "bayes"])
def test_an_underflowing_tie_is_a_tie_for_the_first_class(factor, rule):
    model, point = fit(BOTH * factor, LABELS), np.array([[2.0, 100]]) * factor
    assert_allclose(model.posteriors(point), [[0.5, 0.5]])
    assert Predictions.of(model, point).decision_text(rule, 0) == "A (tie)"
    assert set(model.predict(np.tile(point, (70_000, 1)), rule)) == {"A"}
    assert Predictions.of(model, point + np.array([1e-6 * factor, 0])).decision_text(rule, 0) == "B"


def test_a_density_too_small_for_a_float_is_still_shown():
    assert exp_text(-1000 * np.log(10) + np.log(2.5)) == "2.50000e-1000"


def test_d_is_not_d_squared():
    assert_allclose([fit(A).distances([2, 0])[0, 0], mahal([2, 0], A)[0]], [1.732051, 3], atol=6e-7)


def test_coverage_is_for_the_models_dimension():
    assert_allclose([coverage(level, 3) for level in (1, 2, 3)], [0.1987, 0.7385, 0.9707], atol=6e-5)
    assert_allclose(level_for(0.95, 3), 2.795483, atol=6e-7)
    assert_allclose(parse_levels("95 %, 1", 3), [1, 2.795483], atol=6e-7)


@pytest.mark.parametrize("dimension", [1, 2, 3, 4, 13, 200])
def test_coverage_is_the_chi_squared_law(dimension):
    levels = np.array([0, 0.01, 0.5, 1, 3, 14, 100])
    assert_allclose(
        [coverage(level, dimension) for level in levels], chi2.cdf(levels**2, dimension), atol=1e-12
    )


def test_the_ellipsoids_axes():
    lengths, directions = (
        from_gaussians({"a": ([0, 0, 0], [[5, 4, 0], [4, 5, 0], [0, 0, 4]])}).gaussians[0].principal_axes()
    )
    assert_allclose(lengths, [3, 2, 1])
    assert_allclose(directions[0], [0.5**0.5, 0.5**0.5, 0], atol=1e-12)


@pytest.mark.parametrize(
    "given", ["0.7,0.2,0.1", "c=0.1, a=0.7, b=0.2", "[0.7 0.2 0.1]", "0.7，0.2，1/10", [0.7, 0.2, 0.1]]
)
def test_priors_that_sum_to_one_only_on_paper(given):
    assert_allclose(read_priors(given, "abc"), [0.7, 0.2, 0.1])


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ("0.5,0.5", "3, not 2"),
        ("0.5,0.4,0.3", "1.2"),
        ("1.2,-0.1,-0.1", "from 0 to 1"),
        ("a=1", "each class once"),
        ("most", "counts, equal"),
    ],
)
def test_bad_priors_name_the_cause(given, cause):
    with pytest.raises(LabError, match=cause):
        read_priors(given, "abc")


def test_moving_a_prior_keeps_the_sum_and_the_others_ratio():
    assert_allclose(with_prior(np.array([0.5, 0.4, 0.1]), 0, 0.75), [0.75, 0.2, 0.05])
    assert_allclose(with_prior(np.array([1.0, 0, 0]), 0, 0.5), [0.5, 0.25, 0.25])


def test_a_class_with_prior_zero_never_wins():
    model = fit(BOTH, LABELS, priors=[0, 1])
    assert list(model.predict([[0, 0]])) == ["B"] and model.posteriors([0, 0]).tolist() == [[0, 1]]
