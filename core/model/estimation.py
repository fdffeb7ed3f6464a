"""From each class's samples to its Gaussian, under every covariance and estimator setting."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from ..base.arrays import NOISE_MARGIN, Floats
from ..base.linalg import joined_root
from .class_sample import ClassSample
from .gaussian import Gaussian, Singularity
from .moments import Moments, combined
from .scaling import Scaling
from .settings import Settings


@dataclass(frozen=True)
class _Estimate:
    mean: Floats
    root: Floats  # of the covariance
    noise: Floats
    count: int
    degrees: int  # the scatter was divided by this
    exact: bool = False


def estimate(samples: Sequence[ClassSample], settings: Settings, scaling: Scaling) -> tuple[Gaussian, ...]:
    """Each class's Gaussian, in scaled units."""
    own = [_own_estimate(sample, settings, scaling) for sample in samples]
    n_features = len(own[0].mean)
    if settings.covariance == "identity":
        return _sharing(Gaussian.from_root(own[0].mean, np.eye(n_features)), own)
    if settings.covariance == "diagonal":
        return _gaussians([replace(e, root=np.diag(_deviations(e))) for e in own], needed=2)
    if settings.covariance == "spherical":
        pooled = _pooled(own)
        deviations = np.where(_deviations(pooled) > NOISE_MARGIN * pooled.noise, _deviations(pooled), 0.0)
        root = np.eye(n_features) * np.sqrt(np.mean(deviations**2))
        return _sharing(
            _gaussians([replace(pooled, root=root, noise=np.zeros(n_features))], len(own) + 1)[0], own
        )
    parts = [_pooled(own)] if settings.covariance == "pooled" else own
    if settings.estimator == "shrunk":
        units = _standard_units(own, [scaling.of_moments(sample.moments) for sample in samples])
        gaussians = _gaussians([part if part.exact else _shrunk(part, units) for part in parts], needed=0)
    else:
        means = len(own) if settings.covariance == "pooled" else 1
        gaussians = _gaussians(parts, needed=n_features + means)
    return _sharing(gaussians[0], own) if settings.covariance == "pooled" else gaussians


def _own_estimate(sample: ClassSample, settings: Settings, scaling: Scaling) -> _Estimate:
    count = len(sample.values)
    degrees = count if settings.estimator == "mle" else max(count - 1, 0)
    if sample.defined is not None:
        stated = scaling.of_gaussian(sample.defined)
        return _Estimate(stated.mean, stated.root, np.zeros_like(stated.mean), count, degrees, exact=True)
    moments = scaling.of_moments(sample.robust_moments if settings.estimator == "robust" else sample.moments)
    return _Estimate(moments.mean, moments.root / math.sqrt(max(degrees, 1)), moments.noise, count, degrees)


def _pooled(own: list[_Estimate]) -> _Estimate:
    weights = np.array([e.degrees for e in own], dtype=float)
    if any(e.exact and e.degrees == 0 for e in own):  # no counts to weigh by, so the classes weigh the same
        weights = np.array([float(e.exact or e.degrees > 0) for e in own])
    weights /= max(weights.sum(), 1)
    return _Estimate(
        own[0].mean,
        joined_root([e.root * np.sqrt(weight) for e, weight in zip(own, weights, strict=True)]),
        np.max([e.noise for e in own], axis=0),
        sum(e.count for e in own),
        sum(e.degrees for e in own),
        exact=any(e.exact for e in own),
    )


def _standard_units(own: list[_Estimate], moments: list[Moments]) -> Floats:
    """Each feature's within-class deviation or, where no class varies, its overall one."""
    pooled, whole = _pooled(own), combined(moments)
    within, overall = _deviations(pooled), np.sqrt(whole.scatter_diagonal / whole.count)
    return np.where(within > NOISE_MARGIN * pooled.noise, within, overall)


def _shrunk(part: _Estimate, units: Floats) -> _Estimate:
    """Oracle approximating shrinkage (Chen, Wiesel, Eldar and Hero, 2010) on standardised features."""
    standard = part.root / np.where(units > 0, units, np.inf)
    covariance = standard.T @ standard
    n_features = len(units)
    level, power = np.trace(covariance) / n_features, float(np.mean(covariance**2))
    if (
        _deviations(part) <= NOISE_MARGIN * part.noise
    ).all():  # one sample: borrow the other classes' variances
        return replace(part, root=np.diag(units))
    fraction = float(shrinkage(level, power, part.count, n_features))
    root = joined_root([part.root * np.sqrt(1 - fraction), np.diag(units) * np.sqrt(fraction * level)])
    return replace(part, root=root)


def shrinkage(level: Floats | float, power: Floats | float, count: int, n_features: int) -> Floats:
    """From the mean of a covariance's diagonal, and the mean of its squared entries."""
    excess = (count + 1) * (power - level**2 / n_features)
    return np.asarray((power + level**2) / np.maximum(excess, power + level**2))


def _deviations(part: _Estimate) -> Floats:
    return np.asarray(np.linalg.norm(part.root, axis=0))


def _gaussians(parts: list[_Estimate], needed: int) -> tuple[Gaussian, ...]:
    found = Gaussian.from_roots(
        [part.mean for part in parts], [part.root for part in parts], np.array([part.noise for part in parts])
    )
    return tuple(
        gaussian if part.exact or part.count >= needed else _of_too_few(part, gaussian, needed)
        for part, gaussian in zip(parts, found, strict=True)
    )


def _of_too_few(part: _Estimate, gaussian: Gaussian, needed: int) -> Gaussian:
    rank = gaussian.singularity.rank if gaussian.singularity else part.count - 1
    return Gaussian(
        part.mean, part.root, singularity=Singularity("few", rank, needed=needed, count=part.count)
    )


def _sharing(shared: Gaussian, own: list[_Estimate]) -> tuple[Gaussian, ...]:
    return tuple(replace(shared, mean=e.mean) for e in own)
