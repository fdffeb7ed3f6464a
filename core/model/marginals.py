"""Points that lack some features. A marginal Gaussian's D is the least D over every value that they could have."""

from collections.abc import Iterator

import numpy as np

from ..base.arrays import Flags, Floats, Ints, distinct_rows
from .gaussian import Gaussian

_BLOCK_CELLS = 1 << 20


def marginal_offsets(gaussian: Gaussian, points: Floats) -> tuple[Floats, Floats]:
    """Each point's shortest whitened offset, and how its marginal's ln|Σ| differs from the whole one's.

    A missing feature frees the offset along its row of the whitener, so that part is projected away. Unlike a
    factorisation of each marginal, this stays quick when every row lacks other features.
    """
    missing = np.isnan(points)
    offsets = np.where(missing, 0, points - gaussian.mean) @ gaussian.whitener
    changes = np.zeros(len(points))
    for rows in _equally_incomplete(missing):
        examples, codes = distinct_rows(missing[rows])
        columns = np.nonzero(missing[rows[examples]])[1].reshape(len(examples), -1)
        bases, triangles = np.linalg.qr(gaussian.whitener[columns].transpose(0, 2, 1))
        free = bases[codes]
        offsets[rows] -= np.einsum("ndk,nk->nd", free, np.einsum("ndk,nd->nk", free, offsets[rows]))
        changes[rows] = 2 * np.log(np.abs(triangles.diagonal(axis1=1, axis2=2))).sum(axis=1)[codes]
    return offsets, changes


def likeliest(gaussian: Gaussian, point: Floats) -> Floats:
    """The point with each missing feature at its conditional mean, where the least D is reached."""
    whole = gaussian.mean + marginal_offsets(gaussian, point[None])[0][0] @ gaussian.root
    return np.where(np.isnan(point), whole, point)


def _equally_incomplete(missing: Flags) -> Iterator[Ints]:
    """Blocks of rows that lack the same number of features."""
    counts = missing.sum(axis=1)
    for count in np.flatnonzero(np.bincount(counts)[1:]) + 1:
        rows, step = np.flatnonzero(counts == count), _BLOCK_CELLS // (count * missing.shape[1]) + 1
        yield from (rows[start : start + step] for start in range(0, len(rows), step))
