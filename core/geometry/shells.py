"""Mahalanobis shells. Along a class's whitened axes every shell is the same surface, so it is made once."""

from dataclasses import dataclass
from functools import cache

import numpy as np
from skimage import measure

from ..base.arrays import Floats, Ints
from ..model.model import Model
from .space import Space

_GRID = 8
_REACH = 1.1
_MAX_DRAWN_LENGTH = 300.0  # in the world


@dataclass(frozen=True)
class Ellipsoid:
    """centre + s·axes for s on the unit sphere; in a flat view, on the unit circle."""

    centre: Floats
    axes: Floats  # (3, 3): the semi-axes as rows, right-handed

    def scaled(self, level: float) -> Ellipsoid:
        return Ellipsoid(self.centre, self.axes * level)

    def whitened(self, world: Floats) -> Floats:
        """The s of each point. An axis of no length counts for nothing."""
        squares = np.square(self.axes).sum(axis=1)
        return np.asarray((world - self.centre) @ self.axes.T / np.where(squares > 1e-24, squares, np.inf))

    def distances(self, world: Floats) -> Floats:
        """1 on the surface."""
        return np.asarray(np.linalg.norm(self.whitened(world), axis=-1))

    def near_box(self) -> Ellipsoid:
        """One that is the same round the box, with no axis too long for single precision."""
        if np.vdot(self.axes, self.axes) <= _MAX_DRAWN_LENGTH**2:
            return self
        lengths = np.linalg.norm(self.axes, axis=1)
        long = lengths > _MAX_DRAWN_LENGTH
        along = self.whitened(np.zeros(3)) * long
        factors = np.where(
            long, _MAX_DRAWN_LENGTH / np.maximum(lengths, 1), np.sqrt(max(1 - along @ along, 0))
        )
        return Ellipsoid(self.centre + along @ self.axes, self.axes * factors[:, None] * (along @ along < 1))

    def shadow(self, height: float) -> Ellipsoid:
        """On a level floor: the shell of the marginal Gaussian."""
        return Ellipsoid(np.append(self.centre[:2], height), self.axes * (1, 1, 0))

    def vertices(self) -> Floats:
        return np.asarray(self.centre + unit_shell()[0] @ self.axes)


@cache
def unit_shell(grid: int = _GRID) -> tuple[Floats, Ints]:
    """The vertices and outward triangles of D = 1, by marching cubes over a grid of whitened space."""
    line = np.linspace(-_REACH, _REACH, grid)
    distance = np.sqrt(line[:, None, None] ** 2 + line[:, None] ** 2 + line**2)
    vertices, triangles, _, _ = measure.marching_cubes(distance, 1.0, spacing=(line[1] - line[0],) * 3)
    vertices = vertices.astype(float) - _REACH
    # Marching cubes interpolates linearly; sliding each vertex along its ray puts it on the level exactly.
    return vertices / np.linalg.norm(vertices, axis=1, keepdims=True), triangles.astype(np.intp)


def unit_ellipsoid(model: Model, space: Space, index: int) -> Ellipsoid | None:
    """A class's D = 1 shell as shown, or None where its Σ is singular."""
    if model.gaussians[index].singularity:
        return None
    centre, root = space.gaussian_in_world(model, index)
    _, lengths, directions = np.linalg.svd(np.pad(root, ((0, 2), (0, 0))), full_matrices=False)
    if np.linalg.det(directions) < 0:
        directions[2] *= -1
    return Ellipsoid(centre, lengths[:, None] * directions)
