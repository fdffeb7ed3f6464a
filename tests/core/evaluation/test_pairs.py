import numpy as np
import pytest
from scipy import optimize, stats

from mahalanobis_lab.core import LabError, SingularCovarianceError, from_gaussians
from mahalanobis_lab.core.evaluation.bounds import all_bounds, pair_bounds, pair_model, union_bounds
from mahalanobis_lab.core.evaluation.integration import model_error
from mahalanobis_lab.core.evaluation.roc import roc
from mahalanobis_lab.core.scene.fitting import fit_scene


@pytest.mark.parametrize("seed", range(6))
def test_bounds_follow_the_matrix_formula_and_hold(random_gaussians, seed):
    model = random_gaussians(seed, 3, 1 + seed, thin=100)
    (one, _, other), gap = model.covariances, model.means[2] - model.means[0]
    prior = model.priors[0] / (model.priors[0] + model.priors[2])

    def bound(beta):
        blend = (1 - beta) * one + beta * other
        logs = np.linalg.slogdet([blend, one, other])[1] @ [1, beta - 1, -beta]
        exponent = beta * (1 - beta) / 2 * gap @ np.linalg.solve(blend, gap) + logs / 2
        return prior**beta * (1 - prior) ** (1 - beta) * np.exp(-exponent)

    found = pair_bounds(model, 0, 2)
    least = optimize.minimize_scalar(bound, bounds=(0, 1), options={"xatol": 1e-9})
    assert found.curve == pytest.approx([bound(beta) for beta in found.betas])
    assert (found.bhattacharyya, found.chernoff) == pytest.approx((bound(0.5), least.fun))
    assert pair_bounds(model, 2, 0).beta == pytest.approx(1 - found.beta, abs=1e-5)
    assert model_error(pair_model(model, 0, 2)).error < found.chernoff <= found.bhattacharyya
    assert model_error(model).error < union_bounds(model, all_bounds(model))[1]


def test_zero_priors(lab):
    model = fit_scene(lab).with_priors((1.0, 0.0, 0.0))
    assert pair_bounds(model, 0, 1).chernoff == pair_bounds(model, 1, 0).chernoff == 0
    assert pair_bounds(model, 1, 2).chernoff == pytest.approx(pair_bounds(fit_scene(lab), 1, 2).chernoff)
    assert roc(model, 0, 1).points["bayes"].hit == 0


def test_roc_of_a_shift_is_the_binormal_curve():
    found = roc(from_gaussians({0: ([0, 0], np.eye(2)), 1: ([0.9, 1.2], np.eye(2))}), 0, 1)
    inner = (found.false_alarms > 0.01) & (found.false_alarms < 0.99)
    assert found.hits[inner] == pytest.approx(
        stats.norm.sf(stats.norm.isf(found.false_alarms[inner]) - 1.5), abs=3e-3
    )
    assert found.area == pytest.approx(stats.norm.cdf(1.5 / np.sqrt(2)), abs=3e-4)
    assert (found.false_alarms[0], found.hits[0], found.false_alarms[-1], found.hits[-1]) == (0, 0, 1, 1)


@pytest.mark.parametrize("pair", [(0, 2), (2, 1)])
def test_priors_move_bayes_along_the_curve_and_no_rule_is_above_it(lab, pair):
    found, hits = None, set()
    for priors in ((0.2, 0.3, 0.5), (0.5, 0.4, 0.1)):
        found = roc(fit_scene(lab).with_priors(priors), *pair, previous=found)
        heights = {
            rule: np.interp(p.false_alarm, found.false_alarms, found.hits) - p.hit
            for rule, p in found.points.items()
        }
        assert abs(heights["bayes"]) < 5e-3
        assert min(heights.values()) > -5e-3
        hits.add(found.points["bayes"].hit)
    assert len(hits) == 2


def test_twins_give_the_diagonal():
    twins = from_gaussians(dict.fromkeys("ab", ([0, 1], np.eye(2))))
    assert roc(twins, 0, 1).area == pytest.approx(0.5, abs=0.01)


def test_only_pairs_with_a_singular_class_are_refused(lab, model_of):
    model = model_of([fit_scene(lab).samples[0].values[:2], *(s.values for s in fit_scene(lab).samples[1:])])
    assert [(pair.first, pair.second) for pair in all_bounds(model)] == [(1, 2)]
    assert roc(model, 1, 2).area == roc(fit_scene(lab), 1, 2).area
    with pytest.raises(SingularCovarianceError, match="needs 4 samples"):
        roc(model, 0, 1)
    with pytest.raises(LabError, match="two different classes"):
        pair_bounds(model, 1, 1)
