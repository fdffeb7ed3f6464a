"""The decision surfaces of the chosen rule."""

from typing import Any

import numpy as np

from mahalanobis_lab.core.arrays import Floats, Ints
from mahalanobis_lab.core.geometry.boundaries import boundaries

from ..drawing.batch import Batch
from ..drawing.frame import Frame
from ..drawing.layer import Layer
from ..drawing.strokes import Lines, Strokes
from ..look import rgb
from ..memo import Memo


class BoundaryLayer(Layer):
    def __init__(self, renderer: Any) -> None:
        super().__init__(renderer)
        self.surface = Batch(renderer, "surface")
        self.strokes = Strokes(renderer)
        self._mesh = Memo[tuple[Ints, Floats]]()
        self._fine_for: tuple[object, ...] | None = None

    def inputs(self, frame: Frame) -> tuple[object, ...]:
        return (
            (*frame.cut_inputs, frame.mode.moving, frame.lens.toward.tobytes())
            if frame.shows_boundaries
            else ()
        )

    def draw(self, frame: Frame) -> None:
        shown = (*frame.cut_inputs, frame.look) if frame.shows_boundaries else ()
        if not frame.mode.moving:
            self._fine_for = shown
        # A gesture that leaves the surfaces alone keeps the fine ones.
        coarse = shown != self._fine_for
        triangles, centres = self._mesh.get((shown, coarse), lambda: self._build(frame, coarse))
        if len(triangles):
            self.surface.set_triangles(triangles[np.argsort(centres @ frame.lens.toward)])  # far ones first

    def _build(self, frame: Frame, coarse: bool) -> tuple[Ints, Floats]:
        if not frame.shows_boundaries:
            self.surface.hide()
            self.strokes.hide()
            return np.empty((0, 3), dtype=np.intp), np.empty((0, 3))
        hidden = set(range(len(frame.cast.names))) - set(frame.cast.visible)
        found = boundaries(frame.quadrics, frame.space.half, coarse, hidden)
        first, second = np.array([rgb(colour) for colour in frame.cast.colours])[found.classes.T]
        self.surface.show(found.vertices, found.triangles, normal=found.normals, first=first, second=second)
        self.strokes.draw([Lines(found.edges, frame.look.ink, 1.1, 0.4)], frame.look.size)
        return found.triangles, found.vertices[found.triangles.T].sum(axis=0)
