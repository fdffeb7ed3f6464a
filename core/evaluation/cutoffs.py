"""Which distribution D² follows in each class, and so how far is too far."""

from functools import cache
from typing import Literal

import numpy as np

from ..base.arrays import Floats
from ..base.errors import LabError
from ..base.language import tr
from ..base.progress import Progress, no_progress, part
from ..model.coverage import COVERAGE
from ..model.model import Model
from ..model.robust import can_trim
from .distributions import (
    ChiSquared,
    ClassDistributions,
    Distribution,
    known_covariance_distributions,
    spherical_distributions,
    wishart_distributions,
)
from .simulation import (
    bootstrap_distributions,
    diagonal_distributions,
    large_sample_size,
    robust_distributions,
)

_Source = Literal["none", "stated", "exact", "diagonal", "robust", "bootstrap"]


def point_cutoffs(
    model: Model, coverage: float = COVERAGE, progress: Progress = no_progress, n_missing: int = 0
) -> Floats:
    """For each class, the D within which `coverage` of new points fall; NaN for a singular class."""
    require_coverage(coverage)
    return np.array(
        [
            cutoff(distributions.new, coverage) if distributions else np.nan
            for distributions in class_distributions(model, progress, n_missing)
        ]
    )


def cutoffs_of(model: Model, points: Floats, whole: Floats, coverage: float = COVERAGE) -> Floats:
    """(points, classes): the `whole` cutoffs, or the lower ones of a point that lacks features."""
    counts, codes = np.unique(np.isnan(points).sum(axis=1), return_inverse=True)
    table = [point_cutoffs(model, coverage, n_missing=count) if count else whole for count in counts.tolist()]
    return np.reshape(table, (-1, len(whole)))[codes]


def needs_simulation(model: Model) -> bool:
    """Whether the cutoffs take long enough to belong on a worker thread."""
    return any(_source(model, k) in ("diagonal", "robust", "bootstrap") for k in range(len(model.samples)))


def cutoff(distribution: Distribution, coverage: float) -> float:
    return float(np.sqrt(distribution.isf(np.array(1 - coverage))))


def require_coverage(coverage: float) -> None:
    if not 0 < coverage < 1:
        raise LabError(tr("Coverage must lie between 0 and 1, such as 0.975."))


def class_distributions(
    model: Model, progress: Progress = no_progress, n_missing: int = 0
) -> list[ClassDistributions | None]:
    """None for a singular class. With features missing, the plain estimate's stand in for simulated ones."""
    classes, n_features = len(model.means), len(model.features) - n_missing
    counts, over_n = model.counts, model.settings.estimator == "mle"
    bootstrap, diagonal = (
        cache(lambda: bootstrap_distributions(model, progress)),
        cache(diagonal_distributions),
    )

    def distributions_of(index: int, source: _Source) -> ClassDistributions | None:
        count = counts[index]
        if source == "none":
            return None
        if source == "stated":
            return ClassDistributions(ChiSquared(n_features), ChiSquared(n_features))
        if source == "bootstrap" and not n_missing:
            return bootstrap()[index]
        if source == "robust" and not n_missing:
            return robust_distributions(
                n_features, count, part(progress, index / classes, (index + 1) / classes)
            )
        if source == "diagonal" and not n_missing:
            progress(index / classes)
            return diagonal(n_features, count, count if over_n else count - 1)
        if model.settings.covariance in ("identity", "diagonal") or _shares_stated(model):
            return known_covariance_distributions(n_features, count)
        total, means = (sum(counts), classes) if model.shares_covariance else (count, 1)
        exact = spherical_distributions if model.settings.covariance == "spherical" else wishart_distributions
        return exact(n_features, count, total - means, total if over_n else total - means)

    return [distributions_of(index, _source(model, index)) for index in range(classes)]


def _source(model: Model, index: int) -> _Source:
    covariance, estimator = model.settings.covariance, model.settings.estimator
    count, n_features = len(model.samples[index].values), len(model.features)
    if model.gaussians[index].singularity:
        return "none"
    if model.samples[index].defined:
        return "stated"
    if count > large_sample_size(n_features):
        return "exact"
    if estimator == "robust" and covariance == "class":
        return "robust" if can_trim(count, n_features) else "exact"
    shrinks = estimator == "shrunk" and covariance in ("class", "pooled")
    if shrinks or estimator == "robust" or _shares_stated(model):
        return "bootstrap"
    return "diagonal" if covariance == "diagonal" else "exact"


def _shares_stated(model: Model) -> bool:
    pools = model.settings.covariance in ("pooled", "spherical")
    return pools and any(sample.defined for sample in model.samples)
