"""The scene: one immutable value that is saved, undone, stepped through in lessons and built by options."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Literal

import numpy as np

from ..base.arrays import Floats
from ..model.rules import RuleKey
from ..model.settings import Loss, Settings
from .dataset import Columns, Dataset

Projection = Literal["columns", "principal", "fisher"]
CurveKind = Literal["weighted", "densities", "posteriors", "ratio", "risks"]
SlicePlane = Literal["off", "x", "y", "z", "camera"]

MAX_LEVELS = 6
LEVEL_RANGE = (0.01, 100.0)
ZOOM_RANGE = (1e-3, 200.0)


@dataclass(frozen=True)
class Point:
    """A test point, with a coordinate for every column of the data, in the data's own units."""

    name: str
    coordinates: tuple[float | None, ...]  # None where it was not measured


@dataclass(frozen=True)
class Camera:
    """An orthographic camera with z up, at MATLAB's angles."""

    azimuth: float = 35.0
    elevation: float = 14.0
    zoom: float = 1.0
    pan: tuple[float, float] = (0.0, 0.0)  # of the view's centre, in world units along the screen's axes
    framed: tuple[float, float] = (35.0, 14.0)  # the angles from which zoom 1 fits the box

    @staticmethod
    def at(azimuth: float, elevation: float) -> Camera:
        return Camera(azimuth, elevation, framed=(azimuth, elevation))


# MATLAB's view(3).
LAB_CAMERA = Camera.at(-37.5, 30.0)
HILLS_CAMERA = Camera.at(20.0, 24.0)


@dataclass(frozen=True)
class View:
    """What is drawn. None of it changes a decision."""

    levels: tuple[float, ...] = (1.0, 2.0, 3.0)
    hidden_levels: tuple[float, ...] = ()
    hidden_classes: tuple[str, ...] = ()
    equal_axes: bool = False  # keep one scale even where the ranges differ more than 5×
    rule: RuleKey = "bayes"  # whose boundaries and slice are drawn
    boundaries: bool = False
    # One class for its territory, two for the boundary between them, and none for every boundary.
    # None is the territory of whichever class wins the selected point.
    boundary_classes: tuple[str, ...] | None = None
    slice: SlicePlane = "off"
    regions: bool = True  # the coloured background of one- and two-feature views
    curves: CurveKind = "weighted"  # what a one-feature view plots
    hills: bool = False  # the weighted densities above a two-feature view
    arrows: bool = False  # the features, in a projection
    compare: bool = False  # the rules' slices side by side
    compare_alone: bool = False  # and in place of the view
    rulers: bool = True  # from each mean to the selected point, marked in D
    mean_lines: bool = False
    point_shells: bool = False
    principal_axes: bool = False
    whitened_class: str | None = None
    whitening: float = 0.0  # from 0, as measured, to 1, where `whitened_class` is a sphere
    projection: Projection = "fisher"
    shown_columns: Columns = ()  # the three columns shown of more than three; empty for the first three


@dataclass(frozen=True)
class Scene:
    data: Dataset
    columns: Columns  # the features in use
    settings: Settings = field(default_factory=Settings)
    points: tuple[Point, ...] = ()
    selected: int | None = None
    view: View = field(default_factory=View)
    camera: Camera = field(default_factory=Camera)

    @staticmethod
    def of(data: Dataset, columns: Columns | None = None) -> Scene:
        return Scene(data, tuple(range(len(data.columns))) if columns is None else columns)

    @property
    def features(self) -> tuple[str, ...]:
        return tuple(self.data.columns[column] for column in self.columns)

    @property
    def content(self) -> tuple[object, ...]:
        """All that decisions depend on, as against how they are viewed."""
        return self.data, self.columns, self.settings, self.points

    @property
    def shows_maps(self) -> bool:
        return self.view.compare and len(self.data.classes) > 1

    @property
    def shows_maps_alone(self) -> bool:
        return self.shows_maps and self.view.compare_alone

    @cached_property
    def coordinates(self) -> Floats:
        """The test points as (points, features in use), with NaN where one was not measured."""
        every = np.array([point.coordinates for point in self.points], dtype=float)
        return every.reshape(len(self.points), len(self.data.columns))[:, list(self.columns)]

    def with_settings(self, **changes: Any) -> Scene:
        return replace(self, settings=replace(self.settings, **changes))

    def with_losses(self, loss: Loss | None, reject: float | None) -> Scene:
        """The regions follow the rule that losses have just brought in."""
        scene = self.with_settings(loss=loss, reject=reject)
        if scene.settings.has_losses == self.settings.has_losses:
            return scene
        if scene.settings.has_losses:
            return scene.with_view(rule="risk")
        return scene.with_view(rule="bayes") if self.view.rule == "risk" else scene

    def with_view(self, **changes: Any) -> Scene:
        return replace(self, view=replace(self.view, **changes))
