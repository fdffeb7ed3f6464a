"""The share of a Gaussian that lies inside a shell."""

import math

from ..base.errors import LabError
from ..base.language import tr

# Of the outlier cutoffs, unless the user chooses another.
COVERAGE = 0.975


def coverage(level: float, dimension: int) -> float:
    """The χ² distribution's finite series, since the first frame cannot wait for SciPy to load."""
    half, first = level**2 / 2, dimension % 2 / 2
    if half == 0:
        return 0.0
    powers = (first + k for k in range(dimension // 2))
    terms = (math.exp(power * math.log(half) - half - math.lgamma(power + 1)) for power in powers)
    return max((math.erf(math.sqrt(half)) if dimension % 2 else 1.0) - math.fsum(terms), 0.0)


def level_for(fraction: float, dimension: int) -> float:
    from scipy import special

    if not 0 < fraction < 1:
        raise LabError(tr("A coverage must lie between 0 % and 100 %."))
    return math.sqrt(special.chdtri(dimension, 1 - fraction))
