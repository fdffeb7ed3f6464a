"""The Python API, beside scikit-learn and SciPy."""

import numpy as np
from scipy.spatial.distance import cdist
from sklearn.discriminant_analysis import QuadraticDiscriminantAnalysis
from timing import Row, timed, timed_in_turns

from mahalanobis_lab.core import Model, fit, mahal
from mahalanobis_lab.core.base.arrays import Floats, Ints
from mahalanobis_lab.core.model.settings import Loss

QDA = "scikit-learn QDA"

# Points, features and classes.
_SHAPES = [
    (1, 30, 10),
    (100, 3, 3),
    (100, 30, 10),
    (10_000, 2, 2),
    (10_000, 10, 5),
    (10_000, 30, 10),
    (10**6, 2, 2),
    (10**6, 2, 10),
    (10**6, 10, 5),
    (10**6, 30, 2),
    (10**6, 30, 10),
]


def drawn(rows: int, features: int, classes: int, seed: int) -> tuple[Floats, Ints]:
    """Overlapping Gaussians. The seed changes the samples, not the Gaussians."""
    shapes, labels = np.random.default_rng(0), np.arange(rows) % classes
    values = np.random.default_rng(seed).normal(size=(rows, features))
    for label in range(classes):
        mixing = np.eye(features) + shapes.normal(size=(features, features)) / (3 * features**0.5)
        values[label::classes] = (
            values[label::classes] @ mixing + shapes.normal(size=features) / features**0.5
        )
    return values, labels


def measure() -> list[Row]:
    rows = [_predict(10**6, 3, 3, 10), *_tables(), *_risks(), _predict(1, 3, 3, 5)]
    return [
        *rows,
        *(_predict(*shape, 3) for shape in _SHAPES),
        _fit(30, 3, 3),
        _fit(10**6, 3, 3),
        _fit(10**5, 30, 10),
        _mahal(),
        _unmeasured(),
    ]


def _pair(features: int, classes: int) -> tuple[Model, QuadraticDiscriminantAnalysis]:
    training = drawn(300 * classes, features, classes, 1)
    return fit(*training, estimator="mle"), QuadraticDiscriminantAnalysis().fit(*training)


def _shape(rows: int, features: int, classes: int) -> str:
    return f"{rows:,} × {features}, {classes} classes"


def _repeats(cells: int) -> int:
    return min(max(10**7 // cells, 2), 300)


def _predict(count: int, features: int, classes: int, target: float) -> Row:
    (model, peer), (points, _) = _pair(features, classes), drawn(count, features, classes, 2)
    repeats = _repeats(count * features * classes)
    (ours, found), (theirs, wanted) = timed_in_turns(
        lambda: model.predict(points), lambda: peer.predict(points), repeats
    )
    np.testing.assert_array_equal(found, wanted)
    return Row(f"`predict`, {_shape(count, features, classes)}", ours, QDA, theirs, target)


def _risks() -> list[Row]:
    (model, peer), (points, _) = _pair(3, 3), drawn(10**6, 3, 3, 2)

    def row(work: str, loss: Loss, reject: float | None) -> Row:
        lossy = model.with_losses(loss, reject)
        (ours, found), (theirs, wanted) = timed_in_turns(
            lambda: lossy.predict(points, "risk"),
            lambda: (peer.predict_proba(points) @ lossy.losses).argmin(axis=1),
            2,
        )
        np.testing.assert_array_equal(found, np.where(wanted == 3, None, wanted))
        return Row(
            f"`predict` by risk, {_shape(10**6, 3, 3)}, {work}", ours, f"{QDA} and a product", theirs, 4
        )

    uneven = ((0, 1, 3), (2, 0, 1), (4, 0.5, 0))
    return [
        row("one loss a class", ((0, 1, 1), (1, 0, 1), (4, 4, 0)), None),
        row("any losses", uneven, None),
        row("any losses and rejecting", uneven, 0.7),
    ]


def _tables() -> list[Row]:
    (model, peer), (points, _) = _pair(3, 3), drawn(10**6, 3, 3, 2)
    inverses = np.linalg.inv(model.covariances)
    (ours, found), (theirs, wanted) = timed_in_turns(
        lambda: model.posteriors(points), lambda: peer.predict_proba(points), 5
    )
    np.testing.assert_allclose(found, wanted, atol=1e-10)
    posteriors = Row(f"`posteriors`, {_shape(10**6, 3, 3)}", ours, f"{QDA} `predict_proba`", theirs, 6)
    ours, found = timed(lambda: model.distances(points), 15)
    pairs = list(zip(model.means, inverses, strict=True))
    theirs, columns = timed(
        lambda: [cdist(points, mean[None], "mahalanobis", VI=vi) for mean, vi in pairs], 15
    )
    np.testing.assert_allclose(found, np.hstack(columns), rtol=1e-9)
    return [posteriors, Row(f"`distances`, {_shape(10**6, 3, 3)}", ours, "SciPy `cdist`", theirs, 4)]


def _fit(count: int, features: int, classes: int) -> Row:
    values, labels = drawn(count, features, classes, 3)
    (ours, model), (theirs, peer) = timed_in_turns(
        lambda: fit(values, labels, estimator="mle"),
        lambda: QuadraticDiscriminantAnalysis().fit(values, labels),
        _repeats(values.size),
    )
    np.testing.assert_allclose(model.posteriors(values[:99]), peer.predict_proba(values[:99]), atol=1e-9)
    return Row(f"`fit`, {_shape(count, features, classes)}", ours, QDA, theirs, 2)


def _unmeasured() -> Row:
    training, (points, _) = drawn(900, 5, 3, 1), drawn(10**5, 5, 3, 2)
    points[:, 1:][np.random.default_rng(0).random((len(points), 4)) < 0.2] = np.nan
    model = fit(*training, estimator="mle")

    def refitted() -> Ints:
        decisions, kinds = np.empty(len(points), np.intp), np.isnan(points) @ 2 ** np.arange(5)
        for kind in np.unique(kinds):
            own = points[kinds == kind]
            kept = ~np.isnan(own[0])
            peer = QuadraticDiscriminantAnalysis().fit(training[0][:, kept], training[1])
            decisions[kinds == kind] = peer.predict(own[:, kept])
        return decisions

    (ours, found), (theirs, wanted) = timed_in_turns(lambda: model.predict(points), refitted, 3)
    np.testing.assert_array_equal(found, wanted)
    return Row(
        "`predict`, 100,000 × 5, with values missing", ours, f"{QDA}, refitted for each pattern", theirs, 2
    )


def _mahal() -> Row:
    (sample, _), (points, _) = drawn(1000, 5, 1, 4), drawn(10**6, 5, 1, 5)
    ours, found = timed(lambda: mahal(points, sample), 15)
    theirs, wanted = timed(
        lambda: (
            cdist(points, sample.mean(axis=0)[None], "mahalanobis", VI=np.linalg.inv(np.cov(sample.T))) ** 2
        ),
        15,
    )
    np.testing.assert_allclose(found, wanted[:, 0], rtol=1e-9)
    return Row("`mahal`, 1,000,000 × 5", ours, "SciPy `cdist`", theirs, 2)
