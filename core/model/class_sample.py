"""One class as a fit sees it: complete samples, and μ and Σ where the user states them."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..base.arrays import EPSILON, Floats
from .gaussian import Gaussian
from .moments import Moments

# How many samples a class without any counts for, where features are scaled or a view is framed.
_NOMINAL_COUNT = 10


@dataclass(frozen=True, eq=False)
class ClassSample:
    values: Floats  # (rows, features), in the data's own units
    defined: Gaussian | None = None
    key: tuple[object, ...] = ()  # what it was taken from, so that the next fit can keep it and its moments

    @cached_property
    def moments(self) -> Moments:
        """The samples' moments; for a class without samples, those of a typical draw."""
        if len(self.values) or self.defined is None:
            return Moments.of(self.values)
        mean, reach = self.defined.mean, 3 * self.defined.deviations
        root = self.defined.root * np.sqrt(_NOMINAL_COUNT - 1)
        return Moments(_NOMINAL_COUNT, mean, root, mean - reach, mean + reach, EPSILON * np.abs(mean))

    @cached_property
    def robust_moments(self) -> Moments:
        from .robust import robust_moments  # loads SciPy

        return robust_moments(self.values, self.moments)
