"""Which points lie far from every class."""

import numpy as np

from ..base.arrays import Flags, Floats
from ..model.coverage import COVERAGE, coverage
from ..model.predictions import Predictions


def far_points(predictions: Predictions) -> Flags:
    """At the default coverage."""
    if none_can_be_far(predictions, COVERAGE):
        return np.zeros(len(predictions.points), dtype=bool)
    from .cutoffs import point_cutoffs  # loads SciPy

    return far_from_all(predictions, point_cutoffs(predictions.model))


def far_from_all(predictions: Predictions, cutoffs: Floats, fraction: float = COVERAGE) -> Flags:
    """Which points lie beyond every class's cutoff for that coverage. An undefined D is never beyond."""
    from .cutoffs import cutoffs_of

    if predictions.missing.any():
        cutoffs = cutoffs_of(predictions.model, predictions.points, cutoffs, fraction)
    return np.asarray((predictions.distances > cutoffs).all(axis=-1))


def none_can_be_far(predictions: Predictions, fraction: float) -> bool:
    """A test that needs no SciPy: the plain estimators' cutoffs are never below the χ² distribution's."""
    model, distances = predictions.model, predictions.distances
    if not len(distances) or np.isnan(distances).any():
        return True
    stated = [sample.defined is not None for sample in model.samples]
    plain = all(stated) or (model.settings.estimator in ("sample", "mle") and not any(stated))
    fewest = len(model.features) - int(predictions.missing.sum(axis=1).max())
    return plain and coverage(float(distances.min(axis=1).max()), fewest) < fraction
