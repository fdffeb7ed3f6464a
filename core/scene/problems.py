"""Two-class problems to start from: the book's three cases, and each kind of boundary."""

import numpy as np

from ..base.language import tr
from .data_edits import drawn_class
from .dataset import ClassData, Dataset, Definition
from .scene import Scene

_SAMPLES = 30

# The first class's variances, the second's, and how far apart their means lie along x1.
_Case = tuple[tuple[float, ...], tuple[float, ...], float]
_CASES: dict[int, tuple[_Case, ...]] = {
    1: (((1,), (1,), 3), ((0.5,), (4,), 1.5)),
    2: (
        ((0.6, 0.4), (3, 3), 2.4),
        ((1, 0.4), (1, 4), 2.5),
        ((3, 0.5), (0.5, 3), 2),
        ((3, 0.5), (0.5, 3), 0),
        ((0.4, 2), (4, 2), 1),
    ),
    3: (
        ((0.8, 0.4, 0.5), (3, 3, 3), 2.4),
        ((1, 0.5, 0.5), (1, 3, 3), 2),
        ((1, 3, 0.5), (1, 0.5, 3), 2.5),
        ((0.5, 0.5, 2), (3, 3, 0.8), 0),
        ((1, 1, 4), (2, 2, 0.3), 0),
        ((0.5, 0.5, 4), (2, 2, 0.25), 0),
        ((0.5, 0.5, 2), (3, 3, 2), 1),
        ((1, 0.4, 2), (1, 4, 2), 2.5),
        ((3, 0.5, 2), (0.5, 3, 2), 2),
        ((3, 0.5, 2), (0.5, 3, 2), 0),
        ((0.4, 2, 2), (4, 2, 2), 1),
    ),
}


def problems(n_features: int) -> list[tuple[str, Scene]]:
    """Each has a title, or none where the kind of its boundary serves."""
    shared = np.array([[2, 1.1, 0.6], [1.1, 1.2, 0.2], [0.6, 0.2, 1]])[:n_features, :n_features]
    named = [(tr("Equal spheres"), np.eye(n_features)), (tr("One shared Σ"), shared)] * (n_features > 1)
    return [
        *((title, _problem(covariance, covariance, 3.5)) for title, covariance in named),
        *(("", _problem(np.diag(first), np.diag(second), gap)) for first, second, gap in _CASES[n_features]),
    ]


def _problem(first: np.ndarray, second: np.ndarray, gap: float) -> Scene:
    n_features, classes = len(first), []
    for style, (covariance, side) in enumerate(((first, -0.5), (second, 0.5))):
        empty = ClassData(str(style + 1), np.empty((0, n_features)), np.empty(0, np.intp), style)
        stated = Definition(side * gap * np.eye(n_features)[0] + 0.0, covariance.astype(float), 1)
        classes.append(drawn_class(empty, stated, _SAMPLES))
    columns = tuple(f"x{number}" for number in range(1, n_features + 1))
    scene = Scene.of(Dataset.of(tr("New problem"), columns, classes))
    return scene.with_settings(priors="equal").with_view(
        levels=(1.0, 2.0), boundaries=n_features == 3, boundary_classes=()
    )
