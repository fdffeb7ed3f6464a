"""Laws of D² for clean Gaussian data. Each gives the tail beyond a D², and the D² that has a given tail."""

from dataclasses import dataclass
from typing import Literal, Protocol

import numpy as np
from scipy import special

from ..base.arrays import Floats

Kind = Literal["chi2", "beta", "f", "simulated", "fixed"]


class Law(Protocol):
    @property
    def kind(self) -> Kind: ...

    def tail(self, squared: Floats) -> Floats: ...

    def beyond(self, tail: Floats) -> Floats: ...


@dataclass(frozen=True)
class ChiSquared:
    """D² / scale is χ²."""

    degrees: int
    scale: float = 1.0
    kind: Kind = "chi2"

    def tail(self, squared: Floats) -> Floats:
        return np.asarray(special.chdtrc(self.degrees, squared / self.scale))

    def beyond(self, tail: Floats) -> Floats:
        return np.asarray(self.scale * special.chdtri(self.degrees, tail))


@dataclass(frozen=True)
class Beta:
    """D² / scale is Beta(a, b)."""

    a: float
    b: float
    scale: float
    kind: Kind = "beta"

    def tail(self, squared: Floats) -> Floats:
        return np.asarray(special.betainc(self.b, self.a, np.maximum(1 - squared / self.scale, 0.0)))

    def beyond(self, tail: Floats) -> Floats:
        return np.asarray(self.scale * special.betainccinv(self.a, self.b, tail))


@dataclass(frozen=True)
class Fisher:
    """D² / scale is a/b times F(2a, 2b)."""

    a: float
    b: float
    scale: float
    kind: Kind = "f"

    def tail(self, squared: Floats) -> Floats:
        return np.asarray(special.betainc(self.b, self.a, self.scale / (self.scale + squared)))

    def beyond(self, tail: Floats) -> Floats:
        return np.asarray(self.scale * (1 / special.betaincinv(self.b, self.a, tail) - 1))


@dataclass(frozen=True)
class Fixed:
    """So few samples that the fit puts every one at the same D, which then says nothing."""

    kind: Kind = "fixed"

    def tail(self, squared: Floats) -> Floats:
        return np.ones_like(squared)

    def beyond(self, tail: Floats) -> Floats:
        return np.full_like(tail, np.inf)


@dataclass(frozen=True, eq=False)
class Simulated:
    """Simulated values, continued past the largest few by a power law, which errs towards large tails."""

    values: Floats  # rising
    tails: Floats
    exponent: float
    kind: Kind = "simulated"

    @staticmethod
    def of(draws: Floats) -> Law:
        values = np.sort(draws, axis=None)
        if values[-1] - values[0] <= 1e-9 * (1 + values[-1]):
            return Fixed()
        top = min(30, len(values) // 4)
        exponent = float(np.log(values[-top:] / values[-top - 1]).mean())  # Hill's estimate
        tails = np.arange(len(values), top, -1) / (len(values) + 1)
        return Simulated(np.append(0.0, values[:-top]), np.append(1.0, tails), max(exponent, 1e-6))

    def tail(self, squared: Floats) -> Floats:
        further = (self.values[-1] / np.maximum(squared, self.values[-1])) ** (1 / self.exponent)
        return np.asarray(np.interp(squared, self.values, self.tails) * further)

    def beyond(self, tail: Floats) -> Floats:
        further = np.maximum(self.tails[-1] / tail, 1.0) ** self.exponent
        return np.asarray(np.interp(tail, self.tails[::-1], self.values[::-1]) * further)


@dataclass(frozen=True)
class ClassLaws:
    own: Law  # of the samples that the class was fitted to
    new: Law  # of a further point from the same Gaussian


def wishart_laws(width: int, count: int, degrees: int, divisor: int) -> ClassLaws:
    """For a mean of `count` samples, and Σ = a scatter with these degrees of freedom / `divisor`."""
    a, rest = width / 2, (degrees - width) / 2
    own = Beta(a, rest, divisor * (count - 1) / count) if rest > 0 and count > 1 else Fixed()
    return ClassLaws(own, Fisher(a, rest + 0.5, divisor * (count + 1) / count))


def spherical_laws(width: int, count: int, degrees: int, divisor: int) -> ClassLaws:
    """The same where every feature shares one variance."""
    a, rest, scale = width / 2, (degrees - 1) * width / 2, divisor * width / count
    own = Beta(a, rest, scale * (count - 1)) if rest > 0 and count > 1 else Fixed()
    return ClassLaws(own, Fisher(a, rest + a, scale * (count + 1)))


def known_covariance_laws(width: int, count: int) -> ClassLaws:
    own = ChiSquared(width, (count - 1) / count) if count > 1 else Fixed()
    return ClassLaws(own, ChiSquared(width, (count + 1) / count))
