"""The tests of the assumptions, the features and the comparison of models, against R, SciPy and scikit-learn."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from reference import labelled, random_groups
from scipy import stats
from sklearn.datasets import load_iris, load_wine
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.metrics import recall_score, roc_auc_score
from sklearn.model_selection import LeaveOneOut, cross_val_predict
from sklearn.neighbors import NearestCentroid

from mahalanobis_lab.core import LabError, check, compare_models, evaluate, fit
from mahalanobis_lab.core.evaluation.features import feature_report
from mahalanobis_lab.core.evaluation.held_out import leave_one_out
from mahalanobis_lab.core.evaluation.roc import sample_roc
from mahalanobis_lab.core.geometry.projection import feature_arrows
from mahalanobis_lab.core.results.assumptions import assumption_tables
from mahalanobis_lab.core.results.comparison import comparison_table
from mahalanobis_lab.core.scene.fitting import fit_scene


def test_iris_and_the_lab(lab):
    model = fit(*load_iris(return_X_y=True))
    found, report = check(model), feature_report(model)
    assert_allclose(
        [found.box_m.statistic, found.box_m.chi2, found.box_m.df], [146.6632, 140.9430, 20], atol=1e-4
    )
    assert_allclose(
        [found.wilks.statistic, found.wilks.f, *found.wilks.df], [0.0234386, 199.15, 8, 288], rtol=3e-5
    )
    assert_allclose([found.mardia[0].skewness, found.mardia[0].kurtosis], [25.66434, 1.294992], rtol=1e-6)
    assert_allclose(report.f, [119.2645, 49.1600, 1180.1612, 960.0071], atol=1e-4)
    assert_allclose(report.discriminants.shares, [0.991213, 0.008787], atol=1e-6)
    assert_allclose(
        -report.discriminants.coefficients[:, 0], [0.829378, 1.534473, -2.201212, -2.810460], atol=1e-6
    )
    found = check(fit_scene(lab))
    assert_allclose(
        [found.box_m.chi2, found.box_m.p, found.wilks.statistic], [22.5512, 0.031787, 0.754335], rtol=2e-5
    )


@pytest.mark.parametrize("width", [1, 2, 7])
def test_mardia_by_its_definition_and_the_features_by_others(width):
    groups = [np.exp(group / 4) for group in random_groups(width, 2, width, 60)]
    X, y = labelled(groups)
    found, report = check(model := fit(X, y, scale="zscore", estimator="shrunk")), feature_report(model)
    for group, test in zip(groups, found.mardia, strict=True):
        centred, n = group - group.mean(axis=0), len(group)
        pairs = centred @ np.linalg.inv(centred.T @ centred / n) @ centred.T
        normal = width * (width + 2)
        assert test.skewness == pytest.approx((pairs**3).sum() / n / 6)
        assert test.kurtosis == pytest.approx(
            ((pairs.diagonal() ** 2).mean() - normal) / np.sqrt(8 * normal / n)
        )
    assert_allclose([report.f, report.p], stats.f_oneway(*groups))
    if width == 1:
        assert (found.wilks.f, found.wilks.p) == pytest.approx((report.f[0], report.p[0]))
    within = np.vstack([group - group.mean(axis=0) for group in groups])
    scores = within @ LinearDiscriminantAnalysis().fit(X, y).scalings_[:, 0]
    assert_allclose(
        np.abs(report.discriminants.loadings[:, 0]), np.abs(np.corrcoef(within.T, scores)[-1, :-1])
    )
    forward = np.random.default_rng(0).normal(size=(width, 3))
    assert_allclose(feature_arrows(model, forward), np.corrcoef(X.T, (X @ forward).T)[:width, width:])


def test_clean_data_is_seldom_accused():
    random, labels = np.random.default_rng(0), np.arange(45) % 3
    found = [check(fit(random.normal(size=(45, 3)), labels)) for _ in range(600)]
    accused = [
        ("Not Gaussian" in assumption_tables(f)[0].note, f.box_m.p < 0.05, f.wilks.p < 0.05) for f in found
    ]
    assert_allclose(np.mean(accused, axis=0), 0.05, atol=0.035)


def test_the_advice_is_honest():
    random = np.random.default_rng(1)

    def advice(values):
        return [table.note for table in assumption_tables(check(fit(values, np.arange(len(values)) % 2)))]

    assert "also fires on data that is not Gaussian" in advice(random.standard_t(2, (400, 3)))[1]
    assert all("few" in note for note in advice(random.normal(size=(16, 2)))[:2])
    assert "no inverse" in advice(random.normal(size=(10, 6)))[1]
    assert all("fewer features" in note for note in advice(random.normal(size=(6, 9)))[::2])


def test_the_comparison_of_models_on_wine():
    X, y = load_wine(return_X_y=True)
    model = fit(X, y)
    found = {c.name: c for c in compare_models(model)}
    assert (found["lda"].errors, found["qda"].errors) == (2, 1)  # as R's lda and qda
    assert_array_equal(
        found["nearest_mean"].missed, cross_val_predict(NearestCentroid(), X, y, cv=LeaveOneOut()) != y
    )
    best, other = min(found.values(), key=lambda c: c.errors).missed, found["naive_bayes"].missed
    assert found["naive_bayes"].p == pytest.approx(
        stats.binomtest((other & ~best).sum(), (other != best).sum()).pvalue
    )
    verdicts = {row[0]: row[-1] for row in comparison_table(list(found.values())).rows}
    assert (verdicts["LDA"], verdicts["Nearest mean"]) == ("within noise", "worse")
    without = leave_one_out(fit(X[:, :-1], y)).rules["bayes"].errors
    assert feature_report(model).errors_without[-1] == without
    few = comparison_table(compare_models(fit(X[::8], y[::8])))
    assert few.rows[0][2:] == [None, "undefined"] and few.rows[1][2] is not None


@pytest.mark.parametrize(("width", "count"), [(1, 9), (4, 12), (12, 4)])
@pytest.mark.parametrize("scale", ["none", "zscore"])
def test_the_shrunk_leave_one_out_equals_refits(width, count, scale):
    X, y = labelled([group - 0.8 * group.mean(axis=0) for group in random_groups(width, 3, width, count)])
    X[:, 0] *= 1e4
    X[3] *= 1e5 if width == 4 else 1
    options = {"estimator": "shrunk", "scale": scale, "priors": "equal", "reject": 0.3}
    found = leave_one_out(fit(X, y, **options))
    rest = [fit(np.delete(X, row, axis=0), np.delete(y, row), **options) for row in range(len(y))]
    assert found.method == "closed_form"
    for rule, confusion in found.rules.items():
        assert_array_equal(
            np.concatenate(confusion.predicted),
            [m.choose(x[None], rule)[0] for m, x in zip(rest, X, strict=True)],
        )


def test_rows_that_were_not_fitted():
    X, y = labelled([group - 0.7 * group.mean(axis=0) for group in random_groups(0, count=80)])
    model, points, labels = fit(X[::2], y[::2]), X[1::2].copy(), y[1::2]
    points[::7, 1] = np.nan
    found, decided = evaluate(model, test=(points, labels)).test.rules["bayes"], model.predict(points)
    wilson = stats.binomtest((decided != labels).sum(), len(labels)).proportion_ci(method="wilson")
    assert found.interval == pytest.approx(wilson)
    assert_allclose(found.sensitivities, recall_score(labels, decided, average=None))
    assert_allclose(found.specificities, [recall_score(labels != k, decided != k) for k in range(3)])
    ratios, pair = model.log_scores(points) @ (1, 0, -1), labels != 1
    curve = sample_roc(model, 2, 0, [points[labels == k] for k in range(3)])
    assert curve.area == pytest.approx(roc_auc_score(labels[pair] == 0, ratios[pair]))
    with pytest.raises(LabError, match="no class 7"):
        evaluate(model, test=(points[:1], [7]))
