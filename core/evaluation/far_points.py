"""Which points lie far from every class."""

import numpy as np

from ..base.arrays import Flags, Floats
from ..model.coverage import COVERAGE, coverage
from ..model.model import Model
from ..model.predictions import Predictions


def far_points(predictions: Predictions) -> Flags:
    """At the default coverage."""
    if none_can_be_far(predictions.model, predictions.distances, COVERAGE):
        return np.zeros(len(predictions.points), dtype=bool)
    from .cutoffs import point_cutoffs  # loads SciPy

    return far_from_all(predictions.distances, point_cutoffs(predictions.model))


def far_from_all(distances: Floats, cutoffs: Floats) -> Flags:
    """Which of (points, classes) distances D lie beyond every class's cutoff. NaN is never beyond."""
    return np.asarray((distances > cutoffs).all(axis=-1))


def none_can_be_far(model: Model, distances: Floats, fraction: float) -> bool:
    """A test that needs no SciPy: the plain estimators' cutoffs are never below the χ² distribution's."""
    if not len(distances) or np.isnan(distances).any():
        return True
    stated = [sample.defined is not None for sample in model.samples]
    plain = all(stated) or (model.settings.estimator in ("sample", "mle") and not any(stated))
    return plain and coverage(float(distances.min(axis=1).max()), len(model.features)) < fraction
