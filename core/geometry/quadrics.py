"""Quadratic forms in homogeneous coordinates: the value at w is [w, 1]·form·[w, 1]ᵀ."""

import numpy as np

from ..base.arrays import Floats


def on_grid(form: Floats, lines: list[Floats]) -> Floats:
    """A form's values on a grid, built up an axis at a time so that the full grid is passed over once."""
    if not lines:
        return np.asarray(form[0, 0])
    *outer, last = lines
    keep = [*range(len(outer)), len(lines)]
    constant = on_grid(form[np.ix_(keep, keep)], outer)
    slope = np.full(constant.shape, 2 * form[-2, -1])
    for axis, line in enumerate(outer):
        slope += (2 * form[axis, -2] * line).reshape(-1, *[1] * (len(outer) - axis - 1))
    terms = np.stack([constant, slope, np.full(constant.shape, form[-2, -2])], axis=-1)
    return np.asarray(terms.reshape(-1, 3) @ np.array([last**0, last, last**2])).reshape(*constant.shape, -1)


def values(forms: Floats, points: Floats) -> Floats:
    """(forms, points): every form at every point."""
    padded = np.vstack([points.T, np.ones(len(points))])
    rows, columns = np.triu_indices(len(padded))
    return np.asarray(
        forms[:, rows, columns] * np.where(rows == columns, 1, 2) @ (padded[rows] * padded[columns])
    )


def value(form: Floats, points: Floats) -> Floats:
    """Here and below, `form` is one form for all the points or a stack with one for each."""
    return np.asarray(
        np.einsum("ij,ij->i", _bent(form, points) + 2 * form[..., -1, :-1], points) + form[..., -1, -1]
    )


def gradient(form: Floats, points: Floats) -> Floats:
    return np.asarray(2 * (_bent(form, points) + form[..., -1, :-1]))


def _bent(form: Floats, vectors: Floats) -> Floats:
    square = form[..., :-1, :-1]
    return np.asarray(vectors @ square if form.ndim == 2 else np.einsum("ij,ijk->ik", vectors, square))


def crossing(form: Floats, starts: Floats, ends: Floats) -> Floats:
    """Where a form is exactly zero, on each segment over which it changes sign."""
    steps = ends - starts
    first = value(form, starts)
    a = np.einsum("ij,ij->i", _bent(form, steps), steps)
    b = np.einsum("ij,ij->i", gradient(form, starts), steps)
    root = np.sqrt(np.maximum(b * b - 4 * a * first, 0))
    # Of the two roots this is the nearer one ahead; it stays finite as the form becomes linear.
    divisor = -b + np.where(first >= 0, root, -root)
    along = np.divide(2 * first, divisor, out=np.zeros_like(first), where=divisor != 0)
    return np.asarray(starts + np.clip(along, 0, 1)[:, None] * steps)
