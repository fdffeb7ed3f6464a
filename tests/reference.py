"""The three rules written the plain way, with NumPy's inverse and SciPy's density, to check the product against."""

import numpy as np
from scipy.stats import multivariate_normal


def plain_fit(groups, covariance="class", estimator="sample"):
    lost = 0 if estimator == "mle" else 1
    width = groups[0].shape[1]
    own = [np.atleast_2d(np.cov(group.T, ddof=lost)) for group in groups]
    pooled = sum((len(g) - lost) * c for g, c in zip(groups, own, strict=True)) / sum(
        len(g) - lost for g in groups
    )
    covariances = {
        "class": own,
        "pooled": [pooled] * len(groups),
        "diagonal": [np.diag(np.diag(c)) for c in own],
        "spherical": [np.trace(pooled) / width * np.eye(width)] * len(groups),
        "identity": [np.eye(width)] * len(groups),
    }[covariance]
    return [group.mean(axis=0) for group in groups], covariances


def plain_scaler(groups, scale):
    every = np.vstack(groups)
    if scale == "zscore":
        return lambda x: (x - every.mean(axis=0)) / every.std(axis=0, ddof=1)
    if scale == "range":
        return lambda x: 2 * (x - every.min(axis=0)) / np.ptp(every, axis=0) - 1
    return lambda x: x


def plain_numbers(means, covariances, priors, points):
    """Euclidean distances, D and ln(P·N), each (points, classes)."""
    euclidean = np.array([np.linalg.norm(points - mean, axis=1) for mean in means]).T
    pairs = list(zip(means, covariances, strict=True))
    distances = np.sqrt(
        [np.einsum("ij,jk,ik->i", points - m, np.linalg.inv(c), points - m) for m, c in pairs]
    ).T
    densities = np.array([np.atleast_1d(multivariate_normal(m, c).logpdf(points)) for m, c in pairs]).T
    with np.errstate(divide="ignore"):
        return euclidean, distances, densities + np.log(priors)


def random_groups(seed, classes=3, width=3, count=25):
    random = np.random.default_rng(seed)
    return [
        random.normal(size=(count + 3 * k, width))
        @ (np.eye(width) + 0.4 * random.normal(size=(width, width)))
        + 2 * random.normal(size=width)
        for k in range(classes)
    ]


def labelled(groups):
    return np.vstack(groups), np.repeat(np.arange(len(groups)), [len(group) for group in groups])


def scene_of(groups, names=None):
    from mahalanobis_lab.core.scene.dataset import ClassData, Dataset
    from mahalanobis_lab.core.scene.scene import Scene

    names = names or [str(k + 1) for k in range(len(groups))]
    classes = [
        ClassData(n, np.array(g, float), np.arange(1, len(g) + 1)) for n, g in zip(names, groups, strict=True)
    ]
    return Scene.of(Dataset.of("test", tuple(f"x{i + 1}" for i in range(len(groups[0][0]))), classes))


def assert_same_scene(one, other):
    from mahalanobis_lab.core.scene.examples import data_description

    assert data_description(one.data) == data_description(other.data)
    for field in ("columns", "settings", "points", "selected", "view", "camera"):
        assert getattr(one, field) == getattr(other, field), field
    for field in ("name", "columns", "edited", "notes"):
        assert getattr(one.data, field) == getattr(other.data, field), field
    assert [(c.name, c.cells.to_list()) for c in one.data.texts] == [
        (c.name, c.cells.to_list()) for c in other.data.texts
    ]
    for a, b in zip(one.data.classes, other.data.classes, strict=True):
        assert (a.name, a.style, a.colour) == (b.name, b.style, b.colour)
        np.testing.assert_equal(
            [a.values, a.lines, a.row_uses, a.row_entries], [b.values, b.lines, b.row_uses, b.row_entries]
        )
        np.testing.assert_equal(a.definition and vars(a.definition), b.definition and vars(b.definition))
