"""The change from the data's own units to the units that the model works in."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..base.arrays import NOISE_MARGIN, Floats
from ..base.language import phrase, reworded
from .gaussian import Gaussian
from .moments import Moments, combined
from .settings import Settings


@dataclass(frozen=True, eq=False)
class Scaling:
    """scaled = (value − offset) · gain, feature by feature."""

    offset: Floats
    gain: Floats
    _names: tuple[str, ...]

    @staticmethod
    def fitted(settings: Settings, features: tuple[str, ...], classes: list[Moments]) -> Scaling:
        if settings.scale == "none":
            factors = [dict(settings.units).get(feature, 1.0) for feature in features]
            names = (
                name if by == 1 else f"{name} × {by:g}" for name, by in zip(features, factors, strict=True)
            )
            return Scaling(np.zeros(len(features)), np.array(factors, dtype=float), tuple(names))
        whole = combined(classes)
        if settings.scale == "zscore":
            offset, spread = whole.mean, np.sqrt(whole.scatter_diagonal / max(whole.count - 1, 1))
            names = (phrase("{feature} (z-score)", feature=name) for name in features)
        else:
            offset, spread = (whole.low + whole.high) / 2, (whole.high - whole.low) / 2
            names = (phrase("{feature} (−1 to 1)", feature=name) for name in features)
        return Scaling(offset, 1 / np.where(spread > NOISE_MARGIN * whole.noise, spread, 1.0), tuple(names))

    @property
    def names(self) -> tuple[str, ...]:
        """The features' names, marked where they are scaled."""
        return tuple(map(reworded, self._names))

    @cached_property
    def is_identity(self) -> bool:
        return not any(self.offset.tolist()) and set(self.gain.tolist()) == {1}

    def apply(self, points: Floats) -> Floats:
        return points if self.is_identity else (points - self.offset) * self.gain

    def undo(self, points: Floats) -> Floats:
        return points if self.is_identity else points / self.gain + self.offset

    def of_moments(self, moments: Moments) -> Moments:
        if self.is_identity:
            return moments
        mean, low, high = (self.apply(point) for point in (moments.mean, moments.low, moments.high))
        return Moments(moments.count, mean, moments.root * self.gain, low, high, moments.noise * self.gain)

    def of_gaussian(self, gaussian: Gaussian) -> Gaussian:
        if self.is_identity:
            return gaussian
        return Gaussian.from_root(self.apply(gaussian.mean), gaussian.root * self.gain)
