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
        found = boundaries(frame.quadrics, frame.space.half, coarse) if frame.shows_boundaries else []
        found = [part for part in found if set(part.classes) & set(frame.cast.visible)]
        self.strokes.draw([Lines(part.edges, frame.look.ink, 1.1, 0.4) for part in found], frame.look.size)
        if not found:
            self.surface.hide()
            return np.empty((0, 3), dtype=np.intp), np.empty((0, 3))
        counts = [len(part.vertices) for part in found]
        starts = np.cumsum([0, *counts])
        vertices = np.concatenate([part.vertices for part in found])
        triangles = np.concatenate(
            [part.triangles + start for part, start in zip(found, starts, strict=False)]
        )
        tints = np.array([[rgb(frame.cast.colours[k]) for k in part.classes] for part in found]).repeat(
            counts, axis=0
        )
        normals = np.concatenate([part.normals for part in found])
        self.surface.show(vertices, triangles, normal=normals, first=tints[:, 0], second=tints[:, 1])
        return triangles, vertices[triangles[:, 0]] + vertices[triangles[:, 1]] + vertices[triangles[:, 2]]
