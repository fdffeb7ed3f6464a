from itertools import combinations

import numpy as np
import pytest
from scipy import stats
from sklearn.covariance import MinCovDet

from mahalanobis_lab.core import fit
from mahalanobis_lab.core.model.robust import kept_samples, robust_squared


def contaminated(count, width, seed=0, far=10.0):
    values = np.random.default_rng(seed).normal(size=(count, width))
    values[: count // 5] += far
    return values


@pytest.mark.parametrize("seed", range(5))
def test_finds_the_core_that_an_exhaustive_search_finds(seed):
    values = contaminated(11, 2, seed)
    cores = values[list(combinations(range(11), 7))]
    core = min(cores, key=lambda rows: np.linalg.det(np.cov(rows.T)))
    covariance = np.cov(core.T, ddof=0) * (7 / 11) / stats.chi2.cdf(stats.chi2.ppf(7 / 11, 2), 4)
    gaps = values - core.mean(axis=0)
    wanted = (gaps @ np.linalg.inv(covariance) * gaps).sum(axis=1) <= stats.chi2.ppf(0.975, 2)
    assert kept_samples(values[None])[0].tolist() == wanted.tolist()


def test_agrees_with_scikit_learn():
    values = contaminated(400, 3)
    model, peer = fit(values, estimator="robust"), MinCovDet(random_state=0).fit(values)
    assert model.means[0] == pytest.approx(peer.location_, abs=0.03)
    assert model.covariances[0] == pytest.approx(peer.covariance_, abs=0.05)


@pytest.mark.parametrize(
    ("count", "width", "far"), [(100_000, 3, 10), (5000, 1, 10), (4000, 30, 5), (5000, 3, 1e15)]
)
def test_recovers_the_clean_gaussian(count, width, far):
    model = fit(contaminated(count, width, far=far), estimator="robust")
    assert model.means[0] == pytest.approx(np.zeros(width), abs=5 / np.sqrt(count))
    # Outliers widen the first estimate, so Σ can be too large by up to the correction for trimming.
    most = 0.975 / stats.chi2.cdf(stats.chi2.ppf(0.975, width), width + 2)
    level = np.trace(model.covariances[0]) / width
    assert 0.98 < level < most + 0.02
    assert model.covariances[0] == pytest.approx(level * np.eye(width), abs=6 / np.sqrt(count))


def test_is_repeatable_and_independent_of_units():
    values = contaminated(60, 3)
    moved = (values + 1e5) * [1e-9, 1, 1e9]
    wanted = fit(values, estimator="robust").distances(values)
    assert fit(values, estimator="robust").distances(values).tolist() == wanted.tolist()
    assert fit(moved, estimator="robust").distances(moved) == pytest.approx(wanted, rel=1e-6)


def test_a_stack_gives_the_same_distances_as_single_fits():
    sets = np.random.default_rng(0).normal(size=(20, 15, 3))
    wanted = [fit(values, estimator="robust").distances(values)[:, 0] ** 2 for values in sets]
    assert robust_squared(sets, sets) == pytest.approx(np.array(wanted))


def test_ties_and_tiny_classes_are_singular_only_if_the_plain_estimate_is():
    generator = np.random.default_rng(0)
    for _ in range(150):
        count, width = generator.integers(1, 30), generator.integers(1, 4)
        values = 0.1 * generator.poisson(generator.choice([0.1, 0.5, 2]), (count, width)) + 7
        robust = fit(values, estimator="robust")
        assert robust.rules == fit(values).rules
        assert len(robust.rules) == 1 or robust.distances(values).max() < 1e3


def test_a_core_full_of_ties_still_sheds_an_outlier():
    values = np.random.default_rng(0).normal(size=(50, 2))
    values[:30, 0], values[-1] = 0.2, 1000
    assert fit(values, estimator="robust").covariances.max() < 3
