"""Changes to a scene's test points. Each returns a new scene."""

import math
import re
from collections.abc import Collection, Sequence
from dataclasses import replace

import numpy as np

from ..base.arrays import Floats
from ..base.errors import LabError
from ..base.language import tr
from ..base.typed_numbers import MAX_TEST_POINTS, too_many_points
from .scene import Point, Scene

Coordinates = Sequence[float] | Floats


def add_points(scene: Scene, rows: Sequence[Coordinates] | Floats) -> Scene:
    """Add points given in the features in use, and select the last. NaN is a feature that was not measured."""
    if len(scene.points) + len(rows) > MAX_TEST_POINTS:
        raise too_many_points()
    numbers = [int(point.name[1:]) for point in scene.points if re.fullmatch(r"P[0-9]{1,9}", point.name)]
    unknown = np.full(len(scene.data.columns), np.nan)
    added = (
        Point(f"P{number}", _measured(filled(scene, unknown, row)))
        for number, row in enumerate(rows, max(numbers, default=0) + 1)
    )
    points = (*scene.points, *added)
    return replace(scene, points=points, selected=len(points) - 1 if points else None)


def move_point(scene: Scene, index: int, row: Coordinates) -> Scene:
    """A feature that was not measured stays so."""
    return set_point(scene, index, np.where(np.isnan(scene.coordinates[index]), np.nan, row))


def set_point(scene: Scene, index: int, row: Coordinates) -> Scene:
    point = scene.points[index]
    every = filled(scene, np.array(point.coordinates, dtype=float), row)
    return _with_point(scene, index, Point(point.name, _measured(every)))


def place_selected(scene: Scene, row: Coordinates) -> Scene:
    """Move the selected point, or add one if there is none."""
    return add_points(scene, [row]) if scene.selected is None else move_point(scene, scene.selected, row)


def rename_point(scene: Scene, index: int, name: str) -> Scene:
    if not name.strip():
        raise LabError(tr("A point needs a name."))
    return _with_point(scene, index, replace(scene.points[index], name=" ".join(name.split())))


def delete_points(scene: Scene, indices: Collection[int]) -> Scene:
    points = tuple(point for index, point in enumerate(scene.points) if index not in indices)
    following = min(min(indices, default=0), len(points) - 1)
    return replace(scene, points=points, selected=following if points else None)


def filled(scene: Scene, others: Coordinates, row: Coordinates) -> tuple[float, ...]:
    """A coordinate for every column: `row` for the features in use and `others` for the rest."""
    every = np.array(others, dtype=float)
    every[list(scene.columns)] = row
    return tuple(every.tolist())


def typical_row(scene: Scene) -> Floats:
    """The mean of each column that is not in use, over some rows of every class."""
    n_features = len(scene.data.columns)
    if len(scene.columns) == n_features:
        return np.zeros(n_features)
    stated = [c.definition.mean[None] for c in scene.data.classes if c.definition]
    rows = np.concatenate([*(c.values[:1000] for c in scene.data.classes), *stated])
    return np.asarray(np.nansum(rows, axis=0) / np.maximum((~np.isnan(rows)).sum(axis=0), 1))


def _measured(coordinates: Sequence[float]) -> tuple[float | None, ...]:
    return tuple(None if math.isnan(value) else value for value in coordinates)


def _with_point(scene: Scene, index: int, point: Point) -> Scene:
    return replace(scene, points=(*scene.points[:index], point, *scene.points[index + 1 :]), selected=index)
