"""The model against the lab's published numbers and a plain reference."""

import itertools
import subprocess
import sys

import numpy as np
import pandas as pd
import polars as pl
import pytest
from numpy.testing import assert_allclose
from reference import labelled, plain_fit, plain_numbers, plain_scaler, random_groups
from scipy.special import softmax
from sklearn.covariance import oas
from sklearn.datasets import load_iris
from sklearn.discriminant_analysis import QuadraticDiscriminantAnalysis

from mahalanobis_lab.core import LabError, SingularCovarianceError, fit, from_gaussians, mahal
from mahalanobis_lab.core.scene.fitting import fit_scene

EUCLIDEAN = [
    [4.387181, 3.376015, 3.006238],
    [7.732875, 7.069560, 2.015308],
    [1.959428, 0.959729, 4.412195],
    [2.391518, 1.734094, 3.563911],
]
D = [
    [1.014971, 0.837599, 2.674757],
    [1.557138, 1.755499, 0.647009],
    [0.489962, 0.254221, 2.241501],
    [0.487237, 0.462467, 1.462336],
]
SCORES = [
    [2.407047, 2.548576, 0.290664],
    [1.198588, 0.775252, 8.433936],
    [3.573167, 3.504356, 0.843167],
    [3.577928, 3.252366, 3.569266],
]


def decisions(scene, rule):
    return "".join(fit_scene(scene).predict(scene.coordinates, rule))


def test_the_labs_table(lab):
    model, points = fit_scene(lab), lab.coordinates
    assert_allclose(model.distances(points, "euclidean"), EUCLIDEAN, atol=6e-7)
    assert_allclose(model.distances(points), D, atol=6e-7)
    assert_allclose(1e4 * np.exp(model.log_scores(points)), SCORES, atol=6e-7)
    assert [decisions(lab, rule) for rule in ("euclidean", "mahalanobis", "bayes")] == [
        "3322",
        "2322",
        "2311",
    ]
    assert_allclose([np.exp(g.log_volume) for g in model.gaussians], [220.047, 244.938, 85.264], atol=6e-4)
    assert decisions(lab.with_settings(priors=(0.8, 0.1, 0.1)), "bayes") == "1111"


@pytest.mark.parametrize("covariance", ["class", "pooled", "diagonal"])
def test_a_change_of_unit_moves_euclid_and_leaves_d(lab, covariance):
    plain = lab.with_settings(covariance=covariance)
    tenfold = plain.with_settings(units=(("x1", 10.0),))
    assert decisions(tenfold, "euclidean") == "1311"
    assert_allclose(
        fit_scene(tenfold).distances(lab.coordinates), fit_scene(plain).distances(lab.coordinates)
    )


def test_identity_turns_mahalanobis_into_euclid(lab):
    assert_allclose(
        fit_scene(lab.with_settings(covariance="identity")).distances(lab.coordinates), EUCLIDEAN, atol=6e-7
    )


SETTINGS = itertools.product(
    ["class", "pooled", "diagonal", "spherical", "identity"], ["sample", "mle"], ["none", "zscore", "range"]
)


@pytest.mark.parametrize(("seed", "settings"), list(enumerate(SETTINGS)))
def test_every_setting_agrees_with_the_reference(seed, settings):
    covariance, estimator, scale = settings
    random = np.random.default_rng(seed)
    groups = random_groups(seed, classes=2 + seed % 4, width=1 + seed % 7)
    priors, points = (
        random.dirichlet(np.ones(len(groups))),
        3 * random.normal(size=(1500, groups[0].shape[1])),
    )
    model = fit(*labelled(groups), priors, covariance, estimator, scale)
    scaled = plain_scaler(groups, scale)
    euclidean, distances, scores = plain_numbers(
        *plain_fit([scaled(g) for g in groups], covariance, estimator), priors, scaled(points)
    )
    assert_allclose(model.distances(points), distances, rtol=1e-8)
    assert_allclose(model.log_scores(points), scores, rtol=1e-8, atol=1e-9)
    assert_allclose(model.posteriors(points), softmax(scores, axis=1), atol=1e-9)
    for rule, expected in {"euclidean": euclidean, "mahalanobis": distances, "bayes": -scores}.items():
        assert (model.predict(points, rule) == expected.argmin(axis=1)).all()


@pytest.mark.parametrize(("classes", "width"), [(3, 3), (2, 30), (10, 12), (150, 2)])
def test_many_points_agree_with_scikit_learn(classes, width):
    X, y = labelled(random_groups(1, classes, width, count=90))
    points = 2 * np.random.default_rng(2).normal(size=(120_000, width))
    peer, model = QuadraticDiscriminantAnalysis(tol=1e-12).fit(X, y), fit(X, y, estimator="mle")
    assert (model.predict(points) == peer.predict(points)).all()
    assert_allclose(model.posteriors(points), peer.predict_proba(points), atol=1e-7)


@pytest.mark.parametrize("share", [0.5, 0.08], ids=["every kind is frequent", "some are rare"])
def test_many_points_with_gaps_agree_with_a_refit_for_each_kind(share):
    X, y = labelled(random_groups(1, 3, 4, count=90))
    points = 2 * np.random.default_rng(2).normal(size=(12_000, 4))
    points[:, 1:][np.random.default_rng(3).random((len(points), 3)) < share] = np.nan
    model, missing = fit(X, y, estimator="mle"), np.isnan(points)
    posteriors, lengths = model.posteriors(points), model.distances(points, "euclidean")
    scores, decisions = model.log_scores(points), model.predict(points)
    for kind in np.unique(missing, axis=0):
        rows = (missing == kind).all(axis=1)
        own, peer = points[rows][:, ~kind], QuadraticDiscriminantAnalysis().fit(X[:, ~kind], y)
        assert_allclose(posteriors[rows], peer.predict_proba(own), atol=1e-9)
        assert_allclose(lengths[rows], np.linalg.norm(own[:, None] - peer.means_, axis=2))
        assert_allclose(scores[rows], peer.decision_function(own) - own.shape[1] * np.log(2 * np.pi) / 2)
        assert (decisions[rows] == peer.predict(own)).all()


@pytest.mark.parametrize(("offset", "factor"), [(1e9, 1), (0, 1e12), (0, 1e-12), (-1e9, 1)])
@pytest.mark.parametrize("width", [3, 20])
def test_offsets_and_scales_keep_the_decisions(offset, factor, width):
    X, y = labelled(random_groups(3, width=width, count=60))
    # Multiples of 1/1024 survive the offset exactly.
    X, points = (
        np.round(X * 1024) / 1024,
        np.round(np.random.default_rng(4).normal(size=(60_000, width)) * 2048) / 1024,
    )
    plain, moved = fit(X, y), fit(X * factor + offset, y)
    for rule in ("euclidean", "mahalanobis", "bayes"):
        assert (moved.predict(points * factor + offset, rule) == plain.predict(points, rule)).all()


def test_a_tight_class_keeps_its_digits_beside_a_distant_one():
    square = np.array([[1, 1], [1, -1], [-1, 1], [-1, -1]], float)
    model = fit(np.vstack([square * 1e-6, square * 1e3 + 1e12]), [0] * 4 + [1] * 4)
    assert_allclose(model.distances(np.tile([2e-6, 0], (50_000, 1)))[:, 0], np.sqrt(3), rtol=1e-12)


def test_mahal_gives_matlabs_figures():
    X, y = load_iris(return_X_y=True)
    assert_allclose(
        [mahal(X.mean(axis=0), X[y == k])[0] for k in range(3)], [220.0667, 5.0254, 30.5804], atol=6e-5
    )
    people = [[64, 580, 29], [66, 570, 33], [68, 590, 37], [69, 660, 46], [73, 600, 55]]
    assert_allclose(mahal([[66, 640, 44]], people), [28.4573], atol=6e-5)


@pytest.mark.parametrize(
    ("Y", "X", "message"),
    [
        ([[1, 2, 3]], [[1, 1], [2, 3], [4, 1]], "3 columns"),
        ([[1, 2]], [[1, 1], [2, 3]], "needs 3 samples and has 2"),
        ([[1j, 2]], [[1, 1], [2, 3], [4, 1]], "complex"),
        ([[np.nan, 2]], [[1, 1], [2, 3], [4, 1]], "row 1"),
        ([[1, 2]], [[1, 1], [2, np.inf], [4, 1]], "row 2"),
        ([[1, 2]], [[1, 1], [2], [4, 1]], "equal length"),
        ([[1e99, 0]], [[0, 0], [1e-80, 0], [0, 1e-80]], "too far"),
    ],
)
def test_mahal_refuses_with_the_cause(Y, X, message):
    with pytest.raises(LabError, match=message):
        mahal(Y, X)


@pytest.mark.parametrize("frame", [pd.DataFrame, pl.DataFrame])
def test_data_frames_are_matched_by_name(frame):
    X, y = labelled(random_groups(5, width=2))
    model = fit(frame({"a": X[:, 0], "b": X[:, 1]}), pd.Series([["c10", "c2", "c1"][k] for k in y]))
    assert model.classes == ["c1", "c2", "c10"]
    shuffled = frame({"note": ["x"] * len(X), "b": X[:, 1], "a": X[:, 0]})
    assert_allclose(model.distances(shuffled), fit(X, y).distances(X)[:, ::-1])
    with pytest.raises(LabError, match="lack these columns: b"):
        model.predict(frame({"a": [1.0], "z": [2.0]}))


def test_missing_labels_and_unknown_settings_are_refused():
    X = np.arange(8.0).reshape(4, 2)
    for arguments, message in [
        ({"y": ["a", None, "a", "b"]}, "missing labels"),
        ({"y": [1, 2]}, "one label for each"),
        ({"covariance": "full"}, "class, pooled"),
    ]:
        with pytest.raises(LabError, match=message):
            fit(X, **arguments)


def test_shrinkage_is_oas_on_standardised_features():
    (group,) = random_groups(6, classes=1, width=8, count=6)
    spread = group.std(axis=0, ddof=1)
    standard, share = np.cov((group / spread).T), oas(group / spread)[1]
    expected = ((1 - share) * standard + share * np.eye(8)) * np.outer(spread, spread)
    assert_allclose(fit(group, estimator="shrunk").covariances[0], expected, rtol=1e-10)


def test_a_stated_model_keeps_its_exact_parameters():
    model = from_gaussians({"b": ([4, 0], np.eye(2)), "a": ([0, 0], [[1, 0.9], [0.9, 1]])})
    assert model.classes == ["a", "b"] and list(model.priors) == [0.5, 0.5]
    assert_allclose(model.distances([[1, 1], [1, -1]])[:, 0] ** 2, [1.0526, 20], atol=5e-5)


@pytest.mark.parametrize(
    ("covariance", "reason"),
    [
        (np.diag([1, 0, 1]), "variance 2"),
        ([[1, 2, 0], [2, 1, 0], [0, 0, 1]], "features 1 and 2 would have correlation 2"),
        ([[1, 0.5, 0], [0.2, 1, 0], [0, 0, 1]], "not symmetric"),
        ([[1, 0.9, -0.9], [0.9, 1, 0.9], [-0.9, 0.9, 1]], "cannot all hold"),
        (np.eye(2), "3 × 3"),
    ],
)
def test_a_bad_covariance_is_refused_with_the_reason(covariance, reason):
    with pytest.raises(LabError, match=reason):
        from_gaussians({"a": ([0, 0, 0], covariance)})


def test_a_singular_class_leaves_the_euclidean_rule():
    model = fit([[0, 0], [1, 1], [2, 2], [5, 0], [6, 1], [7, -1]], list("aaabbb"))
    assert list(model.predict([[6, 0]], "euclidean")) == ["b"]
    for call in (model.distances, model.posteriors, model.predict):
        with pytest.raises(SingularCovarianceError, match="Class a"):
            call([[6, 0]])


def test_core_loads_neither_qt_nor_vtk_nor_scipy():
    code = "import sys, mahalanobis_lab.core; print([m for m in ('PyQt6', 'vtkmodules', 'scipy') if m in sys.modules])"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "[]"


@pytest.mark.parametrize("seed", range(12))
def test_a_batch_decides_as_double_precision_does_even_on_the_boundary(seed):
    random = np.random.default_rng(seed)
    width = [2, 3, 12, 30][seed % 4]
    X, y = labelled(random_groups(seed, 2 + seed % 3, width, count=80))
    X = (X + 5 * random.normal(size=X.shape)) * 10.0 ** random.integers(-6, 6, width)
    model, inside = fit(X, y), X[random.integers(len(X), size=4000)]
    outside = X[random.integers(len(X), size=4000)]
    near = [inside * 1e25]
    for _ in range(36):  # bisection leaves points ever closer to a boundary
        near.append((inside + outside) / 2)
        same = (model.log_scores(near[-1]).argmax(axis=1) == model.log_scores(inside).argmax(axis=1))[:, None]
        inside, outside = np.where(same, near[-1], inside), np.where(same, outside, near[-1])
    points = np.vstack(near)
    scores = model.log_scores(points)
    clear = np.diff(np.sort(scores, axis=1)[:, -2:])[:, 0] > 1e-11
    assert (model.predict(points) == scores.argmax(axis=1))[clear].all()
    points[70_000, 1] = np.inf
    with pytest.raises(LabError, match="row 70001"):
        model.predict(points)


def test_many_samples_give_the_same_covariance_thin_or_not():
    unit = np.random.default_rng(0).normal(size=(200_000, 2))
    for thinness in (1, 0.1, 1e-7):
        shape = np.array([[1, 1], [thinness, -thinness]])
        assert_allclose(mahal(unit[:9] @ shape, unit @ shape), mahal(unit[:9], unit), rtol=1e-7)
    assert_allclose(fit(unit).covariances[0], np.cov(unit.T), rtol=1e-11)


def test_gaps_that_numpy_would_hide_are_refused():
    X = np.random.default_rng(0).normal(size=(8, 2))
    with pytest.raises(LabError, match="missing labels"):
        fit(X, ["a"] * 7 + [float("nan")])
    with pytest.raises(LabError, match="missing"):
        fit(np.ma.masked_greater(X, 0.5))


def test_a_row_of_a_frame_and_priors_are_matched_by_name():
    X, y = labelled(random_groups(0, 2, 2))
    frame = pd.DataFrame(X, columns=["a", "b"])
    model = fit(frame, y.astype(float), priors={1: 0.7, 0: 0.3})
    assert_allclose(model.distances(frame.iloc[0][["b", "a"]]), model.distances(X[:1]))
    assert list(model.priors) == [0.3, 0.7]
