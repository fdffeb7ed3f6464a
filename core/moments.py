"""All that a fit needs to know of one class's samples."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import reduce

import numpy as np

from .arrays import EPSILON, Floats
from .parallel import share

_BLOCK_CELLS = 1 << 15
_LEAST_EIGENVALUE = 1e-3


@dataclass(frozen=True, eq=False)
class Moments:
    count: int
    mean: Floats
    root: Floats  # rootᵀ·root is the scatter matrix; keeping the root keeps the digits of thin classes
    low: Floats
    high: Floats
    noise: Floats  # each feature's rounding error as stored

    @staticmethod
    def of(samples: Floats) -> "Moments":
        """The moments of (rows, features) samples."""
        count, width = samples.shape
        step = max(_BLOCK_CELLS // width, 8 * width)
        # Subtracting a sample first keeps large offsets out of the sums.
        origin = samples[0][:, None]
        blocks = range(0, count, step)

        def survey(starts: range) -> Floats:
            parts = (np.ascontiguousarray(samples[start : start + step].T) for start in starts)
            return np.array([(p.min(axis=1), p.max(axis=1), (p - origin).sum(axis=1)) for p in parts])

        lows, highs, totals = np.concatenate(share(survey, blocks)).transpose(1, 0, 2)
        low, high, shift = lows.min(axis=0), highs.max(axis=0), totals.sum(axis=0)[:, None] / count

        def centred(starts: range) -> Iterator[Floats]:
            return (
                np.subtract(samples[start : start + step].T, origin, order="C") - shift for start in starts
            )

        def scatter(starts: range) -> Floats:
            return reduce(np.add, (block @ block.T for block in centred(starts)))

        def factorise(starts: range) -> Floats:
            return reduce(
                lambda root, block: joined_root([root, block.T]), centred(starts), np.empty((0, width))
            )

        root = None
        if len(blocks) > 1:
            root = _safe_root(reduce(np.add, share(scatter, blocks)))
        if root is None:
            root, *others = share(factorise, blocks)
            root = joined_root([root, *others]) if others else root
        return Moments(count, (origin + shift)[:, 0], root, low, high, EPSILON * np.maximum(-low, high))

    @property
    def scatter_diagonal(self) -> Floats:
        return np.asarray(np.einsum("ij,ij->j", self.root, self.root))


def _safe_root(scatter: Floats) -> Floats | None:
    """The Cholesky root, several times quicker than QR, unless the class is thin enough to lose digits by it."""
    spreads = np.sqrt(np.diag(scatter))
    if (
        not (spreads > 0).all()
        or np.linalg.eigvalsh(scatter / spreads / spreads[:, None])[0] < _LEAST_EIGENVALUE
    ):
        return None
    return np.linalg.cholesky(scatter).T.astype(np.float64)


def joined_root(roots: list[Floats]) -> Floats:
    """A root, with no more rows than columns, of the sum of the matrices whose roots are given."""
    return np.asarray(np.linalg.qr(np.concatenate([root.T for root in roots], axis=1).T, mode="r"))


def combined(parts: list[Moments]) -> Moments:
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
