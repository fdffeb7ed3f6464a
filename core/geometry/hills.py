"""Over two features, each class's p(x|ω)P(ω) as a hill."""

from functools import cache

import numpy as np

from ..base.arrays import Floats, Ints
from .boundaries import Boundaries
from .densities import Curves
from .shells import Ellipsoid

_RIM = 3.0  # in D
_RINGS, _SPOKES = 28, 56


def hill_heights(curves: Curves, distances: Floats) -> Floats:
    """The world z of each class's hill at (..., classes) distances D."""
    return np.asarray(
        curves.peaks / curves.axis.high * curves.space.half[2] * np.exp(-np.square(distances) / 2)
    )


def hills(curves: Curves, shells: dict[int, Ellipsoid]) -> Boundaries:
    """As surfaces whose normals point up. Each vertex's pair is its own class twice."""
    disc, triangles = _disc()
    heights = hill_heights(curves, np.linalg.norm(disc, axis=1, keepdims=True))
    vertices, normals = np.zeros((2, len(shells), len(disc), 3))
    for (k, shell), points, up in zip(shells.items(), vertices, normals, strict=True):
        axes = shell.axes[:2, :2] * [[1], [np.sign(np.linalg.det(shell.axes[:2, :2])) or 1]]
        points[:, :2], points[:, 2] = shell.centre[:2] + disc @ axes, heights[:, k]
        up[:, :2], up[:, 2] = heights[:, k, None] * disc @ np.linalg.pinv(axes).T, 1
    normals /= np.linalg.norm(normals, axis=2, keepdims=True)
    rims = vertices[:, -_SPOKES:]
    return Boundaries(
        vertices.reshape(-1, 3),
        np.repeat(list(shells), 2 * len(disc)).reshape(-1, 2),
        normals.reshape(-1, 3),
        (np.arange(len(shells))[:, None, None] * len(disc) + triangles).reshape(-1, 3),
        np.stack([rims, np.roll(rims, 1, axis=1)], axis=2).reshape(-1, 2, 3),
    )


@cache
def _disc() -> tuple[Floats, Ints]:
    points = np.linspace(0, _RIM, _RINGS)[:, None] * np.exp(2j * np.pi * np.arange(_SPOKES) / _SPOKES)
    here = np.arange(_RINGS * _SPOKES).reshape(_RINGS, _SPOKES)
    beside = np.roll(here, -1, axis=1)
    triangles = np.stack([here[:-1], here[1:], beside[1:], here[:-1], beside[1:], beside[:-1]], axis=-1)
    return points.reshape(-1, 1).view(float), triangles.reshape(-1, 3)
