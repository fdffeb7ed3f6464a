import subprocess
import sys

import numpy as np
import pytest
from scipy import stats

from mahalanobis_lab.core import LabError, fit, mahal, outliers
from mahalanobis_lab.core.evaluation import simulation
from mahalanobis_lab.core.evaluation.cutoffs import needs_simulation, point_cutoffs
from mahalanobis_lab.core.evaluation.distributions import Simulated
from mahalanobis_lab.core.scene.fitting import fit_scene


def test_the_exact_laws():
    generator, (n, d) = np.random.default_rng(0), (12, 3)
    values, points = generator.normal(size=(n, d)), 2 * generator.normal(size=(5, d))
    found = outliers(fit(values), 0.9)
    own, new = (
        n * mahal(values, values) / (n - 1) ** 2,
        n * (n - d) * mahal(points, values) / (d * (n**2 - 1)),
    )
    tails = stats.beta.sf(own, d / 2, (n - d - 1) / 2)
    assert found.classes[0].tails() == pytest.approx(tails)
    assert found.classes[0].flagged.tolist() == np.flatnonzero(tails < 0.1).tolist()
    assert found.of_points(points).tails[:, 0] == pytest.approx(stats.f.sf(new, d, n - d))
    assert found.of_points(points).far.tolist() == (stats.f.sf(new, d, n - d) < 0.1).tolist()
    assert point_cutoffs(found.model, 0.9).tolist() == [found.classes[0].point_cutoff]


@pytest.mark.parametrize(
    ("covariance", "estimator", "stated"),
    [
        ("class", "sample", ()), ("class", "mle", ()), ("pooled", "sample", ()), ("pooled", "mle", ()),
        ("spherical", "sample", ()), ("diagonal", "mle", ()), ("identity", "sample", ()), ("class", "sample", (0,)),
        ("class", "shrunk", ()), ("class", "robust", ()), ("pooled", "robust", ()), ("pooled", "sample", (1,)),
    ],
)  # fmt: skip
def test_false_alarm_rates(model_of, monkeypatch, covariance, estimator, stated):
    monkeypatch.setattr(simulation, "_BUDGET", 1.5e6)
    generator = np.random.default_rng(1)

    def clean_model():
        groups = [generator.normal(size=(10, 3)), generator.normal(size=(5, 3)) + 1]
        return model_of(groups, stated, covariance=covariance, estimator=estimator)

    found = outliers(clean_model(), 0.95).classes[0]
    own, new = [], []
    for _ in range(300):
        model = clean_model()
        own.append(model.distances(model.samples[0].values)[:, 0])
        new.append(model.distances(generator.normal(size=(100, 3)))[:, 0])
    assert np.mean(np.array(own) > found.cutoff) == pytest.approx(0.05, abs=0.018)
    assert np.mean(np.array(new) > found.point_cutoff) == pytest.approx(0.05, abs=0.018)
    if (covariance, estimator) == ("class", "robust"):
        assert np.mean(np.square(own) > stats.chi2.ppf(0.975, 3)) == pytest.approx(0.29, abs=0.02)


@pytest.mark.parametrize("estimator", ["sample", "shrunk", "robust"])
def test_false_alarm_rate_of_a_large_class_and_its_thinned_plot(estimator):
    values = np.random.default_rng(2).normal(size=(100_000, 4)) @ np.triu(np.ones((4, 4)))
    found = outliers(fit(values, estimator=estimator)).classes[0]
    assert len(found.flagged) == pytest.approx(2500, abs=200)
    plot = found.quantile_plot(400)
    assert len(plot.indices) <= 400
    assert plot.indices[::-1][:100].tolist() == found.farthest(100).tolist()
    assert plot.observed.tolist() == found.distances[plot.indices].tolist()
    assert plot.observed[1:-20] == pytest.approx(plot.expected[1:-20], rel=0.04)


def test_robust_unmasks_a_cluster_of_outliers():
    values = np.random.default_rng(3).normal(size=(40, 2))
    values[:8] = 9 + 0.2 * values[:8]
    assert not set(outliers(fit(values)).classes[0].flagged) & set(range(8))
    assert set(range(8)) <= set(outliers(fit(values, estimator="robust")).classes[0].flagged)


def test_stated_tiny_and_singular_classes(model_of):
    generator = np.random.default_rng(4)
    model = model_of([generator.normal(size=(count, 2)) for count in (0, 3, 2)], stated=(0,))
    found = outliers(model)
    stated, tiny, singular = found.classes
    assert stated.point_cutoff**2 == pytest.approx(stats.chi2.ppf(0.975, 2))
    assert (tiny.tails().tolist(), len(tiny.flagged), singular) == ([1, 1, 1], 0, None)
    assert list(found.quantile_plots()) == [1]
    assert np.isnan(point_cutoffs(model)[2]) and not found.of_points([[1e6, 0]]).far[0]


def test_a_simulated_law_inverts_itself_and_is_cautious_far_out():
    distribution, tails = (
        Simulated.of(np.random.default_rng(0).chisquare(3, 20_000)),
        np.geomspace(1e-9, 0.9, 30),
    )
    assert distribution.sf(distribution.isf(tails)) == pytest.approx(tails)
    assert distribution.isf(np.array(0.025)) == pytest.approx(stats.chi2.isf(0.025, 3), rel=0.03)
    assert distribution.isf(np.array(1e-9)) > stats.chi2.isf(1e-9, 3)


@pytest.mark.parametrize("coverage", [0, 1, 97.5, float("nan")])
def test_coverage_is_a_share(lab, coverage):
    with pytest.raises(LabError, match="between 0 and 1"):
        outliers(fit_scene(lab), coverage)


def test_default_cutoffs_load_little(lab):
    assert not needs_simulation(fit_scene(lab)) and needs_simulation(
        fit_scene(lab.with_settings(estimator="robust"))
    )
    script = """
import sys
from mahalanobis_lab.core import fit
assert "scipy" not in sys.modules
from mahalanobis_lab.core.evaluation.cutoffs import point_cutoffs
point_cutoffs(fit([1, 2, 4]))
assert not {"scipy.stats", "sklearn"} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", script], check=True)
