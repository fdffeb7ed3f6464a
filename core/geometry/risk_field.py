"""The minimum-risk rule's costs where they are not quadrics."""

from dataclasses import dataclass, replace
from functools import reduce

import numpy as np

from ..base.arrays import Floats
from ..base.parallel import serial_product
from ..model.discriminant import relative_weights
from .cost_fields import OUTSIDE, CostField, QuadricField, Which, depth_in_sphere
from .quadrics import first_root

_TINY = 1e-150


@dataclass(frozen=True, eq=False)
class RiskField(CostField):
    """A margin is the log of the odds against an action, which is nearly a quadric."""

    bayes: QuadricField  # of the classes that bear on the decision
    regrets: Floats  # (those classes, this field's classes)
    outside: Floats  # for each of this field's classes, 1 if it is OUTSIDE
    refinements: int = 2  # of each crossing

    def costs(self, points: Floats) -> Floats:
        costs = self.regrets.T @ self._weights(self.bayes.costs(points))
        costs[-1] += self.outside[-1] * depth_in_sphere(points)
        return np.asarray(costs)

    def restricted(self, origin: Floats, steps: Floats) -> RiskField:
        return replace(self, bayes=self.bayes.restricted(origin, steps))

    def with_outside(self, index: int) -> RiskField:
        regrets = np.column_stack([self.regrets, self.regrets[:, index]])
        return replace(
            self,
            classes=np.append(self.classes, OUTSIDE),
            regrets=regrets,
            outside=np.append(self.outside, 1),
        )

    def draft(self) -> RiskField:
        return replace(self, refinements=0)

    def costs_on_grid(self, lines: list[Floats]) -> Floats:
        costs = self._on_grid(self.regrets.T, lines)
        if self.outside[-1]:
            costs[-1] += _depth_on_grid(lines)
        return costs

    def margins(self, first: Which, second: Which, points: Floats) -> Floats:
        against, towards = self._pulls(first, second, self._weights(self.bayes.costs(points)))
        odds = _log_odds(against.sum(axis=0), towards.sum(axis=0))
        bound = self.outside[first] - self.outside[second]
        return odds + bound * depth_in_sphere(points) if self.outside[-1] else odds

    def margins_on_grid(self, first: int, second: int, lines: list[Floats]) -> Floats:
        gaps, bound = (
            self.regrets[:, first] - self.regrets[:, second],
            self.outside[first] - self.outside[second],
        )
        odds = _log_odds(*self._on_grid(np.maximum([gaps, -gaps], 0.0), lines))
        return odds + bound * _depth_on_grid(lines) if bound else odds

    def gradients(self, first: Which, second: Which, points: Floats) -> Floats:
        against, towards = self._pulls(first, second, self._weights(self.bayes.costs(points)))
        shares = towards / (towards.sum(axis=0) + _TINY) - against / (against.sum(axis=0) + _TINY)
        slopes = points @ self.bayes.forms[:, :-1, :-1] + self.bayes.forms[:, None, -1, :-1]
        bound = np.reshape(self.outside[first] - self.outside[second], (-1, 1))
        return np.asarray(self.bayes.unit * np.einsum("kn,knd->nd", shares, slopes) - 2 * bound * points)

    def crossings(self, first: Which, second: Which, starts: Floats, ends: Floats) -> Floats:
        """On the parabola through three margins, each time in the half that holds the change of sign."""
        pair = [np.tile(which, 3) if isinstance(which, np.ndarray) else which for which in (first, second)]
        for _ in range(1 + self.refinements):
            probes = np.concatenate([starts, (starts + ends) / 2, ends])
            start, middle, end = self.margins(pair[0], pair[1], probes).reshape(3, -1)
            bend = 2 * (start + end) - 4 * middle
            points = starts + first_root(bend, end - start - bend, start)[:, None] * (ends - starts)
            early = ((middle >= 0) != (start >= 0))[:, None]
            middles = (starts + ends) / 2
            starts, ends = np.where(early, starts, middles), np.where(early, middles, ends)
        return np.asarray(points)

    def _on_grid(self, factors: Floats, lines: list[Floats]) -> Floats:
        """Sums of the classes' weights."""
        weights = self._weights(self.bayes.costs_on_grid(lines))
        return serial_product(factors, weights.reshape(len(weights), -1)).reshape(-1, *weights.shape[1:])

    def _weights(self, costs: Floats) -> Floats:
        costs *= self.bayes.unit
        return relative_weights(costs)

    def _pulls(self, first: Which, second: Which, weights: Floats) -> tuple[Floats, Floats]:
        """What each class adds to the first action's risk beyond the second's, and to the second's beyond it."""
        gaps = (self.regrets[:, :, None] - self.regrets[:, None]).reshape(len(weights), -1)
        pulls = gaps.take(np.atleast_1d(first * len(self.classes) + second), axis=1) * weights
        against = np.maximum(pulls, 0)
        return against, against - pulls


def _depth_on_grid(lines: list[Floats]) -> Floats:
    return np.asarray(1 - reduce(np.add.outer, map(np.square, lines)))


def _log_odds(against: Floats, towards: Floats) -> Floats:
    return np.log((against + _TINY) / (towards + _TINY))
