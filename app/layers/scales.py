"""The rulers laid flat in a corner, where no angle shortens them: which shells hold the selected point."""

import numpy as np

from mahalanobis_lab.core.geometry.space import Space
from mahalanobis_lab.core.scene.scene import Scene

from ..common.style import Style, shortened
from ..drawing.frame import Frame
from ..drawing.glyphs import Marker, Text, size_of
from ..drawing.label_layout import Box
from ..drawing.layer import Layer
from ..drawing.sprites import SpriteGroup, Sprites
from ..drawing.strokes import Lines, Strokes
from .rulers import distance_text, measured_classes
from .shells import emphasis

# In text heights.
_LENGTH, _ROW, _LEFT = 6.4, 1.25, 2.0
_MAX_ROWS, _ROWS_IN_CORNER = 10, 4
_OVERSHOOT = 1.15  # a point beyond the last shell stands at the scale's end


class ScaleLayer(Layer):
    def __init__(self) -> None:
        super().__init__()
        self.strokes, self.sprites = Strokes("pinned"), Sprites(pinned=True)

    def inputs(self, frame: Frame) -> tuple[object, ...]:
        scene = frame.scene
        point = None if scene.selected is None else scene.points[scene.selected]
        shown = (measured_classes(frame, _MAX_ROWS), frame.focus)
        return frame.classes, frame.viewport.size, frame.levels, point, frame.model.gaussians, *shown

    def draw(self, frame: Frame) -> None:
        lines, groups = _scales(frame)
        self.strokes.draw(lines, _unit(frame.style, frame.viewport.size[0]))
        self.sprites.draw(groups, frame.style.pixel_ratio)


def scales_room(scene: Scene, space: Space, style: Style, width: int) -> float:
    """The pixels to keep free on the left. A few scales fit under the box's corner, but many rise beside it."""
    tall = scene.view.rulers and space.dimension == 3 and len(scene.data.classes) > _ROWS_IN_CORNER
    return (_LEFT + _LENGTH + 2) * _unit(style, width) if tall else 0


def scales_boxes(frame: Frame) -> list[Box]:
    """What the scales cover, if they are shown."""
    rows, unit = len(measured_classes(frame, _MAX_ROWS)), _unit(frame.style, frame.viewport.size[0])
    width, height = (_LEFT + _LENGTH + 3.5) * unit, (1.7 + _ROW * rows) * unit
    shown = rows and frame.space.dimension == 3
    return [Box(width / 2, frame.viewport.size[1] - height / 2, width, height)] if shown else []


def _unit(style: Style, width: int) -> float:
    return min(style.text_height, width / 34)


def _scales(frame: Frame) -> tuple[list[Lines], list[SpriteGroup]]:
    measured, classes, style = measured_classes(frame, _MAX_ROWS), frame.classes, frame.style
    if not measured or frame.space.dimension < 3:
        return [], []
    width, height = frame.viewport.size
    unit, end = _unit(style, width), frame.levels[-1] * _OVERSHOOT

    def at(distance: float, row: float) -> tuple[float, float, float]:
        x, y = _LEFT + _LENGTH * min(distance / end, 1), 1.0 + _ROW * (len(measured) - row)
        return 2 * unit * x / width - 1, 2 * unit * y / height - 1, 0

    def write(
        text: str, anchor: tuple[float, ...], side: int, colour: str, bold: bool = False
    ) -> SpriteGroup:
        glyph = Text(text, 0.88 * unit, bold)
        shift = side * (size_of(glyph, style.pixel_ratio)[0] + 0.9 * unit) / 2
        return SpriteGroup(glyph, anchor, colour, offset=(shift, 0))

    name = shortened(frame.scene.points[frame.scene.selected or 0].name, 6)
    groups = [write("D", at(0, 0), -1, style.muted), write(name, at(end, 0), 1, style.foreground, True)]
    middle, (right, _, _) = at(0, len(measured) / 2)[1], at(end, 0)
    backing = [(-1, middle, 0), (right + 7 * unit / width, middle, 0)]
    lines, last = [Lines(backing, style.background, _ROW * (len(measured) + 1.2), 0.85)], -np.inf
    for level in frame.levels:
        if (level - last) / end * _LENGTH > 0.45 * len(f"{level:.3g}") + 0.5:
            groups.append(write(f"{level:.3g}", at(level, 0), 0, style.muted))
            last = level
    for row, k in enumerate(measured, 1):
        colour, alpha, distance = (
            classes.colours[k],
            emphasis(frame, k),
            frame.selected_predictions.distances[0, k],
        )
        lines += [Lines([at(0, row), at(level, row)], colour, 0.62, 0.26 * alpha) for level in frame.levels]
        ticks = [[at(level, row - 0.33), at(level, row + 0.33)] for level in frame.levels]
        lines.append(Lines(ticks, colour, 0.1, alpha))
        groups += [
            SpriteGroup(Marker(classes.markers[k], 0.75 * unit), at(0, row), colour, alpha, (-0.9 * unit, 0)),
            SpriteGroup(Marker("diamond", 0.85 * unit), at(distance, row), style.foreground, alpha),
            write(distance_text(distance, frame.levels), at(end, row), 1, style.foreground)._replace(
                alpha=alpha
            ),
        ]
    return lines, groups
