"""Fisher's discriminants of the samples, worked out on standardised features."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from ..base.arrays import NOISE_MARGIN, Floats, signed
from ..base.linalg import joined_root
from ..model.model import Model
from ..model.moments import Moments, overall_of

_LEAST_SPREAD = 1e-7  # along any direction within the classes, so that a singular scatter still has axes


def overall_deviations(whole: Moments) -> Floats:
    """Infinite for a constant feature, which dividing by them then removes."""
    spread = np.sqrt(whole.scatter_diagonal / max(whole.count - 1, 1))
    return np.where(spread > NOISE_MARGIN * whole.noise, spread, np.inf)


@dataclass(frozen=True, eq=False)
class Discriminants:
    deviations: Floats  # what the features were divided by
    whiten: Floats  # then this makes the pooled covariance I
    colour: Floats  # and this undoes it
    axes: Floats  # orthonormal rows in that space: the discriminants, and then the rest
    strengths: Floats  # of the discriminants

    @staticmethod
    def of(model: Model, least_spread: float = _LEAST_SPREAD) -> Discriminants:
        return _of_moments(tuple(sample.moments for sample in model.samples), least_spread)

    @property
    def shares(self) -> Floats:
        """Of the variance between the classes."""
        return np.asarray(self.strengths**2 / np.square(self.strengths).sum())

    @property
    def coefficients(self) -> Floats:
        """(features, discriminants), in the data's own units. Each score has variance 1 within the classes."""
        return np.asarray(self.whiten @ self.axes[: len(self.strengths)].T / self.deviations[:, None])

    @property
    def loadings(self) -> Floats:
        """(features, discriminants): each feature's correlation with each score, within the classes."""
        return np.asarray(
            (self.axes[: len(self.strengths)] @ self.colour / np.linalg.norm(self.colour, axis=0)).T
        )


@lru_cache(maxsize=2)
def _of_moments(parts: tuple[Moments, ...], least_spread: float) -> Discriminants:
    """Kept, since no setting changes them and with many features they take several frames."""
    whole = overall_of(parts)
    spread = overall_deviations(whole)
    within = joined_root([part.root for part in parts]) / spread / np.sqrt(max(whole.count - len(parts), 1))
    between = np.array([np.sqrt(part.count) * (part.mean - whole.mean) for part in parts]) / spread
    _, sizes, directions = np.linalg.svd(within)
    sizes = np.maximum(np.pad(sizes, (0, len(directions) - len(sizes))), least_spread)
    whiten, colour = directions.T / sizes, sizes[:, None] * directions
    _, strengths, axes = np.linalg.svd(between @ whiten)
    count = min(len(between) - 1, int((strengths > 1e-9 * max(strengths[0], 1)).sum()))
    return Discriminants(spread, whiten, colour, signed(axes @ colour) @ whiten, strengths[:count])
