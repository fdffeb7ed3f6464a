"""The decision surfaces of the chosen rule."""

from typing import Any

import numpy as np

from mahalanobis_lab.core.base.arrays import Floats
from mahalanobis_lab.core.geometry.boundaries import boundaries

from ..common.memo import Memo
from ..common.style import rgb
from ..drawing.batch import Batch
from ..drawing.frame import Frame
from ..drawing.layer import Layer
from ..drawing.strokes import Lines, Strokes


class BoundaryLayer(Layer):
    has_draft = True

    def __init__(self, renderer: Any) -> None:
        super().__init__(renderer)
        self.surface = Batch(renderer, "surface")
        self.strokes = Strokes(renderer)
        self._triangles, self._centres = np.empty((0, 3), dtype=np.intp), np.empty((0, 3))
        self._order = Memo[None]()

    def inputs(self, frame: Frame) -> tuple[object, ...]:
        return frame.cut_inputs if frame.shows_boundaries else ()

    def draw(self, frame: Frame) -> None:
        self._order = Memo[None]()
        if not frame.shows_boundaries:
            self.surface.hide()
            self.strokes.hide()
            return
        hidden = set(range(len(frame.classes.names))) - set(frame.classes.visible)
        found = boundaries(frame.costs, frame.space.half, frame.mode.moving, hidden)
        first, second = np.array([rgb(colour) for colour in frame.classes.colours])[found.classes.T]
        self.surface.show(found.vertices, found.triangles, normal=found.normals, first=first, second=second)
        self.strokes.draw([Lines(found.edges, frame.style.foreground, 1.1, 0.4)], frame.style.size)
        self._triangles, self._centres = found.triangles, found.vertices[found.triangles.T].sum(axis=0)

    def update(self, frame: Frame) -> None:
        super().update(frame)
        if frame.shows_boundaries and len(self._triangles):
            self._order.get((frame.viewport.toward.tobytes(),), lambda: self._sort(frame.viewport.toward))

    def _sort(self, toward: Floats) -> None:
        self.surface.set_triangles(self._triangles[np.argsort(self._centres @ toward)])  # far ones first
