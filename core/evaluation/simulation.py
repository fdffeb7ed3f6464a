"""Seeded simulation of D² on clean data, for the settings that have no exact distribution."""

from dataclasses import replace

import numpy as np

from ..base.arrays import Floats
from ..base.progress import Progress
from ..model.class_sample import ClassSample
from ..model.model import Model
from ..model.robust import robust_squared
from .distributions import ClassDistributions, Simulated
from .work import fit_cost

_VALUES = 20_000
# In the units of `fit_cost`.
_BUDGET = 3e6

# These distributions depend on the sizes alone, so they outlive every edit that keeps the sizes.
_robust: dict[tuple[int, int], ClassDistributions] = {}


def large_sample_size(n_features: int) -> int:
    """With more samples than this, no estimator's distribution differs much from the plain estimate's."""
    return max(2000, 200 * n_features)


def diagonal_distributions(n_features: int, count: int, divisor: int) -> ClassDistributions:
    """D² is a sum of independent one-feature terms, whose distributions are exact."""
    generator = np.random.default_rng(0)
    own, new = np.zeros((2, max(_VALUES, 300_000 // n_features)))
    for _ in range(n_features):
        normal = generator.standard_normal(len(own)) ** 2
        rest = 2 * generator.standard_gamma((count - 2) / 2, len(own))
        own += normal / (normal + rest)
        new += generator.standard_normal(len(own)) ** 2 / (normal + rest)
    return ClassDistributions(
        Simulated.of(own * divisor * (count - 1) / count), Simulated.of(new * divisor * (count + 1) / count)
    )


def robust_distributions(n_features: int, count: int, progress: Progress) -> ClassDistributions:
    """The estimate follows any linear change of the features, so N(0, I) stands for every Gaussian."""
    distributions = _robust.get((n_features, count))
    if distributions is None:
        generator = np.random.default_rng(0)
        repeats = int(np.clip(min(5 * _VALUES / count, 600_000 / (count * n_features)), 4, 3000))
        batch, fresh = max(10_000 // (count * n_features), 1), _VALUES // repeats + 20
        found = []
        for done in range(0, repeats, batch):
            progress(done / repeats)
            points = generator.standard_normal((min(batch, repeats - done), count + fresh, n_features))
            found.append(robust_squared(points[:, :count], points))
        own, new = np.split(np.concatenate(found), [count], axis=1)
        distributions = ClassDistributions(Simulated.of(own), Simulated.of(new))
        if len(_robust) >= 64:
            _robust.clear()
        _robust[n_features, count] = distributions
    return distributions


def bootstrap_distributions(model: Model, progress: Progress) -> list[ClassDistributions | None]:
    """Draw every class from its Gaussian, refit, and collect D². None for classes that cannot be drawn."""
    usable = [index for index, gaussian in enumerate(model.gaussians) if gaussian.singularity is None]
    counts = {index: min(model.counts[index], large_sample_size(len(model.features))) for index in usable}
    wanted = _VALUES / max(min(counts.values()), 1)
    repeats = int(np.clip(min(wanted, _BUDGET / fit_cost(model, list(counts.values()))), 8, 600))
    # The Gaussians are in scaled units already.
    settings = replace(model.settings.of_fit, scale="none", units=())
    generator, fresh = np.random.default_rng(0), _VALUES // repeats
    found: dict[int, list[Floats]] = {index: [] for index in usable}
    for repeat in range(repeats):
        drawn, samples = [], []
        for index, count in counts.items():
            progress(repeat / repeats)
            gaussian = model.gaussians[index]
            drawn.append(gaussian.draw(count + fresh, generator))
            samples.append(ClassSample(drawn[-1][:count], gaussian if model.samples[index].defined else None))
        fitted = Model.of(usable, model.features, samples, settings)
        for index, points, gaussian in zip(usable, drawn, fitted.gaussians, strict=True):
            if gaussian.singularity is None:
                found[index].append(gaussian.squared_distances(points))
    distributions: list[ClassDistributions | None] = [None] * len(model.gaussians)
    for index, count in counts.items():
        if count and found[index]:
            own, new = np.split(np.array(found[index]), [count], axis=1)
            distributions[index] = ClassDistributions(Simulated.of(own), Simulated.of(new))
    return distributions
