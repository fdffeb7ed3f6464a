"""The one-feature view: each class's p(x|ω)P(ω) as a curve, and the thresholds between the classes."""

import math
from dataclasses import dataclass

import numpy as np

from ..base.arrays import Floats
from ..model.model import Model
from ..model.rules import RuleKey
from .cost_fields import field_along
from .space import BASELINE, Space

_THRESHOLD_NODES = 20_000


@dataclass(frozen=True)
class Curves:
    """The heights of the classes' p(x|ω)P(ω) in the world, on one scale."""

    model: Model
    space: Space

    @property
    def top(self) -> float:
        """The p(x|ω)P(ω) at the top of the box."""
        return 1.08 * max((self._peak(index) for index in range(len(self.model.names))), default=0.0) or 1.0

    def at(self, index: int, distances: Floats) -> Floats:
        """The world points of a class's curve at these signed distances D from its mean."""
        centre, root = self.space.gaussian_in_world(self.model, index)
        heights = self._peak(index) / self.top * np.exp(-0.5 * distances**2) * (self.space.half[1] - BASELINE)
        positions = np.clip(centre[0] + distances * np.linalg.norm(root[:, 0]), -1, 1)
        return np.stack([positions, BASELINE + heights, np.zeros_like(heights)], axis=-1)

    def _peak(self, index: int) -> float:
        gaussian = self.model.gaussians[index]
        if gaussian.singularity:
            return 0.0
        return float(self.model.priors[index]) * math.exp(-gaussian.log_det / 2) / math.sqrt(2 * math.pi)


def thresholds(model: Model, rule: RuleKey, space: Space) -> Floats:
    """The world x, inside the box, of each point at which the decision changes."""
    costs, line = (
        field_along(model, rule, space.origin, space.backward[:1]),
        np.linspace(-1, 1, _THRESHOLD_NODES),
    )
    winners = costs.winners_on_grid([line])
    changes = np.flatnonzero(np.diff(winners))
    return costs.crossings(
        winners[changes], winners[changes + 1], line[changes, None], line[changes + 1, None]
    )[:, 0]
