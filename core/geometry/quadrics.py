"""A rule's costs as quadratic forms over a flat piece of the data's space."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Flags, Floats, Ints
from ..discriminant import first_best
from ..model import Model
from ..settings import Rule
from .space import Space


@dataclass(frozen=True, eq=False)
class Quadrics:
    """cost of classes[k] at w is [w, 1]·forms[k]·[w, 1]ᵀ. A class with prior 0 is left out."""

    forms: Floats  # (classes, m + 1, m + 1)
    classes: Ints
    unit: float  # the forms are in this unit of cost, which keeps their products finite in any units of data

    @staticmethod
    def along(model: Model, rule: Rule, origin: Floats, steps: Floats) -> "Quadrics":
        """The costs at the data points origin + w·steps."""
        discriminant = model.discriminant(rule)
        classes = np.flatnonzero(np.isfinite(discriminant.constants))
        whiteners = discriminant.whiteners[classes]
        offsets = (model.scaling.apply(origin) - discriminant.means[classes])[:, None, :]
        rows = np.concatenate([steps * model.scaling.gain @ whiteners, offsets @ whiteners], axis=1)
        forms = rows @ rows.transpose(0, 2, 1)
        forms[:, -1, -1] += discriminant.constants[classes]
        unit = max(float(np.abs(forms).max()), 1e-300)
        return Quadrics(forms / unit, classes, unit)

    @staticmethod
    def in_world(model: Model, rule: Rule, space: Space, anchor: Floats) -> "Quadrics":
        """The costs over the view's world; for a projection, over the cut through `anchor`."""
        return Quadrics.along(model, rule, space.to_data(np.zeros(3), anchor), space.backward)

    def restricted(self, origin: Floats, steps: Floats) -> "Quadrics":
        """The costs at origin + v·steps, as forms in v."""
        change = np.block([[steps, np.zeros((len(steps), 1))], [origin, np.ones(1)]])
        return Quadrics(change @ self.forms @ change.T, self.classes, self.unit)

    def winners_on_grid(self, lines: list[Floats]) -> Ints:
        """The winner's place in `classes` at every node of a grid."""
        shape = tuple(len(line) for line in lines)
        costs = np.array([on_grid(form, lines) for form in self.forms]).reshape(len(self.forms), -1)
        return first_best(np.maximum(costs, 0, out=costs)).reshape(shape)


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


def on_grid_edges(form: Floats, places: Floats, start: Floats | float, step: Floats | float) -> Floats:
    """A contour's vertices, given in grid indices, moved along their edges of the grid onto the exact root."""
    return crossing(form, start + step * np.floor(places), start + step * np.ceil(places))


def neighbouring_pairs(winners: Ints, count: int) -> list[tuple[int, int]]:
    """The pairs of classes whose regions touch on a grid of winners."""
    touching = np.zeros((count, count), dtype=bool)
    for axis in range(winners.ndim):
        moved = np.moveaxis(winners, axis, 0)
        differ = moved[:-1] != moved[1:]
        touching[moved[:-1][differ], moved[1:][differ]] = True
    return [(int(i), int(j)) for i, j in np.argwhere(np.triu(touching | touching.T))]


def cut_segments(segments: Floats, form: Floats) -> tuple[Floats, Flags]:
    """The parts of (n, 2, m) segments on which the form is not negative, and which segments have such a part."""
    inside = np.stack([value(form, segments[:, end]) >= 0 for end in (0, 1)], axis=1)
    kept, cut = inside[:, 0] | inside[:, 1], segments.copy()
    rows, outer = np.nonzero(~inside & kept[:, None])
    if len(rows):
        cut[rows, outer] = crossing(
            form if form.ndim == 2 else form[rows], cut[rows, 1 - outer], cut[rows, outer]
        )
    return cut[kept], kept
