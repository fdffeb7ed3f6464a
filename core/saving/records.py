"""The JSON part of a saved file, and the checks that make a scene read from it safe to show."""

from typing import Annotated, Literal

import numpy as np
from msgspec import Meta, Struct

from ..arrays import LARGEST_VALUE
from ..dataset import Columns, Origin
from ..lesson import MOST_STEPS, Tab
from ..limits import MOST_CLASSES, MOST_COLUMNS, MOST_FEATURES, MOST_ROWS
from ..scene import LEVEL_RANGE, MOST_LEVELS, ZOOM_RANGE, Camera, Point, Scene, View
from ..settings import Settings
from ..typed_numbers import MOST_TEST_POINTS

VERSION = 1

Count = Annotated[int, Meta(ge=0, le=2**31)]


class Heading(Struct):
    format: Literal["mahalanobis-lab"]
    version: int


class DefinitionRecord(Struct):
    mean: list[float]
    covariance: list[list[float]]
    seed: Count
    exact: bool


class ClassRecord(Struct):
    name: str
    rows: Annotated[int, Meta(ge=0, le=MOST_ROWS)]
    style: Count
    colour: Annotated[str, Meta(pattern=r"^#[0-9a-fA-F]{6}$")] | None = None
    definition: DefinitionRecord | None = None


class DataRecord(Struct):
    name: str
    columns: Annotated[tuple[str, ...], Meta(min_length=1, max_length=MOST_COLUMNS)]
    classes: Annotated[list[ClassRecord], Meta(min_length=1, max_length=MOST_CLASSES)]
    description: str = ""
    notes: tuple[str, ...] = ()
    origin: Origin | None = None
    edited: bool | None = None  # None in files from before this was recorded


class SceneRecord(Struct):
    data: Count  # its place in the file's datasets
    columns: Annotated[Columns, Meta(min_length=1, max_length=MOST_FEATURES)]
    settings: Settings
    points: Annotated[tuple[Point, ...], Meta(max_length=MOST_TEST_POINTS)]
    selected: Count | None
    view: View
    camera: Camera
    caption: str = ""
    tab: Tab = "distances"


class FileRecord(Heading):
    datasets: list[DataRecord]
    scenes: Annotated[list[SceneRecord], Meta(min_length=1, max_length=MOST_STEPS)]
    lesson: str | None = None  # its title, if the file is a lesson
    opens_at: Count = 0


def inconsistency(scene: Scene) -> str | None:
    """The part of a scene that does not fit the rest, if any."""
    data, view, camera, width = scene.data, scene.view, scene.camera, len(scene.data.columns)
    stated = [c.definition for c in data.classes if c.definition]
    angles = (camera.azimuth, camera.elevation, *camera.framed, *camera.pan)
    checks = {
        "classes": len(set(data.names)) == len({c.style for c in data.classes}) == len(data.classes),
        "values": not any((np.abs(c.values) > LARGEST_VALUE).any() for c in data.classes),
        "definition": all(d.mean.shape == (width,) and d.covariance.shape == (width, width) for d in stated),
        "columns": len(set(scene.columns) & set(range(width))) == len(scene.columns),
        "points": all(
            len(p.coordinates) == width and max(map(abs, p.coordinates)) <= LARGEST_VALUE
            for p in scene.points
        ),
        "guessed": all(set(p.guessed) <= set(range(width)) for p in scene.points),
        "shown_columns": set(view.shown_columns) <= set(range(width)),
        "origin": data.origin is None or set(data.origin.columns) <= set(range(width)),
        "priors": isinstance(scene.settings.priors, str) or len(scene.settings.priors) == len(data.classes),
        "lines": all((c.lines >= 0).all() for c in data.classes),
        "selected": scene.selected is None or scene.selected < len(scene.points),
        "levels": 0 < len(view.levels) <= MOST_LEVELS
        and all(LEVEL_RANGE[0] <= level <= LEVEL_RANGE[1] for level in view.levels),
        "whitening": 0 <= view.whitening <= 1,
        "camera": ZOOM_RANGE[0] <= camera.zoom <= ZOOM_RANGE[1] and max(map(abs, angles)) < 1e12,
    }
    return next((part for part, holds in checks.items() if not holds), None)
