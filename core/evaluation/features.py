"""What each feature does to tell the classes apart."""

from dataclasses import dataclass, replace

import numpy as np
from scipy import special

from ..base.arrays import Flags, Floats
from ..base.progress import Progress, no_progress, part
from ..model.class_sample import ClassSample
from ..model.model import Model
from .comparison import misses, require_labelled_samples
from .discriminants import Discriminants, overall_deviations
from .downdates import has_closed_form
from .held_out import leave_one_out
from .work import fit_cost

_BUDGET = 6e7  # in the units of `fit_cost`, for leaving out every feature in turn


@dataclass(frozen=True, eq=False)
class FeatureReport:
    model: Model
    f: Floats  # of each feature's one-way analysis of variance; NaN for a constant one
    p: Floats
    discriminants: Discriminants
    errors: int | None  # Bayes's left-out misses with every feature; None where it is undefined
    errors_without: list[int | None] | None  # the same without each; None where that would take too long


def feature_report(model: Model, progress: Progress = no_progress, with_errors: bool = True) -> FeatureReport:
    """Each feature's F, the discriminants, and the left-out error without each feature.

    Parameters
    ----------
    model
        A model from `fit`.
    progress
        Called with the fraction done.
    with_errors
        Whether to work out the errors, which takes far longer than the rest.
    """
    require_labelled_samples(model)
    parts, whole, d = [sample.moments for sample in model.samples], model.overall, len(model.features)
    degrees = len(parts) - 1, whole.count - len(parts)
    between = sum(part.count * (part.mean - whole.mean) ** 2 for part in parts) / np.float64(degrees[0])
    with np.errstate(divide="ignore", invalid="ignore"):
        f = between / (sum(part.scatter_diagonal for part in parts) / np.float64(degrees[1]))
    f = np.where(overall_deviations(model.overall) < np.inf, f, np.nan)
    found = FeatureReport(model, f, special.fdtrc(*degrees, f), Discriminants.of(model), None, None)
    if not with_errors or d * _left_out_cost(model) > _BUDGET:
        return found
    kept = [np.ones(d, dtype=bool), *(~np.eye(d, dtype=bool) if d > 1 else ())]
    errors, *without = (
        _errors(model, flags, part(progress, i / len(kept), (i + 1) / len(kept)))
        for i, flags in enumerate(kept)
    )
    return replace(found, errors=errors, errors_without=without or [None])


def _left_out_cost(model: Model) -> float:
    cost, (count, d), total = fit_cost(model, model.counts), model.means.shape, sum(model.counts)
    if not has_closed_form(model):
        return min(total * cost, max(10 * cost, 4e6))
    batched = model.settings.estimator == "shrunk" and model.settings.covariance == "class"
    return float((1 + count) * cost + batched * total * count * (d + 10) ** 3 / 1500)


def _errors(model: Model, kept: Flags, progress: Progress) -> int | None:
    progress(0.0)
    samples = [ClassSample(s.values[:, kept], s.defined and s.defined.marginal(kept)) for s in model.samples]
    features = tuple(name for name, keep in zip(model.features, kept, strict=True) if keep)
    smaller = Model.of(model.labels, features, samples, replace(model.settings, loss=None, reject=None))
    missed = misses(leave_one_out(smaller, progress), "bayes")
    return None if missed is None else int(missed.sum())
