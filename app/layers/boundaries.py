"""The decision surfaces of the chosen rule: one class's territory, one pair's boundary, or them all."""

import numpy as np

from mahalanobis_lab.core.base.arrays import Floats
from mahalanobis_lab.core.base.language import tr
from mahalanobis_lab.core.geometry.boundaries import Boundaries, boundaries
from mahalanobis_lab.core.geometry.cost_fields import OUTSIDE

from ..common.memo import Memo
from ..common.style import rgb, shortened
from ..drawing.batch import Batch
from ..drawing.frame import Frame
from ..drawing.glyphs import Text, size_of
from ..drawing.label_layout import beside
from ..drawing.layer import Layer
from ..drawing.regions_memo import RegionsMemo
from ..drawing.sprites import SpriteGroup, Sprites
from ..drawing.strokes import Lines, Strokes

# Nearer to a boundary than this, in the world, a point could fall on the wrong side of a plain grid's facets.
_NEAR = 0.02
_CUT_STRENGTH = 0.62


class BoundaryLayer(Layer):
    def __init__(self) -> None:
        super().__init__()
        self.surface = Batch("surface", writes_depth=True)
        self.strokes = Strokes()
        self.outline, self.name = Strokes("hidden"), Sprites()
        self._near, self._outlined = Memo[bool](), Memo[None]()
        self._found: Boundaries | None = None
        self._surfaces = RegionsMemo[Boundaries | None]()

    def inputs(self, frame: Frame) -> tuple[object, ...]:
        return (self._found,)

    def draw(self, frame: Frame) -> None:
        found = self._found
        if found is None:
            self.surface.hide()
            self.strokes.hide()
            return
        self.surface.actor.GetProperty().SetBackfaceCulling(frame.territory is not None)
        behind, ahead = side_colours(frame, found)
        self.surface.show(found.vertices, found.triangles, normal=found.normals, ahead=ahead, behind=behind)
        self.strokes.draw([Lines(found.edges, frame.style.muted, 1.3)], frame.style.size)

    def update(self, frame: Frame) -> None:
        inputs, focus = None, None
        if frame.shows_boundaries:
            focus, chosen = (
                self._refined_at(frame),
                (frame.scene.view.boundary_classes, *frame.territory_inputs),
            )
            inputs = (*frame.cut_inputs, *chosen, None if focus is None else focus.tobytes())
        self._found = self._surfaces.get(frame, inputs, lambda: surfaces(frame, focus))
        super().update(frame)
        self._outlined.get(
            (self._found, self._found and (frame.viewport, frame.style)), lambda: self._draw_outline(frame)
        )

    def _draw_outline(self, frame: Frame) -> None:
        found, style = self._found, frame.style
        if found is None or not len(found.triangles):
            self.outline.hide()
            self.name.hide()
            return
        segments, vertices = found.silhouette(frame.viewport.toward)
        on_shell = (found.classes[vertices] == OUTSIDE).any(axis=1)
        lines, names = [Lines(segments[~on_shell], style.muted, 1.3)], []
        if frame.territory_of is not None:
            index = frame.territory_of[0]
            colour, name = frame.classes.action_colours[index], shortened(frame.model.actions[index], 18)
            lines.append(Lines(segments[on_shell], colour, 1.8))
            text = (
                tr("Territory of {name}", name=name) if index < len(frame.classes.names) else tr("Rejected")
            )
            glyph = Text(text, style.text_height, bold=True, tag=True)
            top = found.vertices[(found.vertices @ frame.viewport.up).argmax()]
            pixel = frame.viewport.to_screen(top).tolist()
            box = beside(pixel, size_of(glyph, style.pixel_ratio), (0, -1), 0).within(frame.viewport.size)
            names.append(SpriteGroup(glyph, top, colour, offset=box.offset_from(pixel)))
        self.outline.draw(lines, style.size)
        self.name.draw(names, style.pixel_ratio)

    def _refined_at(self, frame: Frame) -> Floats | None:
        if frame.scene.selected is None:
            return None
        point = frame.points[frame.scene.selected]
        inputs = (*frame.cut_inputs, point.tobytes())
        return (
            point if self._near.get(inputs, lambda: frame.costs.distance_to_boundary(point) < _NEAR) else None
        )


def surfaces(frame: Frame, focus: Floats | None) -> Boundaries | None:
    classes, names = frame.classes, frame.scene.view.boundary_classes
    if names is None or len(names) == 1:
        return frame.territory.surface(frame.mode.moving, focus) if frame.territory else None

    def wanted(first: int, second: int) -> bool:
        if names:
            return {first, second} == set(map(classes.names.index, names))
        return first in classes.visible or second in classes.visible

    return boundaries(frame.costs, frame.space.half, frame.mode.moving, wanted, focus)


def side_colours(frame: Frame, found: Boundaries) -> Floats:
    """(2, vertices, 4). A side has the colour of the class that wins on it; a territory's cuts are paler."""
    sides, strengths = found.classes.T, np.ones(len(found.classes))
    if frame.territory_of is not None:
        own = frame.territory_of[0]
        rival = sides.sum(axis=0) - own
        strengths = np.where(rival == OUTSIDE, 1, _CUT_STRENGTH)
        sides = np.tile(np.where(rival == OUTSIDE, own, rival), (2, 1))
    colours = np.array([rgb(colour) for colour in frame.classes.action_colours])[sides]
    return np.concatenate([colours, np.tile(strengths[:, None], (2, 1, 1))], axis=2)
