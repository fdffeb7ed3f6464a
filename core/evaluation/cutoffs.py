"""Which law D² follows in each class, and so how far is too far."""

from functools import cache
from typing import Literal

import numpy as np

from ..base.arrays import Floats
from ..base.errors import LabError
from ..base.language import tr
from ..base.progress import Progress, unwatched
from ..model.coverage import COVERAGE
from ..model.model import Model
from ..model.robust import can_trim
from .distributions import ChiSquared, ClassLaws, Law, known_covariance_laws, spherical_laws, wishart_laws
from .simulation import bootstrap_laws, diagonal_laws, plenty, robust_laws
from .work import part

_Source = Literal["none", "stated", "exact", "diagonal", "robust", "bootstrap"]


def point_cutoffs(model: Model, coverage: float = COVERAGE, progress: Progress = unwatched) -> Floats:
    """For each class, the D within which `coverage` of new points fall; NaN for a singular class."""
    require_coverage(coverage)
    return np.array([cutoff(laws.new, coverage) if laws else np.nan for laws in class_laws(model, progress)])


def needs_simulation(model: Model) -> bool:
    """Whether the cutoffs take long enough to belong on a worker thread."""
    return any(_source(model, k) in ("diagonal", "robust", "bootstrap") for k in range(len(model.samples)))


def cutoff(law: Law, coverage: float) -> float:
    return float(np.sqrt(law.beyond(np.array(1 - coverage))))


def require_coverage(coverage: float) -> None:
    if not 0 < coverage < 1:
        raise LabError(tr("Coverage must lie between 0 and 1, such as 0.975."))


def class_laws(model: Model, progress: Progress = unwatched) -> list[ClassLaws | None]:
    """None for a singular class."""
    classes, width = model.means.shape
    counts, over_n = model.counts, model.settings.estimator == "mle"
    bootstrap, diagonal = cache(lambda: bootstrap_laws(model, progress)), cache(diagonal_laws)

    def laws_of(index: int, source: _Source) -> ClassLaws | None:
        count = counts[index]
        if source == "none":
            return None
        if source == "stated":
            return ClassLaws(ChiSquared(width), ChiSquared(width))
        if source == "bootstrap":
            return bootstrap()[index]
        if source == "robust":
            return robust_laws(width, count, part(progress, index / classes, (index + 1) / classes))
        if source == "diagonal":
            progress(index / classes)
            return diagonal(width, count, count if over_n else count - 1)
        if model.settings.covariance in ("identity", "diagonal") or _shares_stated(model):
            return known_covariance_laws(width, count)
        total, means = (sum(counts), classes) if model.shares_covariance else (count, 1)
        exact = spherical_laws if model.settings.covariance == "spherical" else wishart_laws
        return exact(width, count, total - means, total if over_n else total - means)

    return [laws_of(index, _source(model, index)) for index in range(classes)]


def _source(model: Model, index: int) -> _Source:
    covariance, estimator = model.settings.covariance, model.settings.estimator
    count, width = len(model.samples[index].values), len(model.features)
    if model.gaussians[index].defect:
        return "none"
    if model.samples[index].defined:
        return "stated"
    if count > plenty(width):
        return "exact"
    if estimator == "robust" and covariance == "class":
        return "robust" if can_trim(count, width) else "exact"
    shrinks = estimator == "shrunk" and covariance in ("class", "pooled")
    if shrinks or estimator == "robust" or _shares_stated(model):
        return "bootstrap"
    return "diagonal" if covariance == "diagonal" else "exact"


def _shares_stated(model: Model) -> bool:
    pools = model.settings.covariance in ("pooled", "spherical")
    return pools and any(sample.defined for sample in model.samples)
