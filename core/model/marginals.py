"""Points that lack some features. A marginal Gaussian's D is the least D over every value that they could have."""

from collections.abc import Iterator, Sequence

import numpy as np

from ..base.arrays import Flags, Floats, Ints, distinct_rows
from .discriminant import Discriminant
from .gaussian import Gaussian

_BLOCK_CELLS = 1 << 20
_MIN_ROWS_TO_FACTORISE = 300  # that lack the same features


def marginal_squares(gaussians: Sequence[Gaussian], points: Floats) -> Floats:
    """(3, classes, points): ‖x − μ‖², D², and how each marginal's ln|Σ| differs from the whole one's.

    The last two are NaN for a singular class.
    """
    found = np.empty((3, len(gaussians), len(points)))
    found[1:, [bool(gaussian.singularity) for gaussian in gaussians]] = np.nan
    if len(points) < _MIN_ROWS_TO_FACTORISE:
        _fill_any_kinds(gaussians, points, found)
        return found
    kinds = distinct_rows(np.isnan(points))[1]
    counts = np.bincount(kinds)
    frequent = np.flatnonzero(counts >= _MIN_ROWS_TO_FACTORISE)
    small_type = np.min_scalar_type(len(frequent))  # which sorts quickly
    groups = np.full(len(counts), len(frequent), small_type)
    groups[frequent] = np.arange(len(frequent))
    order, ends = np.argsort(groups[kinds], kind="stable"), counts[frequent].cumsum()
    for group, (rows, out) in enumerate(
        zip(np.split(order, ends), np.split(found, ends, axis=2), strict=True)
    ):
        fill = _fill_one_kind if group < len(frequent) else _fill_any_kinds
        fill(gaussians, points.take(rows, axis=0), out)
    places = np.empty_like(order)
    places[order] = np.arange(len(order))
    for row in found.reshape(-1, len(points)):
        row[:] = row.take(places)
    return found


def _fill_one_kind(gaussians: Sequence[Gaussian], points: Floats, out: Floats) -> None:
    kept = ~np.isnan(points[0])
    measured, means = points.T[kept].T, np.array([gaussian.mean[kept] for gaussian in gaussians])
    out[0] = Discriminant.euclidean(means).squared(measured).T
    for k, gaussian in enumerate(gaussians):
        if not gaussian.singularity:
            marginal = gaussian.marginal(kept)
            out[1, k], out[2, k] = marginal.squared_distances(measured), marginal.log_det - gaussian.log_det


def _fill_any_kinds(gaussians: Sequence[Gaussian], points: Floats, out: Floats) -> None:
    for k, gaussian in enumerate(gaussians):
        out[0, k] = np.nansum(np.square(points - gaussian.mean), axis=1)
        if not gaussian.singularity:
            offsets, out[2, k] = _marginal_offsets(gaussian, points)
            out[1, k] = np.einsum("nd,nd->n", offsets, offsets)


def _marginal_offsets(gaussian: Gaussian, points: Floats) -> tuple[Floats, Floats]:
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
    whole = gaussian.mean + _marginal_offsets(gaussian, point[None])[0][0] @ gaussian.root
    return np.where(np.isnan(point), whole, point)


def _equally_incomplete(missing: Flags) -> Iterator[Ints]:
    """Blocks of rows that lack the same number of features."""
    counts = missing.sum(axis=1)
    for count in np.flatnonzero(np.bincount(counts)[1:]) + 1:
        rows, step = np.flatnonzero(counts == count), _BLOCK_CELLS // (count * missing.shape[1]) + 1
        yield from (rows[start : start + step] for start in range(0, len(rows), step))
