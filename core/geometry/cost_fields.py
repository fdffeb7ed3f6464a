"""A rule's costs over a flat piece of the data's space. Regions, borders and surfaces are all drawn from these."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from ..base.arrays import Flags, Floats, Ints
from ..base.parallel import serial_product
from ..model.discriminant import Discriminant, first_best, relative_weights
from ..model.model import Model
from ..model.rules import RULES, RuleKey
from . import quadrics
from .space import Space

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
_BISECTIONS, _FALSE_POSITIONS = 10, 3
_TINY = 1e-150
_DIFFERENCE_STEP = 1e-6
_MAX_COST = 1e100


@dataclass(frozen=True, eq=False)
class CostField(ABC):
    classes: Ints  # the model's classes, or its actions, that can win

    @abstractmethod
    def costs(self, points: Floats) -> Floats:
        """(classes, points)."""

    @abstractmethod
    def restricted(self, origin: Floats, steps: Floats) -> "CostField":
        """The costs at origin + v·steps, as a field over v."""

    @abstractmethod
    def with_outside(self, index: int) -> "CostField":
        """With one more class, OUTSIDE, which beats the class at `index` exactly beyond the unit sphere."""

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
        return self.costs(_nodes(lines)).reshape(-1, *map(len, lines))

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

    def on_grid_edges(self, first: int, second: int, indices: Floats, lines: list[Floats]) -> Floats:
        """A contour's vertices, given in grid indices, moved along their edges of the grid onto the boundary."""
        starts, ends = (
            np.stack(
                [line[column] for line, column in zip(lines, rounded.astype(np.intp).T, strict=True)], axis=1
            )
            for rounded in (np.floor(indices), np.ceil(indices))
        )
        return self.crossings(first, second, starts, ends)

    def cut_segments(self, first: Which, second: Which, segments: Floats) -> tuple[Floats, Flags]:
        """The parts of (n, 2, m) segments where the margin is not negative, and which segments have such a part."""
        inside = np.stack([self.margins(first, second, segments[:, end]) >= 0 for end in (0, 1)], axis=1)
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

    def restricted(self, origin: Floats, steps: Floats) -> "SampledField":
        return SampledField(self.classes, lambda points: self.function(origin + points @ steps))

    def with_outside(self, index: int) -> "SampledField":
        unit = float(self.costs(np.vstack([np.eye(3), -np.eye(3)]))[index].max()) or 1.0

        def function(points: Floats) -> Floats:
            costs = self.function(points)
            return np.vstack([costs, costs[index] + unit * _depth_in_sphere(points)])

        return SampledField(np.append(self.classes, OUTSIDE), function)


@dataclass(frozen=True, eq=False)
class QuadricField(CostField):
    """Of a rule with quadratic costs. Boundaries are exact, and a class with prior 0 is left out."""

    forms: Floats  # (classes, m + 1, m + 1)
    unit: float  # the forms are in this unit of cost, which keeps their products finite in any units of data

    @staticmethod
    def of(discriminant: Discriminant, origin: Floats, steps: Floats) -> "QuadricField":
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

    def restricted(self, origin: Floats, steps: Floats) -> "QuadricField":
        change = np.block([[steps, np.zeros((len(steps), 1))], [origin, np.ones(1)]])
        return QuadricField(self.classes, change @ self.forms @ change.T, self.unit)

    def with_outside(self, index: int) -> "QuadricField":
        form = self.forms[index] + np.abs(self.forms[index]).max() * np.diag([-1.0, -1, -1, 1])
        return QuadricField(np.append(self.classes, OUTSIDE), np.concatenate([self.forms, [form]]), self.unit)

    def costs_of(self, which: Which, points: Floats) -> Floats:
        return quadrics.value(self.forms[which], points)

    def costs_on_grid(self, lines: list[Floats]) -> Floats:
        return np.array([quadrics.on_grid(form, lines) for form in self.forms])

    def margins(self, first: Which, second: Which, points: Floats) -> Floats:
        return quadrics.value(self._differences[first, second], points)

    def margins_on_grid(self, first: int, second: int, lines: list[Floats]) -> Floats:
        return quadrics.on_grid(self._differences[first, second], lines)

    def gradients(self, first: Which, second: Which, points: Floats) -> Floats:
        return quadrics.gradient(self._differences[first, second], points)

    def crossings(self, first: Which, second: Which, starts: Floats, ends: Floats) -> Floats:
        return quadrics.crossing(self._differences[first, second], starts, ends)


@dataclass(frozen=True, eq=False)
class RiskField(CostField):
    """Of the minimum-risk rule. A margin is the log of the odds against an action, which is nearly a quadric."""

    bayes: QuadricField  # of the classes that bear on the decision
    regrets: Floats  # (those classes, this field's classes)
    outside: Floats  # for each of this field's classes, 1 if it is OUTSIDE

    def costs(self, points: Floats) -> Floats:
        costs = self.regrets.T @ self._weights(self.bayes.costs(points))
        costs[-1] += self.outside[-1] * _depth_in_sphere(points)
        return costs

    def restricted(self, origin: Floats, steps: Floats) -> "RiskField":
        return replace(self, bayes=self.bayes.restricted(origin, steps))

    def with_outside(self, index: int) -> "RiskField":
        regrets = np.column_stack([self.regrets, self.regrets[:, index]])
        return RiskField(np.append(self.classes, OUTSIDE), self.bayes, regrets, np.append(self.outside, 1))

    def costs_on_grid(self, lines: list[Floats]) -> Floats:
        if self.outside[-1]:
            return super().costs_on_grid(lines)
        weights = self._weights(self.bayes.costs_on_grid(lines))
        return serial_product(self.regrets.T, weights.reshape(len(weights), -1)).reshape(
            -1, *weights.shape[1:]
        )

    def margins(self, first: Which, second: Which, points: Floats) -> Floats:
        against, towards = self._pulls(first, second, self._weights(self.bayes.costs(points)))
        odds = np.log((against.sum(axis=0) + _TINY) / (towards.sum(axis=0) + _TINY))
        return np.asarray(odds + (self.outside[first] - self.outside[second]) * _depth_in_sphere(points))

    def margins_on_grid(self, first: int, second: int, lines: list[Floats]) -> Floats:
        return self.margins(first, second, _nodes(lines)).reshape([len(line) for line in lines])

    def gradients(self, first: Which, second: Which, points: Floats) -> Floats:
        against, towards = self._pulls(first, second, self._weights(self.bayes.costs(points)))
        shares = towards / (towards.sum(axis=0) + _TINY) - against / (against.sum(axis=0) + _TINY)
        slopes = points @ self.bayes.forms[:, :-1, :-1] + self.bayes.forms[:, None, -1, :-1]
        bound = np.reshape(self.outside[first] - self.outside[second], (-1, 1))
        return np.asarray(self.bayes.unit * np.einsum("kn,knd->nd", shares, slopes) - 2 * bound * points)

    def crossings(self, first: Which, second: Which, starts: Floats, ends: Floats) -> Floats:
        """By false position, which needs few steps on so smooth a margin."""
        along, steps = np.outer((0.0, 1.0), np.ones(len(starts))), ends - starts
        values = np.array([self.margins(first, second, points) for points in (starts, ends)])
        for step in range(_FALSE_POSITIONS + 1):
            gaps = values[0] - values[1]
            share = np.divide(values[0], gaps, out=np.zeros_like(gaps), where=gaps != 0).clip(0, 1)
            guess = along[0] + share * (along[1] - along[0])
            points = starts + guess[:, None] * steps
            if step < _FALSE_POSITIONS:
                found = self.margins(first, second, points)
                end = (((found >= 0) != (values[0] >= 0)).astype(np.intp), np.arange(len(found)))
                along[end], values[end] = guess, found
        return np.asarray(points)

    def _weights(self, costs: Floats) -> Floats:
        costs *= self.bayes.unit
        return relative_weights(costs)

    def _pulls(self, first: Which, second: Which, weights: Floats) -> tuple[Floats, Floats]:
        """What each class adds to the first action's risk beyond the second's, and to the second's beyond it."""
        rows = self.regrets.T
        pulls = np.atleast_2d(rows[first] - rows[second]).T * weights
        return np.maximum(pulls, 0), np.maximum(-pulls, 0)


def _depth_in_sphere(points: Floats) -> Floats:
    return np.asarray(1 - np.einsum("ij,ij->i", points, points))


def _nodes(lines: list[Floats]) -> Floats:
    return np.stack(np.meshgrid(*lines, indexing="ij"), axis=-1).reshape(-1, len(lines))


def field_along(model: Model, rule: RuleKey, origin: Floats, steps: Floats) -> CostField:
    """The costs at the data points origin + w·steps."""
    origin, steps = model.scaling.apply(origin), steps * model.scaling.gain
    if (quadric := model.quadric(rule)) is not None:
        return QuadricField.of(quadric, origin, steps)
    if rule == "risk":
        (classes, regrets), bayes = model.regrets, QuadricField.of(model.discriminant("bayes"), origin, steps)
        bayes = QuadricField(classes, bayes.forms[np.searchsorted(bayes.classes, classes)], bayes.unit)
        return RiskField(np.arange(regrets.shape[1]), bayes, regrets, np.zeros(regrets.shape[1]))
    return SampledField(
        np.arange(len(model.names)),
        lambda points: np.minimum(RULES[rule].costs(model, origin + points @ steps).T, _MAX_COST),
    )


def field_in_world(model: Model, rule: RuleKey, space: Space, anchor: Floats) -> CostField:
    """The costs over the view's world; for a projection, over the cut through `anchor`."""
    return field_along(model, rule, space.to_data(np.zeros(3), anchor), space.backward)


def neighbouring_pairs(winners: Ints, count: int) -> list[tuple[int, int]]:
    """The pairs of classes whose regions touch on a grid of winners."""
    touching = np.zeros((count, count), dtype=bool)
    for axis in range(winners.ndim):
        moved = np.moveaxis(winners, axis, 0)
        differ = moved[:-1] != moved[1:]
        touching[moved[:-1][differ], moved[1:][differ]] = True
    return [(int(i), int(j)) for i, j in np.argwhere(np.triu(touching | touching.T))]
