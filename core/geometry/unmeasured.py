"""Where a point that lacks features could lie: on a line or a plane."""

import numpy as np

from ..base.arrays import Floats
from ..model.marginals import likeliest
from ..model.model import Model
from .space import Space
from .viewport import CORNERS

_EDGES = np.array([(a, b) for a in CORNERS for b in CORNERS if (b - a).sum() == np.abs(b - a).sum() == 2])


def free_directions(space: Space, point: Floats) -> Floats:
    """Orthonormal rows that span its missing features in the world."""
    rows = space.forward[np.isnan(point)]
    rows = rows / np.maximum(np.linalg.norm(rows, axis=1, keepdims=True), 1e-300)
    _, sizes, directions = np.linalg.svd(rows, full_matrices=False)
    return np.asarray(directions[sizes > 1e-9])


def locus(space: Space, point: Floats, box: Floats) -> Floats:
    """The ends of its line or the corners of its plane in the box; none if it misses or fills the box."""
    through, free = space.to_world(space.placed(point)), free_directions(space, point)
    if len(free) == 1:
        moving = np.abs(free[0]) > 1e-9
        steps = np.sort((box - through)[:, moving] / free[0, moving], axis=0)
        start, stop = steps[0].max(), steps[1].min()
        return np.asarray(through + np.outer([start, stop] if start < stop else [], free[0]))
    if len(free) != 2 or space.dimension < 3:
        return np.empty((0, 3))
    edges = np.where(_EDGES < 0, box[0], box[1])
    heights = (edges - through) @ np.cross(*free)
    edges, heights = (part[(heights[:, 0] > 0) != (heights[:, 1] > 0)] for part in (edges, heights))
    corners = edges[:, 0] + (heights[:, :1] / (heights[:, :1] - heights[:, 1:])) * (edges[:, 1] - edges[:, 0])
    around = (corners - corners.sum(axis=0) / max(len(corners), 1)) @ free.T
    return np.asarray(corners[np.arctan2(*around.T).argsort()])


def nearest_to_class(
    model: Model, space: Space, point: Floats, index: int, euclidean: bool = False
) -> Floats:
    """The world point of its line or plane to which the class's distance is measured."""
    gaussian = model.gaussians[index]
    if not np.isnan(point).any():
        return space.to_world(point)
    scaled = model.scaling.apply(point)
    whole = np.where(np.isnan(scaled), gaussian.mean, scaled) if euclidean else likeliest(gaussian, scaled)
    return space.to_world(model.scaling.undo(whole))
