"""Error rates, bounds and outliers, timed beside scikit-learn and SciPy on the same work."""

import tracemalloc
from functools import partial
from typing import Any

import numpy as np
from scipy import optimize, stats
from sklearn import covariance, datasets, metrics, model_selection, naive_bayes, neighbors
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis, QuadraticDiscriminantAnalysis
from timing import Row, timed

from mahalanobis_lab.core import Model, check, compare_models, fit, outliers
from mahalanobis_lab.core.base.arrays import Floats, Ints
from mahalanobis_lab.core.evaluation.bounds import pair_bounds
from mahalanobis_lab.core.evaluation.confusion import training
from mahalanobis_lab.core.evaluation.experiment import experiment
from mahalanobis_lab.core.evaluation.held_out import leave_one_out
from mahalanobis_lab.core.evaluation.integration import model_error
from mahalanobis_lab.core.evaluation.roc import roc
from mahalanobis_lab.core.scene.examples import example
from mahalanobis_lab.core.scene.fitting import fit_scene


def measure() -> list[Row]:
    lab = fit_scene(example("lab").with_settings(estimator="mle"))
    return [
        _leave_one_out(),
        _growth(lab),
        _comparison(),
        *_check(lab),
        _training(lab),
        _model_error(lab),
        _bounds(lab),
        _roc(lab),
        _experiment(lab),
        _outliers(lab),
        _robust(lab),
    ]


def _leave_one_out() -> Row:
    values, labels = datasets.load_iris(return_X_y=True)
    peer, folds = QuadraticDiscriminantAnalysis(priors=[1 / 3] * 3), model_selection.LeaveOneOut()
    ours, found = timed(lambda: leave_one_out(fit(values, labels)), repeats=10)
    theirs, wanted = timed(lambda: model_selection.cross_val_predict(peer, values, labels, cv=folds), 10)
    assert np.array_equal(np.concatenate(found.rules["bayes"].predicted), wanted)
    return Row("Fit and leave-one-out, iris", ours, "scikit-learn cross_val_predict", theirs, 100)


def _growth(truth: Model) -> Row:
    small, large = (fit(*_drawn(truth, rows)) for rows in (100_000, 1_000_000))
    (tenth, few), (whole, many) = timed(lambda: leave_one_out(small)), timed(lambda: leave_one_out(large))
    assert abs(few.rules["bayes"].errors / 100_000 - many.rules["bayes"].errors / 1_000_000) < 0.01
    return Row("Leave-one-out, 1,000,000 rows", whole, "10 × our time for 100,000 rows", 10 * tenth, 0.67)


def _comparison() -> Row:
    values, labels = datasets.load_breast_cancer(return_X_y=True)
    even, folds = [0.5, 0.5], model_selection.LeaveOneOut()
    peers = (
        QuadraticDiscriminantAnalysis(priors=even, tol=0),
        QuadraticDiscriminantAnalysis(priors=even, tol=0, solver="eigen", shrinkage="auto"),
        LinearDiscriminantAnalysis(priors=even),
        naive_bayes.GaussianNB(priors=even, var_smoothing=0),
        neighbors.NearestCentroid(),
    )
    ours, found = timed(lambda: compare_models(fit(values, labels, estimator="mle", priors=even)))
    theirs, wanted = timed(
        lambda: [model_selection.cross_val_predict(peer, values, labels, cv=folds) for peer in peers]
    )
    for model, decided in zip(found, wanted, strict=True):  # the peer shrinks by Ledoit and Wolf's formula
        assert abs((model.errors or 0) - (decided != labels).sum()) <= 3 * (model.name == "shrunk")
    return Row("Five models by leave-one-out, breast cancer", ours, "scikit-learn, the same", theirs, 50)


def _check(truth: Model) -> list[Row]:
    times, peaks = [], []
    for rows in (100_000, 1_000_000):
        model = fit(*_drawn(truth, rows))
        times.append(timed(partial(check, model))[0])
        tracemalloc.start()
        check(model)
        peaks.append(tracemalloc.get_traced_memory()[1] / 1e6)
        tracemalloc.stop()
    beside = "10 × ours for 100,000 rows"
    return [
        Row("`check`, 1,000,000 rows", times[1], beside, 10 * times[0], 0.67),
        Row("Its peak memory", peaks[1], beside, 10 * peaks[0], 0.9, "MB"),
    ]


def _training(truth: Model) -> Row:
    values, labels = _drawn(truth, 300_000)

    def by_peer() -> Any:
        return metrics.confusion_matrix(
            labels, QuadraticDiscriminantAnalysis().fit(values, labels).predict(values)
        )

    ours, found = timed(lambda: training(fit(values, labels, estimator="mle")).rules["bayes"].matrix)
    theirs, wanted = timed(by_peer)
    assert np.array_equal(found, wanted)
    return Row("Fit and confusion matrices, 300,000 rows", ours, "scikit-learn QDA, one rule", theirs, 2)


def _model_error(model: Model) -> Row:
    def by_peer() -> float:
        error = 0.0
        for index, gaussian in enumerate(model.gaussians):
            points = stats.qmc.MultivariateNormalQMC(gaussian.mean, gaussian.covariance, rng=0).random(
                1 << 18
            )
            error += np.mean(_log_densities(model, points).argmax(axis=0) != index) / 3
        return error

    (ours, found), (theirs, wanted) = timed(lambda: model_error(model)), timed(by_peer)
    assert abs(found.error - wanted) < 3e-4
    return Row("Bayes error, lab", ours, "SciPy quasi-Monte Carlo", theirs, 2)


def _bounds(model: Model) -> Row:
    (one, other, _), gap = model.covariances, model.means[1] - model.means[0]
    log_dets = np.linalg.slogdet(model.covariances[:2])[1]

    def bound(beta: float) -> float:
        blend = (1 - beta) * one + beta * other
        spread = np.linalg.slogdet(blend)[1] - log_dets @ [1 - beta, beta]
        return float(np.exp(-(beta * (1 - beta) * gap @ np.linalg.solve(blend, gap) + spread) / 2) / 2)

    def by_peer() -> tuple[list[float], float]:
        return [bound(beta) for beta in np.linspace(0, 1, 101)], optimize.minimize_scalar(
            bound, bounds=(0, 1)
        ).fun

    ours, found = timed(lambda: pair_bounds(model, 0, 1), repeats=20)
    theirs, (curve, least) = timed(by_peer, repeats=20)
    assert np.allclose(found.curve, curve) and np.isclose(found.chernoff, least)
    return Row("Chernoff curve and bound, lab", ours, "matrix formula with SciPy minimize_scalar", theirs, 2)


def _roc(model: Model) -> Row:
    def by_peer() -> float:
        values, labels = _drawn(model, 600_000, classes=2)  # as precise as our curve
        first, second, _ = _log_densities(model, values)
        return float(metrics.auc(*metrics.roc_curve(labels, second - first)[:2]))

    (ours, found), (theirs, wanted) = timed(lambda: roc(model, 0, 1)), timed(by_peer)
    assert abs(found.area - wanted) < 2e-3
    return Row("ROC and operating points, lab", ours, "sampling with scikit-learn roc_curve", theirs, 2)


def _experiment(model: Model) -> Row:
    sizes, repeats = [20, 100, 500], 20

    def by_peer() -> Floats:
        unseen, errors = _drawn(model, 6000), np.zeros((len(sizes), 2, 3))
        for seed, (place, _) in enumerate(np.ndindex(len(sizes), repeats), 1):
            seen = _drawn(model, 3 * sizes[place], seed)
            bayes, nearest = (
                QuadraticDiscriminantAnalysis().fit(*seen),
                neighbors.NearestCentroid().fit(*seen),
            )
            shells = [covariance.EmpiricalCovariance().fit(part) for part in np.split(seen[0], 3)]
            for kind, (values, labels) in enumerate((unseen, seen)):
                closest = np.argmin([shell.mahalanobis(values) for shell in shells], axis=0)
                decisions = np.array([nearest.predict(values), closest, bayes.predict(values)])
                errors[place, kind] += (decisions != labels).mean(axis=1)
        return errors / repeats

    (ours, found), (theirs, wanted) = timed(lambda: experiment(model, sizes, repeats)), timed(by_peer)
    assert np.allclose([curve.test for curve in found.curves.values()], wanted[:, 0].T, atol=0.03)
    return Row("Learning curves of three rules, lab", ours, "scikit-learn's classifiers", theirs, 2)


def _outliers(model: Model) -> Row:
    values, _ = _drawn(model, count := 500_000, classes=1)
    fitted, peer = fit(values), covariance.EmpiricalCovariance().fit(values)

    def by_peer() -> Ints:
        cutoff = (count - 1) * stats.beta.ppf(0.975, 3 / 2, (count - 4) / 2)
        return np.flatnonzero(np.sqrt(peer.mahalanobis(values)) > np.sqrt(cutoff))  # D, as we report it

    def by_us() -> Ints:
        (group,) = outliers(fitted).classes
        assert group is not None
        return group.flagged

    (ours, found), (theirs, wanted) = timed(by_us, 5), timed(by_peer, 5)
    assert np.array_equal(found, wanted)
    return Row(
        "Outliers of a fitted class, 500,000 rows", ours, "scikit-learn EmpiricalCovariance", theirs, 2
    )


def _robust(model: Model) -> Row:
    values, _ = _drawn(model, 2000, classes=1)
    values[:200] += 40
    ours, found = timed(lambda: fit(values, estimator="robust"))
    theirs, wanted = timed(lambda: covariance.MinCovDet(random_state=0).fit(values))
    assert np.allclose(found.covariances[0], wanted.covariance_, atol=0.02 * wanted.covariance_.max())
    return Row("Robust fit, 2,000 rows, 30 starts", ours, "scikit-learn MinCovDet, 500 starts", theirs, 2)


def _drawn(model: Model, rows: int, seed: int = 0, classes: int = 3) -> tuple[Floats, Ints]:
    generator, count = np.random.default_rng(seed), rows // classes
    values = np.concatenate([gaussian.draw(count, generator) for gaussian in model.gaussians[:classes]])
    return values, np.repeat(np.arange(classes), count)


def _log_densities(model: Model, points: Floats) -> Floats:
    return np.array([stats.multivariate_normal(g.mean, g.covariance).logpdf(points) for g in model.gaussians])
