"""Bhattacharyya's and Chernoff's upper bounds on the Bayes error of a pair of classes."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import combinations

import numpy as np

from ..base.arrays import Floats
from ..base.errors import LabError, SingularCovarianceError
from ..base.language import tr
from ..base.progress import Progress, no_progress
from ..model.model import Model
from .work import priors_among, settings_among


@dataclass(frozen=True, eq=False)
class Contrast:
    """The second class on axes where the first is N(0, I) and both are uncorrelated."""

    mean: Floats
    deviations: Floats

    @staticmethod
    def of(model: Model, first: int, second: int) -> Contrast:
        _require_pair(model, first, second)
        one, other = model.gaussians[first], model.gaussians[second]
        if one.singularity or other.singularity:
            raise SingularCovarianceError(model.problem(first) or model.problem(second))
        mean = (other.mean - one.mean) @ one.whitener
        if one.root is other.root:
            return Contrast(mean, np.ones(len(mean)))
        _, deviations, axes = np.linalg.svd(other.root @ one.whitener)
        # Only the largest values of an SVD keep their digits; the determinants restore the smallest.
        deviations = np.maximum(deviations, deviations[0] * 1e-20)
        deviations[-1] = math.exp((other.log_det - one.log_det) / 2 - np.log(deviations[:-1]).sum())
        return Contrast(axes @ mean, deviations)

    def exponents(self, betas: Floats) -> Floats:
        """k(β) = −ln ∫ p₁^β · p₂^(1−β)."""
        beta = betas[:, None]
        blend = np.hypot(np.sqrt(1 - beta), np.sqrt(beta) * self.deviations)
        apart = np.square(np.sqrt(beta * (1 - beta) / 2) * self.mean / blend)
        return np.asarray((apart + np.log(blend) - beta * np.log(self.deviations)).sum(axis=1))


@dataclass(frozen=True, eq=False)
class PairBounds:
    """The two classes alone, with their priors rescaled to add up to 1."""

    first: int
    second: int
    priors: Floats
    distance: float  # Bhattacharyya's, k(½)
    bhattacharyya: float
    chernoff: float
    beta: float  # where the Chernoff bound is least
    betas: Floats
    curve: Floats  # the bound at each of `betas`


def pair_bounds(model: Model, first: int, second: int) -> PairBounds:
    """Bhattacharyya's and Chernoff's bounds on the Bayes error of two classes.

    Parameters
    ----------
    model
        A model from `fit` or `from_gaussians`.
    first, second
        Indices in `model.classes`.
    """
    contrast, priors = Contrast.of(model, first, second), priors_among(model, [first, second])

    def log_bounds(betas: Floats) -> Floats:
        log_priors = np.log(np.maximum(priors, 1e-300))
        return np.asarray(betas * log_priors[0] + (1 - betas) * log_priors[1] - contrast.exponents(betas))

    def bounds(betas: Floats) -> Floats:
        return np.asarray(priors[0] ** betas * priors[1] ** (1 - betas) * np.exp(-contrast.exponents(betas)))

    # The log of the bound is convex, so its least value lies between the best grid point's neighbours.
    low, high, beta = 0.0, 1.0, 0.5
    for _ in range(6):
        grid = np.linspace(low, high, 33)
        best = int(log_bounds(grid).argmin())
        low, beta, high = grid[max(best - 1, 0)], float(grid[best]), grid[min(best + 1, 32)]
    bhattacharyya, chernoff = bounds(np.array([0.5, beta])).tolist()
    distance, betas = float(contrast.exponents(np.array([0.5]))[0]), np.linspace(0, 1, 101)
    return PairBounds(first, second, priors, distance, bhattacharyya, chernoff, beta, betas, bounds(betas))


def all_bounds(model: Model, progress: Progress = no_progress) -> list[PairBounds]:
    """The bounds of every pair of classes that are not singular."""
    pairs = list(combinations([k for k, g in enumerate(model.gaussians) if g.singularity is None], 2))
    found = []
    for done, pair in enumerate(pairs):
        progress(done / len(pairs))
        found.append(pair_bounds(model, *pair))
    return found


def union_bounds(model: Model, pairs: Sequence[PairBounds]) -> tuple[float, float]:
    """Bhattacharyya's and Chernoff's bounds for all classes together, from those of every pair."""
    weights = np.array([model.priors[pair.first] + model.priors[pair.second] for pair in pairs])
    return (
        float(weights @ [pair.bhattacharyya for pair in pairs]),
        float(weights @ [pair.chernoff for pair in pairs]),
    )


def pair_model(model: Model, first: int, second: int) -> Model:
    """Two of the model's Gaussians alone, in the model's order, with their priors rescaled."""
    _require_pair(model, first, second)
    pair = sorted((first, second))
    priors = priors_among(model, pair)
    return replace(
        model,
        labels=model.labels[pair],
        samples=tuple(model.samples[index] for index in pair),
        settings=settings_among(model, pair),
        gaussians=tuple(model.gaussians[index] for index in pair),
        priors=priors,
    )


def _require_pair(model: Model, first: int, second: int) -> None:
    if len(model.gaussians) < 2:
        raise LabError(tr("A pair needs two classes, and there is only one."))
    if first == second or not {first, second} <= set(range(len(model.gaussians))):
        raise LabError(tr("Choose two different classes."))
