"""All that a fit needs to know of one class's samples."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache, reduce

import numpy as np

from ..base.arrays import EPSILON, Floats
from ..base.linalg import cholesky_root, gram, joined_root
from ..base.parallel import map_blocks

_BLOCK_CELLS = 1 << 15
_MIN_EIGENVALUE = 1e-3


@dataclass(frozen=True, eq=False)
class Moments:
    count: int
    mean: Floats
    root: Floats  # rootᵀ·root is the scatter matrix; keeping the root keeps the digits of thin classes
    low: Floats
    high: Floats
    noise: Floats  # each feature's rounding error as stored

    @staticmethod
    def of(samples: Floats) -> Moments:
        """The moments of (rows, features) samples."""
        count, n_features = samples.shape
        step = max(_BLOCK_CELLS // n_features, 4 * n_features)
        # Subtracting a sample first keeps large offsets out of the sums.
        origin = samples[0][:, None]

        def survey(rows: slice) -> tuple[Floats, Floats, Floats]:
            part = np.ascontiguousarray(samples[rows].T)
            return np.minimum.reduce(part, 1), np.maximum.reduce(part, 1), np.add.reduce(part - origin, 1)

        low, high, total = reduce(
            lambda a, b: (np.minimum(a[0], b[0]), np.maximum(a[1], b[1]), a[2] + b[2]),
            map_blocks(survey, count, step),
        )
        shift = total[:, None] / count

        def centred(rows: slice) -> Floats:
            return np.asarray(np.subtract(samples[rows].T, origin, order="C") - shift)

        root = None
        if samples.size > _BLOCK_CELLS:
            root = _safe_root(reduce(np.add, map_blocks(lambda rows: gram(centred(rows)), count, step)))
        if root is None:
            roots = map_blocks(lambda rows: joined_root([centred(rows).T]), count, step)
            root = reduce(lambda first, second: joined_root([first, second]), roots)
        return Moments(count, (origin + shift)[:, 0], root, low, high, EPSILON * np.maximum(-low, high))

    @property
    def scatter_diagonal(self) -> Floats:
        return np.asarray(np.einsum("ij,ij->j", self.root, self.root))


def _safe_root(scatter: Floats) -> Floats | None:
    """The Cholesky root, several times quicker than QR, unless the class is thin enough to lose digits by it."""
    spreads = np.sqrt(np.diag(scatter))
    if (
        not (spreads > 0).all()
        or np.linalg.eigvalsh(scatter / spreads / spreads[:, None])[0] < _MIN_EIGENVALUE
    ):
        return None
    return cholesky_root(scatter)


def combined(parts: Sequence[Moments]) -> Moments:
    """The moments of several classes' samples taken together."""
    counts = np.array([part.count for part in parts])
    means = np.array([part.mean for part in parts])
    mean = means[0] + counts @ (means - means[0]) / counts.sum()
    between = np.sqrt(counts)[:, None] * (means - mean)
    return Moments(
        int(counts.sum()),
        mean,
        joined_root([between, *(part.root for part in parts)]),
        np.min([part.low for part in parts], axis=0),
        np.max([part.high for part in parts], axis=0),
        np.max([part.noise for part in parts], axis=0),
    )


@lru_cache(maxsize=2)
def overall_of(parts: tuple[Moments, ...]) -> Moments:
    """The same, kept for the next model of these samples."""
    return combined(parts)
