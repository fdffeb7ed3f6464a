"""Minimum risk, rejecting and missing features, against SciPy's densities."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from reference import labelled, plain_fit, plain_numbers, random_groups
from scipy.special import softmax

from mahalanobis_lab.core import LabError, fit, from_gaussians, outliers
from mahalanobis_lab.core.model.losses import read_loss
from mahalanobis_lab.core.model.predictions import Predictions
from mahalanobis_lab.core.results.explanation import ScoreTerms, worksheet
from mahalanobis_lab.core.results.missing_features import explain_missing
from mahalanobis_lab.core.results.risks import explain_risk
from mahalanobis_lab.core.scene import data_edits
from mahalanobis_lab.core.scene.fitting import fit_scene

LAB_LOSS = ((0, 1, 1), (1, 0, 1), (4, 4, 0))


def test_the_lab(lab):
    model = fit_scene(lab.with_losses(LAB_LOSS, None))
    assert model.predict(lab.coordinates, "risk").tolist() == list("2313")
    assert_allclose(model.risks(lab.coordinates[0]), [[0.707401, 0.680424, 0.944596]], atol=1e-6)
    assert model.with_losses(None, 0.53).predict(lab.coordinates, "risk").tolist() == ["2", "3", None, None]
    assert_allclose(model.posteriors([1, np.nan, 1]), [[0.441727, 0.311521, 0.246752]], atol=1e-6)
    sentence = explain_risk(Predictions.of(model, lab.coordinates), 3)
    assert sentence.startswith("Bayes chooses class 1, but deciding 1 for a true 3") and "costs 4" in sentence
    assert "would give class 3 at 37.8 %, and not class 1" in explain_missing(
        Predictions.of(model, np.array([[1, np.nan, 1]])), 0
    )


@pytest.mark.parametrize("seed", range(12))
def test_any_loss_gives_the_action_with_the_least_risk(seed):
    random, count = np.random.default_rng(seed), 2 + seed % 4
    groups = random_groups(seed, count, 1 + seed % 3)
    loss = random.uniform(0.5, 5, (count, 1 if seed % 2 else count)) * (1 - np.eye(count)) + seed % 5 // 4
    reject = [None, 0.6, None][seed % 3]
    model = fit(*labelled(groups), loss=loss, reject=reject)
    points = random.normal(size=(40_000, groups[0].shape[1])) * 3
    risks = softmax(plain_numbers(*plain_fit(groups), model.priors, points)[2], axis=1) @ loss
    wanted = np.where(risks.min(axis=1) > (reject or np.inf), None, risks.argmin(axis=1))
    assert_array_equal(model.predict(points, "risk"), wanted)
    assert_allclose(model.risks(points), risks, atol=1e-9)
    assert_array_equal(
        Predictions.of(model, points).decisions("risk"), [count if k is None else k for k in wanted]
    )


def test_a_class_that_costs_nothing_does_not_blind_the_rule_far_from_the_others():
    gaussians = {"a": ([0], [[1]]), "b": ([100], [[1]]), "c": ([-90], [[1]])}
    model = from_gaussians(gaussians, loss=[[1, 1, 1], [1, 0, 2], [1, 1, 0]])
    assert model.predict([[0], [9]], "risk").tolist() == ["c", "b"]


@pytest.mark.parametrize(
    "text", ["0,1;4,0", "[0 1; 4 0]", "0\t1\r\n4\t0\r\n", "[[0, 1], [4, 0]]", "L = [0，1；4，0]"]
)
def test_typed_matrices(text):
    assert read_loss(text, "ab") == ((0, 1), (4, 0))


def test_a_labelled_matrix_is_matched_by_name():
    table = pd.DataFrame([[0, 4], [1, 0]], index=["b", "a"], columns=["b", "a"])
    assert read_loss(table, "ab") == read_loss(pd.DataFrame([[0, 1], [4, 0]]), "ab") == ((0, 1), (4, 0))


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"loss": "0,1;4"}, "Row 2 of the loss matrix needs 2 numbers, and has 1"),
        ({"loss": [[0, 1], [4]]}, "Row 2"),
        ({"loss": np.ones((3, 3))}, "2 × 2.*not 3 × 3"),
        ({"loss": "0,1,4,0"}, "not 1 × 4"),
        ({"loss": ""}, "must be 2 × 2"),
        ({"loss": "0,-1;4,0"}, "row 1, column 2 is -1"),
        ({"loss": [[0, 1], [np.nan, 0]]}, "row 2, column 1 is nan"),
        ({"loss": "0,x;4,0"}, "“x” is not a number"),
        ({"loss": pd.DataFrame(np.eye(2), index=["p", "q"])}, "name each class"),
        ({"reject": -0.1}, "cost of rejecting"),
        ({"reject": np.nan}, "cost of rejecting"),
        ({"reject": np.ones(2)}, "one number"),
        ({}, "needs a loss matrix"),
    ],
)
def test_refusals(options, cause):
    with pytest.raises(LabError, match=cause):
        fit(*labelled(random_groups(0, 2)), **options).predict([1, 2, 3], "risk")


def test_losses_follow_their_classes(lab):
    scene = lab.with_losses(((0, 1, 2), (3, 0, 4), (5, 6, 0)), None)
    assert data_edits.rename_class(scene, 0, "z").settings.loss == ((0, 4, 3), (6, 0, 5), (1, 2, 0))
    fewer = data_edits.remove_class(scene, 1)
    stated = data_edits.suggested_definition(fewer, fit_scene(fewer), None)
    assert data_edits.define_class(fewer, None, "4", stated, 0).settings.loss == (
        (0, 2, 1),
        (5, 0, 1),
        (1, 1, 0),
    )


@pytest.mark.parametrize("covariance", ["class", "pooled", "diagonal"])
@pytest.mark.parametrize("seed", range(3))
def test_a_point_with_gaps_gets_what_a_model_of_its_other_features_gives(seed, covariance):
    random, (X, y) = np.random.default_rng(seed), labelled(random_groups(seed, 3, 5))
    X = X * [1, 1e6, 1e-5, 1, 30] + [0, 0, 0, 1e4, 0]
    options = {"covariance": covariance, "loss": LAB_LOSS, "reject": 0.4}
    model, points = fit(X, y, **options), X[:60] + random.normal(size=(60, 5)) * X.std(axis=0)
    points[:, 1:][random.random((60, 4)) < 0.4] = np.nan
    predictions, tails = Predictions.of(model, points), outliers(model).of_points(points).tails
    answers = [model.distances(points), model.distances(points, "euclidean"), model.log_scores(points)]
    for row, point in enumerate(points):
        kept = ~np.isnan(point)
        groups = [X[y == k][:, kept] for k in range(3)]
        spread = X[:, kept].std(axis=0)  # SciPy refuses a Σ of such mixed units
        _, distances, logs = plain_numbers(
            *plain_fit([g / spread for g in groups], covariance), model.priors, point[None, kept] / spread
        )
        euclidean = [np.linalg.norm(point[kept] - group.mean(axis=0)) for group in groups]
        wanted = [distances[0], euclidean, logs[0] - np.log(spread).sum()]
        assert_allclose([answer[row] for answer in answers], wanted, rtol=1e-7)
        assert_allclose(softmax(ScoreTerms.of(predictions, row).total), softmax(logs[0]), atol=1e-8)
        assert worksheet(model, point, 1).rows[-1][1] == pytest.approx(distances[0, 1])
        smaller = fit(X[:, kept], y, **options)
        for rule in model.rules:
            assert model.predict(points, rule)[row] == smaller.predict(point[None, kept], rule)[0]
        if covariance != "diagonal":
            assert_allclose(tails[row], outliers(smaller).of_points(point[None, kept]).tails[0], rtol=1e-6)


def test_a_point_without_any_value_is_refused():
    with pytest.raises(LabError, match="Point 2 has no value"):
        fit(*labelled(random_groups(0))).predict([[1, 2, 3], [np.nan] * 3])
