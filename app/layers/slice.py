"""A plane coloured by decision, with the shells' cross-sections. In a flat view it is the background."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from mahalanobis_lab.core.base.arrays import Floats, Ints
from mahalanobis_lab.core.geometry.slices import as_segments, borders, cross_section, regions, within_box

from ..common.memo import Memo
from ..common.style import Style, rgb
from ..drawing.batch import Batch, quads
from ..drawing.frame import Frame
from ..drawing.layer import Layer
from ..drawing.regions_memo import RegionsMemo
from ..drawing.strokes import Lines, Strokes
from .shells import emphasis, outline_width

FINE_PIXELS = 640
COARSE_PIXELS = 200

_CORNERS = np.array([[-1.0, -1], [1, -1], [-1, 1], [1, 1]])


@dataclass(frozen=True, eq=False)
class _Decided:
    winners: Ints  # at each pixel
    borders: Floats


class SliceLayer(Layer):
    def __init__(self) -> None:
        super().__init__()
        self.sheet = Batch("sheet")
        self.strokes, self._sections = Strokes(), Memo[list[Lines]]()
        self._regions = RegionsMemo[_Decided]()

    def inputs(self, frame: Frame) -> tuple[object, ...]:
        decided = self._decided(frame)
        if not frame.shows_slice:
            return ()
        return decided, *frame.cut_inputs, frame.plane.key, frame.levels, frame.focus

    def _decided(self, frame: Frame) -> _Decided | None:
        wanted = frame.shows_slice and not frame.mode.concealed
        inputs = (*frame.cut_inputs, frame.plane.key) if wanted else None
        return self._regions.get(frame, inputs, lambda: _decide(frame))

    def draw(self, frame: Frame) -> None:
        if not frame.shows_slice:
            self.sheet.hide()
            self.strokes.hide()
            return
        plane, style, solid = frame.plane, frame.style, frame.space.dimension == 3
        box = frame.slice_box
        cut = (
            frame.classes,
            frame.anchor.tobytes(),
            plane.key,
            frame.levels,
            frame.scene.view.levels,
            frame.focus,
        )
        lines = [*self._sections.get(cut, lambda: _cross_sections(frame) if solid else [])]
        if (decided := self._decided(frame)) is None:
            pixels = tints([style.grid], style, 0.5, 0.6 if solid else 0)[None]
        else:
            palette = tints(frame.classes.action_colours, style, *((0.32, 0.84) if solid else (0.3, 0.45)))
            pixels = palette.take(decided.winners, axis=0)
            lines.append(Lines(within_box(plane.to_world(decided.borders), box), style.foreground, 1.4, 0.85))
        if solid and frame.scene.view.slice != "camera":
            lines.append(Lines(as_segments(plane.to_world(_CORNERS[[0, 1, 3, 2, 0]])), style.muted, 1.2))
        self.sheet.set_image(pixels)
        self.sheet.show(plane.to_world(_CORNERS), quads(1), place=(_CORNERS + 1) / 2)
        self.strokes.draw(lines, style.size)


def tints(colours: Sequence[str], style: Style, strength: float, alpha: float = 1.0) -> NDArray[np.uint8]:
    """(colours, 4): each colour mixed with the background, as a region's background."""
    mixed = np.array([rgb(colour) for colour in colours]) * strength + np.array(rgb(style.background)) * (
        1 - strength
    )
    return np.asarray(np.round(255 * np.pad(mixed, ((0, 0), (0, 1)), constant_values=alpha)), dtype=np.uint8)


def _decide(frame: Frame) -> _Decided:
    size = COARSE_PIXELS if frame.mode.moving else FINE_PIXELS
    costs, grid = (frame.costs.draft(), size // 4) if frame.mode.moving else (frame.costs, size // 3)
    rows = 2 if frame.space.dimension == 1 else None  # with one axis, height changes no decision
    return _Decided(regions(frame.costs, frame.plane, size, rows), borders(costs, frame.plane, grid, rows))


def _cross_sections(frame: Frame) -> list[Lines]:
    lines = []
    for k in frame.classes.shells:
        rings = cross_section(frame.model, frame.space, frame.anchor, frame.plane, k, frame.levels)
        for level, ring in rings.items():
            segments = within_box(frame.plane.to_world(ring), frame.slice_box)
            width = outline_width(frame.scene.view.levels, level)
            lines.append(Lines(segments, frame.classes.colours[k], width, emphasis(frame, k)))
    return lines
