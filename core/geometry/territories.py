"""A class's territory: the part of its shell in which it wins, as a closed solid."""

from dataclasses import dataclass, replace

import numpy as np

from ..base.arrays import Flags, Floats
from .boundaries import Boundaries, boundaries
from .cost_fields import CostField
from .shells import Ellipsoid

_CELLS = 26
_MAX_SEMI_AXIS = 20.0  # in the world, where the box's half-size is 1


@dataclass(frozen=True, eq=False)
class Territory:
    costs: CostField  # over the world
    index: int  # of the class in the model
    bound: Ellipsoid

    @staticmethod
    def of(costs: CostField, index: int, shell: Ellipsoid | None) -> Territory:
        """Where the shell is missing or dwarfs the box, a ball round the box stands in for it."""
        if shell is None or np.linalg.norm(shell.axes[0]) > _MAX_SEMI_AXIS:
            return Territory(costs, index, Ellipsoid(np.zeros(3), np.eye(3) * 3**0.5))
        return Territory(costs, index, shell)

    def holds(self, world: Floats) -> Flags:
        wins = self.costs.classes[self.costs.costs(world).argmin(axis=0)] == self.index
        return np.asarray(wins & (self.bound.distances(world) <= 1))

    def surface(self, coarse: bool = False, focus: Floats | None = None) -> Boundaries:
        """Each vertex's pair has the class, and a rival or OUTSIDE. The grid is fitted to the bound."""
        centre, axes = self.bound.centre, self.bound.axes
        local = self.costs.restricted(centre, axes)
        local = local.with_outside(int(np.abs(local.classes - self.index).argmin()))
        focus = None if focus is None else self.bound.whitened(focus)
        found = boundaries(local, np.full(3, 1.03), coarse, lambda *pair: self.index in pair, focus, _CELLS)
        # Marching cubes winds each triangle by its pair's order; a solid's must all face outward.
        inward = found.classes[found.triangles[:, 0], 1] == self.index
        triangles = np.where(inward[:, None], found.triangles[:, ::-1], found.triangles)
        return replace(found, triangles=triangles).mapped(centre, axes)
