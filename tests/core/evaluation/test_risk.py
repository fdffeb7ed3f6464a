"""Risk, the reject curve, Neyman–Pearson and minimax, against published values, refits and simulation."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from reference import labelled, plain_fit, plain_numbers, random_groups
from scipy.special import softmax
from scipy.stats import norm

from mahalanobis_lab.core import LabError, evaluate, fit, from_gaussians
from mahalanobis_lab.core.evaluation import ratio_tests
from mahalanobis_lab.core.evaluation.integration import model_error
from mahalanobis_lab.core.evaluation.rejection import rejection
from mahalanobis_lab.core.evaluation.roc import roc
from mahalanobis_lab.core.geometry.intervals import error_areas, intervals
from mahalanobis_lab.core.results.thresholds import ratio_test_record

LOSS = np.array([[0.1, 1, 3], [2, 0, 1], [4, 0.5, 0]])


def pair(variance=1, **options):
    return from_gaussians({"a": ([0], [[1]]), "b": ([2], [[variance]])}, **options)


def test_a_loss_with_one_feature():
    model = pair(loss="0,1;4,0")
    decided = intervals(model, "risk")
    assert_allclose([*decided.cuts, model_error(model, "risk").risk], [0.306853, 0.280166], atol=1e-6)
    areas = error_areas(model, decided)
    assert_allclose(areas.by_class, norm.cdf([-0.306853, 0.306853 - 2]) / 2, atol=1e-6)
    assert areas.reducible == pytest.approx(areas.by_class.sum() - norm.cdf(-1))


def test_rejecting_with_one_feature():
    model = pair(reject=0.2)
    found, decided = model_error(model, "risk"), intervals(model, "risk")
    areas = error_areas(model, decided)
    assert_allclose(decided.cuts, [0.306853, 1.693147], atol=1e-6)
    assert decided.actions.tolist() == [0, 2, 1] and areas.reducible == 0
    for shares in (
        (found.rejected, found.error),
        (areas.rejected, areas.by_class.sum()),
        rejection(model).under_model.at(0.2),
    ):
        assert_allclose(shares, [0.334264, 0.045214], atol=1e-5)
    assert found.risk == pytest.approx(0.045214 + 0.2 * 0.334264, abs=1e-5)
    assert rejection(model).under_model.cost_for(0.334264) == pytest.approx(0.2, abs=1e-4)


@pytest.mark.parametrize(("first", "second", "cut"), [(0, 1, 1.644854), (1, 0, 2 - 1.644854)])
def test_neyman_pearson(first, second, cut):
    model = pair(priors=[0.7, 0.3])
    test = ratio_tests.neyman_pearson(model, first, second, 0.05)
    moved = model.with_losses(ratio_tests.loss_for_ratio(model, first, second, test.log_ratio, 9))
    assert_allclose([*intervals(moved, "risk").cuts, test.hit], [cut, 0.638760], atol=1e-6)
    assert_allclose(ratio_test_record(model, test)["thresholds"], [cut], atol=1e-6)
    assert roc(model, first, second).log_ratio_near(0.05, 0.63876) == pytest.approx(test.log_ratio, abs=2e-3)


def test_minimax():
    model = pair(4)
    found = ratio_tests.minimax(model, 0, 1)
    numbers = [
        found.prior,
        found.risk,
        found.test.false_alarm,
        *ratio_test_record(model, found.test)["thresholds"],
    ]
    assert_allclose(numbers, [0.352626, 0.245338, 0.245338, -2.083043, 0.749710], atol=1e-6)


@pytest.mark.parametrize("classes", [(0, 1), (2, 0)])
def test_the_minimax_point_tops_the_curve_and_has_a_flat_tangent(classes):
    model = fit(*labelled(random_groups(3)), loss=LOSS)
    found = ratio_tests.minimax(model, *classes)
    priors, risks = ratio_tests.least_risks(model, curve := roc(model, *classes))
    assert (priors[risks.argmax()], risks.max()) == pytest.approx(
        (found.prior, found.risk), abs=0.03, rel=0.01
    )
    there = model.with_priors(ratio_tests.priors_for_pair(model, *classes, found.priors))
    assert_allclose(ratio_tests.tangent(there, roc(there, *classes)), found.risk, rtol=1e-3)
    assert (np.interp(priors, (0, 1), ratio_tests.tangent(model, curve)) > risks - 2e-3).all()


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: ratio_tests.neyman_pearson(pair(), 0, 1, 5), "between 0 and 1"),
        (lambda: ratio_tests.minimax(pair(loss="1,1;4,0"), 0, 1), "cost more"),
        (lambda: ratio_tests.loss_for_ratio(pair(priors=[1, 0]), 0, 1, 0), "prior 0"),
        (
            lambda: ratio_tests.neyman_pearson(from_gaussians(dict.fromkeys("ab", ([0], [[1]]))), 0, 1, 0.3),
            "the same",
        ),
    ],
)
def test_refusals(call, cause):
    with pytest.raises(LabError, match=cause):
        call()


def decided(groups, priors, points, losses):
    return (softmax(plain_numbers(*plain_fit(groups), priors, points)[2], axis=1) @ losses).argmin(axis=1)


@pytest.mark.parametrize("reject", [None, 0.3])
@pytest.mark.parametrize("loss", [LOSS, np.array([[0, 1, 1], [1, 0, 1], [4, 4, 0]])])
def test_the_three_risks(loss, reject):
    groups = [group - 0.7 * group.mean(axis=0) for group in random_groups(1, count=12)]
    X, y = labelled(groups)
    model = fit(X, y, loss=loss, reject=reject)
    losses, found = np.column_stack([loss, [reject or 1e9] * 3]), evaluate(model)
    seen = decided(groups, model.priors, X, losses)
    rest = [[X[(y == k) & (np.arange(len(y)) != row)] for k in range(3)] for row in range(len(y))]
    unseen = np.array(
        [decided(part, model.priors, x[None], losses)[0] for part, x in zip(rest, X, strict=True)]
    )
    for confusion, actions in (
        (found.training.rules["risk"], seen),
        (found.leave_one_out.rules["risk"], unseen),
    ):
        assert_array_equal(np.concatenate(confusion.predicted), actions)
        assert (confusion.errors, confusion.rejected.sum()) == (
            ((actions != y) & (actions < 3)).sum(),
            (actions == 3).sum(),
        )
        assert confusion.risk(model.losses) == pytest.approx(losses[y, actions].mean())
    assert (seen == 3).any() == bool(reject)
    random = np.random.default_rng(0)
    drawn = [random.multivariate_normal(m, c, 200_000) for m, c in zip(*plain_fit(groups), strict=True)]
    for rule, by in (("risk", losses), ("bayes", 1 - np.eye(3))):
        risks = [losses[k, decided(groups, model.priors, part, by)].mean() for k, part in enumerate(drawn)]
        assert found.model_errors.rules[rule].risk == pytest.approx(model.priors @ risks, rel=0.02)
    if reject:
        assert rejection(model).training.at(reject) == pytest.approx(
            ((seen == 3).mean(), found.training.rules["risk"].rate)
        )


def test_a_rejected_sample_is_not_an_undecided_one():
    groups = [group[:size] for group, size in zip(random_groups(2), (4, 20, 1), strict=True)]
    model = fit(*labelled(groups[:2]), reject=0)
    confusion = evaluate(model).leave_one_out.rules["risk"]
    assert confusion.undecided.tolist() == [4, 0] and confusion.rejected[0] == confusion.errors == 0
    lone = evaluate(fit(*labelled(groups), covariance="pooled", loss=LOSS, reject=0)).leave_one_out.rules[
        "risk"
    ]
    assert lone.rejected[2] == 1
