"""The minimum covariance determinant estimate of one class."""

import warnings
from dataclasses import replace

import numpy as np
from sklearn.covariance import MinCovDet

from .arrays import Floats
from .gaussian import Gaussian
from .moments import Moments


def robust_moments(samples: Floats, plain: Moments) -> Moments:
    """Moments whose scatter over n − 1 is the robust Σ. A singular class keeps its plain moments."""
    degrees = max(plain.count - 1, 1)
    whole = Gaussian.from_root(plain.mean, plain.root / np.sqrt(degrees), plain.noise)
    if whole.defect is not None:
        return plain
    # Whitened samples keep scikit-learn's absolute tolerances independent of units.
    with warnings.catch_warnings(action="ignore"):
        estimate = MinCovDet(random_state=0).fit((samples - whole.mean) @ whole.whitener)
    core = Moments.of(samples[estimate.support_])
    inflation = np.trace(estimate.covariance_) / np.square(core.root @ whole.whitener).sum()
    return replace(plain, mean=core.mean, root=core.root * np.sqrt(inflation * degrees))
