"""What shells do to a line of sight: which points they cover, and from where their outlines are exact."""

from collections.abc import Sequence

import numpy as np

from ..base.arrays import Floats
from .shells import Ellipsoid


def sight_frames(shells: Sequence[Ellipsoid], toward: Floats) -> Floats:
    """(shells, 3, 4): affine maps that make each shell the unit sphere, with the eye along the third axis."""
    centres, axes = np.array([s.centre for s in shells]), np.array([s.axes for s in shells])
    whiteners = axes / np.maximum(np.square(axes).sum(axis=2, keepdims=True), 1e-24)
    sight = whiteners @ toward
    sight /= np.maximum(np.linalg.norm(sight, axis=1, keepdims=True), 1e-300)
    # A reflection in the bisector takes the line of sight to the third axis.
    side = np.copysign(1, sight[:, 2:])
    normal = sight + side * (0, 0, 1)
    mirror = normal[:, :, None] * normal[:, None] / (1 + np.abs(sight[:, 2, None, None])) - np.eye(3)
    linear = side[:, :, None] * mirror @ whiteners
    return np.concatenate([linear, -linear @ centres[:, :, None]], axis=2)


def true_direction(shells: Sequence[Ellipsoid], points: Floats, toward: Floats) -> Floats:
    """The direction of the eye, nearest to `toward`, from which a point's place among two shells' outlines is exact.

    An outline shows the least D along the line of sight, which is the point's own D when that line is square
    to the gradient of D at the point. There may be a point for each shell.
    """
    own = zip(shells, np.broadcast_to(points, (len(shells), 3)), strict=True)
    gradients = np.array(
        [s.whitened(point) / np.maximum(np.square(s.axes).sum(axis=1), 1e-24) @ s.axes for s, point in own]
    )
    gradients /= np.maximum(np.linalg.norm(gradients, axis=1, keepdims=True), 1e-300)
    _, sizes, directions = np.linalg.svd(gradients)
    free = directions[int((sizes > 1e-9).sum()) :]
    nearest = free @ toward @ free
    length = np.linalg.norm(nearest)
    return np.asarray(nearest / length if length > 1e-9 else free[0])
