import numpy as np
import pytest
from scipy import stats

from mahalanobis_lab.core import from_gaussians
from mahalanobis_lab.core.evaluation.integration import model_error, model_errors
from mahalanobis_lab.core.scene.fitting import fit_scene


def counted_errors(model, power):
    """Decide a Sobol sample of each class, by the rules' definitions."""
    width = len(model.features)
    normals = stats.norm.ppf(stats.qmc.Sobol(width, rng=1).random_base2(power) + 2.0**-31).T
    roots, errors = np.linalg.cholesky(model.covariances), dict.fromkeys(model.rules, 0.0)
    constants = np.linalg.slogdet(model.covariances)[1] - 2 * np.log(model.priors)
    blocks = np.split(normals, 1 << (power - 13), axis=1)
    for index, prior in enumerate(model.priors):
        for block in blocks:
            gaps = roots[index] @ block + (model.means[index] - model.means)[:, :, None]
            squared = np.square(np.linalg.inv(roots) @ gaps).sum(axis=1)
            costs = (np.square(gaps).sum(axis=1), squared, squared + constants[:, None])
            for rule, cost in zip(errors, costs, strict=True):
                errors[rule] += prior * np.mean(cost.min(axis=0) < cost[index]) / len(blocks)
    return errors


@pytest.mark.parametrize(
    ("classes", "width", "thin"),
    [(4, 1, 1), (3, 1, 1e3), (3, 2, 1), (6, 2, 1e4), (2, 3, 1), (3, 3, 30), (4, 3, 1e4)],
)
def test_within_1e_4_up_to_three_features(random_gaussians, classes, width, thin):
    model = random_gaussians(classes + width, classes, width, thin)
    wanted = counted_errors(model, 21 if width == 3 else 19)
    for rule, found in model_errors(model).rules.items():
        assert found.error == pytest.approx(wanted[rule], abs=1e-4)
        assert found.uncertainty <= 1e-4


@pytest.mark.parametrize("width", [4, 7, 30])
def test_more_features_stay_within_the_stated_uncertainty(width):
    # With Σ = I and 1.5·I about one mean, the boundary is a sphere, and a shift makes it noncentral.
    shift, ratio = np.eye(width)[0], 1.5
    model = from_gaussians({0: (0 * shift, np.eye(width)), 1: (shift, ratio * np.eye(width))})
    centre = 1 / (ratio - 1)
    radius = centre**2 + (1 + ratio * width * np.log(ratio)) / (ratio - 1)
    lost = (
        stats.ncx2.sf(radius, width, centre**2),
        stats.ncx2.cdf(radius / ratio, width, (1 + centre) ** 2 / ratio),
    )
    found = model_error(model)
    assert abs(found.error - np.mean(lost)) <= found.uncertainty < 1e-3
    assert found.by_class == pytest.approx(lost, abs=1e-3)


def test_a_cone_through_the_mean():
    model = from_gaussians({0: (np.zeros(3), np.diag([1, 1, 4])), 1: (np.zeros(3), np.diag([2, 2, 1]))})
    # Class 0 wins where z² exceeds ⅔ of x² + y², which is a ratio of χ² variables.
    lost = stats.f.cdf(2 * (2 / 3) / 4, 1, 2), stats.f.sf(2 * (2 / 3) * 2, 1, 2)
    assert model_error(model, "mahalanobis").error == pytest.approx(np.mean(lost), abs=1e-4)


def test_twins_go_to_the_first_and_a_zero_prior_loses_all():
    twin = ([1, 2, 3], np.diag([1, 2, 3]))
    model = from_gaussians(dict.fromkeys("abc", twin))
    for found in model_errors(model).rules.values():
        assert found.by_class == pytest.approx([0, 1, 1], abs=1e-12)
    assert model_error(model.with_priors((0.0, 0.4, 0.6))).by_class == pytest.approx([1, 1, 0], abs=1e-12)


@pytest.mark.parametrize("factor", [1e-60, 1e60])
def test_units_change_nothing(lab, model_of, factor):
    scaled = model_errors(model_of([(sample.values + 1e6) * factor for sample in fit_scene(lab).samples]))
    for rule, found in model_errors(fit_scene(lab)).rules.items():
        assert scaled.rules[rule].error == pytest.approx(found.error, abs=1e-4)


def test_a_singular_class_keeps_its_euclidean_error(model_of):
    line = np.array([[-1.0, 0], [0, 0], [1, 0]])
    found = model_errors(model_of([line, np.array([[2.0, 0]])], priors="equal"))
    assert list(found.rules) == ["euclidean"]
    assert found.rules["euclidean"].error == pytest.approx(stats.norm.sf(1) / 2)


def test_an_earlier_result_saves_work_and_changes_nothing(lab, random_gaussians):
    model = fit_scene(lab)
    before, moved = model_errors(model), model.with_priors((0.8, 0.1, 0.1))
    fresh_steps, reused_steps = [], []
    fresh, reused = model_errors(moved, fresh_steps.append), model_errors(moved, reused_steps.append, before)
    assert [e.error for e in fresh.rules.values()] == [e.error for e in reused.rules.values()]
    assert len(reused_steps) < 0.7 * len(fresh_steps)
    other = random_gaussians(0, 3, 3)
    assert (
        model_errors(other, previous=before).rules["euclidean"].error == model_error(other, "euclidean").error
    )
