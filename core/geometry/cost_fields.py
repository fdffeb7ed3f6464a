"""A rule's costs over a flat piece of the data's space. Regions, borders and surfaces are all drawn from these."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..base.arrays import Flags, Floats, Ints
from ..model.discriminant import Discriminant, first_best
from . import quadrics

# An index in a field's `classes`, for all the points or for each one.
Which = int | Ints

OUTSIDE = -1

_RADII = np.geomspace(1e-4, 4, 48)
_DIRECTIONS = {
    1: np.array([[-1.0], [1]]),
    2: np.exp(2j * np.pi * np.arange(16) / 16).view(float).reshape(-1, 2),
    3: np.array(
        [step / np.linalg.norm(step) for step in np.array(list(np.ndindex(3, 3, 3))) - 1 if step.any()]
    ),
}
_BISECTIONS = 10
_DIFFERENCE_STEP = 1e-6


@dataclass(frozen=True, eq=False)
class CostField(ABC):
    classes: Ints  # the model's classes, or its actions, that can win

    @abstractmethod
    def costs(self, points: Floats) -> Floats:
        """(classes, points)."""

    @abstractmethod
    def restricted(self, origin: Floats, steps: Floats) -> CostField:
        """The costs at origin + v·steps, as a field over v."""

    @abstractmethod
    def with_outside(self, index: int) -> CostField:
        """With one more class, OUTSIDE, which beats the class at `index` exactly beyond the unit sphere."""

    def draft(self) -> CostField:
        """One whose crossings may be less exact, if that makes them quicker."""
        return self

    def distance_to_boundary(self, point: Floats) -> float:
        """Roughly, to where the winner changes; infinite if that is not near the box."""
        directions = _DIRECTIONS[len(point)]
        probes = np.vstack([point, point + (_RADII[:, None, None] * directions).reshape(-1, len(point))])
        winners = self.costs(probes).argmin(axis=0)
        changed = np.flatnonzero(winners[1:] != winners[0])
        return float(_RADII[changed[0] // len(directions)]) if len(changed) else np.inf

    def costs_of(self, which: Which, points: Floats) -> Floats:
        return np.asarray(self.costs(points)[which, np.arange(len(points))])

    def costs_on_grid(self, lines: list[Floats]) -> Floats:
        nodes = np.stack(np.meshgrid(*lines, indexing="ij"), axis=-1)
        return self.costs(nodes.reshape(-1, len(lines))).reshape(-1, *nodes.shape[:-1])

    def winners_on_grid(self, lines: list[Floats]) -> Ints:
        """The winner's index in `classes` at every node."""
        costs = self.costs_on_grid(lines)
        return first_best(np.maximum(costs, 0, out=costs).reshape(len(costs), -1)).reshape(costs.shape[1:])

    def margins(self, first: Which, second: Which, points: Floats) -> Floats:
        """The first class's cost less the second's."""
        costs, every = self.costs(points), np.arange(len(points))
        return np.asarray(costs[first, every] - costs[second, every])

    def margins_on_grid(self, first: int, second: int, lines: list[Floats]) -> Floats:
        costs = self.costs_on_grid(lines)
        return np.asarray(costs[first] - costs[second])

    def gradients(self, first: Which, second: Which, points: Floats) -> Floats:
        """Of the margins."""
        ahead = [
            self.margins(first, second, points + step) for step in _DIFFERENCE_STEP * np.eye(points.shape[1])
        ]
        return np.asarray((np.array(ahead) - self.margins(first, second, points)).T / _DIFFERENCE_STEP)

    def crossings(self, first: Which, second: Which, starts: Floats, ends: Floats) -> Floats:
        """Where the margin is zero, on each segment over which it changes sign."""
        positive = self.margins(first, second, starts) >= 0
        for _ in range(_BISECTIONS):
            middles = (starts + ends) / 2
            same = ((self.margins(first, second, middles) >= 0) == positive)[:, None]
            starts, ends = np.where(same, middles, starts), np.where(same, ends, middles)
        return (starts + ends) / 2

    def on_grid_edges(self, pairs: Ints, indices: Floats, lines: list[Floats]) -> Floats:
        """A contour's vertices, given in grid indices, moved along their edges of the grid onto their pairs' boundaries."""
        starts, ends = (
            np.stack(
                [line[column] for line, column in zip(lines, rounded.astype(np.intp).T, strict=True)], axis=1
            )
            for rounded in (np.floor(indices), np.ceil(indices))
        )
        return self.crossings(pairs[:, 0], pairs[:, 1], starts, ends)

    def cut_segments(self, first: Which, second: Which, segments: Floats) -> tuple[Floats, Flags]:
        """The parts of (n, 2, m) segments where the margin is not negative, and which segments have such a part."""
        if not len(segments):
            return segments, np.zeros(0, dtype=bool)
        twice = (np.repeat(which, 2) if isinstance(which, np.ndarray) else which for which in (first, second))
        inside = (
            self.margins(next(twice), next(twice), segments.reshape(2 * len(segments), -1)) >= 0
        ).reshape(-1, 2)
        kept, cut = inside[:, 0] | inside[:, 1], segments.copy()
        rows, outer = np.nonzero(~inside & kept[:, None])
        if len(rows):
            pair = (which[rows] if isinstance(which, np.ndarray) else which for which in (first, second))
            cut[rows, outer] = self.crossings(next(pair), next(pair), cut[rows, 1 - outer], cut[rows, outer])
        return cut[kept], kept


@dataclass(frozen=True, eq=False)
class SampledField(CostField):
    """Of any rule. Boundaries are found by bisection."""

    function: Callable[[Floats], Floats]

    def costs(self, points: Floats) -> Floats:
        return self.function(points)

    def restricted(self, origin: Floats, steps: Floats) -> SampledField:
        return SampledField(self.classes, lambda points: self.function(origin + points @ steps))

    def with_outside(self, index: int) -> SampledField:
        unit = float(self.costs(np.vstack([np.eye(3), -np.eye(3)]))[index].max()) or 1.0

        def function(points: Floats) -> Floats:
            costs = self.function(points)
            return np.vstack([costs, costs[index] + unit * depth_in_sphere(points)])

        return SampledField(np.append(self.classes, OUTSIDE), function)


@dataclass(frozen=True, eq=False)
class QuadricField(CostField):
    """Of a rule with quadratic costs. Boundaries are exact, and a class with prior 0 is left out."""

    forms: Floats  # (classes, m + 1, m + 1)
    unit: float  # the forms are in this unit of cost, which keeps their products finite in any units of data

    @staticmethod
    def of(discriminant: Discriminant, origin: Floats, steps: Floats) -> QuadricField:
        classes = np.flatnonzero(np.isfinite(discriminant.constants))
        whiteners = discriminant.whiteners[classes]
        offsets = (origin - discriminant.means[classes])[:, None, :]
        rows = np.concatenate([steps @ whiteners, offsets @ whiteners], axis=1)
        forms = rows @ rows.transpose(0, 2, 1)
        forms[:, -1, -1] += discriminant.constants[classes]
        unit = max(float(np.abs(forms).max()), 1e-300)
        return QuadricField(classes, forms / unit, unit)

    @cached_property
    def _differences(self) -> Floats:
        return self.forms[:, None] - self.forms

    def costs(self, points: Floats) -> Floats:
        return quadrics.values(self.forms, points)

    def restricted(self, origin: Floats, steps: Floats) -> QuadricField:
        change = np.block([[steps, np.zeros((len(steps), 1))], [origin, np.ones(1)]])
        return QuadricField(self.classes, change @ self.forms @ change.T, self.unit)

    def with_outside(self, index: int) -> QuadricField:
        form = self.forms[index] + np.abs(self.forms[index]).max() * np.diag([-1.0, -1, -1, 1])
        return QuadricField(np.append(self.classes, OUTSIDE), np.concatenate([self.forms, [form]]), self.unit)

    def costs_of(self, which: Which, points: Floats) -> Floats:
        return quadrics.value(self.forms[which], points)

    def costs_on_grid(self, lines: list[Floats]) -> Floats:
        return quadrics.on_grid(self.forms, lines)

    def margins(self, first: Which, second: Which, points: Floats) -> Floats:
        return quadrics.value(self._differences[first, second], points)

    def margins_on_grid(self, first: int, second: int, lines: list[Floats]) -> Floats:
        return quadrics.on_grid(self._differences[first, second], lines)

    def gradients(self, first: Which, second: Which, points: Floats) -> Floats:
        return quadrics.gradient(self._differences[first, second], points)

    def crossings(self, first: Which, second: Which, starts: Floats, ends: Floats) -> Floats:
        return quadrics.crossing(self._differences[first, second], starts, ends)


def depth_in_sphere(points: Floats) -> Floats:
    return np.asarray(1 - np.einsum("ij,ij->i", points, points))


def neighbouring_pairs(winners: Ints, count: int) -> list[tuple[int, int]]:
    """The pairs of classes whose regions touch on a grid of winners."""
    touching = np.zeros((count, count), dtype=bool)
    for axis in range(winners.ndim):
        moved = np.moveaxis(winners, axis, 0)
        differ = moved[:-1] != moved[1:]
        touching[moved[:-1][differ], moved[1:][differ]] = True
    return [(int(i), int(j)) for i, j in np.argwhere(np.triu(touching | touching.T))]
