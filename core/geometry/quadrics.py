"""Quadratic forms in homogeneous coordinates: the value at w is [w, 1]·form·[w, 1]ᵀ."""

from functools import cache

import numpy as np

from ..base.arrays import Floats, Ints


def on_grid(forms: Floats, lines: list[Floats]) -> Floats:
    """The values of one form, or a stack, on a grid. An axis is filled at a time, so the whole is passed over once."""
    values = forms.reshape(-1, forms.shape[-1] ** 2) @ _to_powers(len(lines))
    filled = len(values)
    for line in lines[:-1]:
        values = np.array([line**0, line, line * line]).T @ values.reshape(filled, 3, -1)
        filled *= len(line)
    values = values.reshape(-1, 3) @ np.array([lines[-1] ** 0, lines[-1], lines[-1] ** 2])
    return np.asarray(values.reshape(*forms.shape[:-2], *map(len, lines)))


@cache
def _to_powers(n_axes: int) -> Floats:
    """From a form's entries to the coefficient of each product of the axes' powers 0, 1 and 2."""
    exponents = np.eye(n_axes + 1, n_axes, dtype=np.intp)
    places = (exponents[:, None] + exponents) @ 3 ** np.arange(n_axes)[::-1]
    return np.asarray(np.eye(3**n_axes)[places.ravel()])


def values(forms: Floats, points: Floats) -> Floats:
    """(forms, points): every form at every point."""
    padded = np.ones((points.shape[1] + 1, len(points)))
    padded[:-1] = points.T
    rows, columns, counts = _monomials(len(padded))
    return np.asarray(forms[:, rows, columns] * counts @ (padded[rows] * padded[columns]))


@cache
def _monomials(size: int) -> tuple[Ints, Ints, Ints]:
    rows, columns = np.triu_indices(size)
    return rows, columns, np.where(rows == columns, 1, 2)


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
    return np.asarray(starts + first_root(a, b, first)[:, None] * steps)


def first_root(a: Floats, b: Floats, c: Floats) -> Floats:
    """Of a·t² + b·t + c, the nearer one ahead, from 0 to 1. It stays finite as the quadratic becomes linear."""
    root = np.sqrt(np.maximum(b * b - 4 * a * c, 0))
    divisor = -b + np.where(c >= 0, root, -root)
    return np.divide(2 * c, divisor, out=np.zeros_like(c), where=divisor != 0).clip(0, 1)
