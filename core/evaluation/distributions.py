"""Distributions of D² for clean Gaussian data. `sf` and `isf` are as in SciPy."""

from dataclasses import dataclass
from typing import Literal, Protocol

import numpy as np
from scipy import special

from ..base.arrays import Floats

Kind = Literal["chi2", "beta", "f", "simulated", "fixed"]


class Distribution(Protocol):
    @property
    def kind(self) -> Kind: ...

    def sf(self, squared: Floats) -> Floats: ...

    def isf(self, probability: Floats) -> Floats: ...


@dataclass(frozen=True)
class ChiSquared:
    """D² / scale is χ²."""

    degrees: int
    scale: float = 1.0
    kind: Kind = "chi2"

    def sf(self, squared: Floats) -> Floats:
        return np.asarray(special.chdtrc(self.degrees, squared / self.scale))

    def isf(self, probability: Floats) -> Floats:
        return np.asarray(self.scale * special.chdtri(self.degrees, probability))


@dataclass(frozen=True)
class Beta:
    """D² / scale is Beta(a, b)."""

    a: float
    b: float
    scale: float
    kind: Kind = "beta"

    def sf(self, squared: Floats) -> Floats:
        return np.asarray(special.betainc(self.b, self.a, np.maximum(1 - squared / self.scale, 0.0)))

    def isf(self, probability: Floats) -> Floats:
        return np.asarray(self.scale * special.betainccinv(self.a, self.b, probability))


@dataclass(frozen=True)
class Fisher:
    """D² / scale is a/b times F(2a, 2b)."""

    a: float
    b: float
    scale: float
    kind: Kind = "f"

    def sf(self, squared: Floats) -> Floats:
        return np.asarray(special.betainc(self.b, self.a, self.scale / (self.scale + squared)))

    def isf(self, probability: Floats) -> Floats:
        return np.asarray(self.scale * (1 / special.betaincinv(self.b, self.a, probability) - 1))


@dataclass(frozen=True)
class Fixed:
    """So few samples that the fit puts every one at the same D, which then says nothing."""

    kind: Kind = "fixed"

    def sf(self, squared: Floats) -> Floats:
        return np.ones_like(squared)

    def isf(self, probability: Floats) -> Floats:
        return np.full_like(probability, np.inf)


@dataclass(frozen=True, eq=False)
class Simulated:
    """Simulated values, continued past the largest few by a power law, which errs towards large tails."""

    values: Floats  # rising
    tails: Floats
    exponent: float
    kind: Kind = "simulated"

    @staticmethod
    def of(draws: Floats) -> Distribution:
        values = np.sort(draws, axis=None)
        if values[-1] - values[0] <= 1e-9 * (1 + values[-1]):
            return Fixed()
        top = min(30, len(values) // 4)
        exponent = float(np.log(values[-top:] / values[-top - 1]).mean())  # Hill's estimate
        tails = np.arange(len(values), top, -1) / (len(values) + 1)
        return Simulated(np.append(0.0, values[:-top]), np.append(1.0, tails), max(exponent, 1e-6))

    def sf(self, squared: Floats) -> Floats:
        further = (self.values[-1] / np.maximum(squared, self.values[-1])) ** (1 / self.exponent)
        return np.asarray(np.interp(squared, self.values, self.tails) * further)

    def isf(self, probability: Floats) -> Floats:
        further = np.maximum(self.tails[-1] / probability, 1.0) ** self.exponent
        return np.asarray(np.interp(probability, self.tails[::-1], self.values[::-1]) * further)


@dataclass(frozen=True)
class ClassDistributions:
    own: Distribution  # of the samples that the class was fitted to
    new: Distribution  # of a further point from the same Gaussian


def wishart_distributions(n_features: int, count: int, degrees: int, divisor: int) -> ClassDistributions:
    """For a mean of `count` samples, and Σ = a scatter with these degrees of freedom / `divisor`."""
    a, rest = n_features / 2, (degrees - n_features) / 2
    own = Beta(a, rest, divisor * (count - 1) / count) if rest > 0 and count > 1 else Fixed()
    return ClassDistributions(own, Fisher(a, rest + 0.5, divisor * (count + 1) / count))


def spherical_distributions(n_features: int, count: int, degrees: int, divisor: int) -> ClassDistributions:
    """The same where every feature shares one variance."""
    a, rest, scale = n_features / 2, (degrees - 1) * n_features / 2, divisor * n_features / count
    own = Beta(a, rest, scale * (count - 1)) if rest > 0 and count > 1 else Fixed()
    return ClassDistributions(own, Fisher(a, rest + a, scale * (count + 1)))


def known_covariance_distributions(n_features: int, count: int) -> ClassDistributions:
    own = ChiSquared(n_features, (count - 1) / count) if count > 1 else Fixed()
    return ClassDistributions(own, ChiSquared(n_features, (count + 1) / count))
