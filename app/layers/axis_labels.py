"""The axes' names and tick labels, along the outer edges of the box."""

import math

import numpy as np

from mahalanobis_lab.core.base.arrays import Floats
from mahalanobis_lab.core.geometry.viewport import CORNERS

from ..common.memo import Memo
from ..common.style import shortened
from ..drawing.frame import Frame
from ..drawing.glyphs import Text, size_of
from ..drawing.label_layout import Box, Placed, beside, overlaps
from ..drawing.layer import Layer
from ..drawing.sprites import SpriteGroup, Sprites
from .scales import scales_boxes
from .shell_names import shell_names

_placed = Memo[list[Placed]]()  # the points' names ask too, to keep clear


class AxisLabelLayer(Layer):
    def __init__(self) -> None:
        super().__init__()
        self.sprites = Sprites()

    def inputs(self, frame: Frame) -> tuple[object, ...]:
        return _inputs(frame)

    def draw(self, frame: Frame) -> None:
        self.sprites.draw([placed.label for placed in axis_labels(frame)], frame.style.pixel_ratio)


def axis_labels(frame: Frame) -> list[Placed]:
    def place() -> list[Placed]:
        taken = _obstacles(frame)
        return [placed for axis in range(len(frame.axis_ticks)) for placed in _labels(frame, axis, taken)]

    return _placed.get((frame.style, *_inputs(frame)), place)


def _inputs(frame: Frame) -> tuple[object, ...]:
    return frame.axis_ticks, frame.viewport, *_obstacles(frame)


def _obstacles(frame: Frame) -> list[Box]:
    return [*scales_boxes(frame), *(name.box for name in shell_names(frame).values())]


def _labels(frame: Frame, axis: int, taken: list[Box]) -> list[Placed]:
    style, viewport, ticks = frame.style, frame.viewport, frame.axis_ticks[axis]
    run_x, run_y = viewport.to_pixels[axis].tolist()
    run = math.hypot(run_x, run_y)
    if run < 0.12 * viewport.pixels_per_unit:  # seen end-on
        return []
    # Labels go below a slanting edge, and to the left of an upright one.
    upright = abs(run_x) < 0.02 * run
    side = math.copysign(1 / run, run_y if upright else run_x)
    outward = (-run_y * side, run_x * side)
    corners = np.where(CORNERS < 0, *viewport.box)
    ends = viewport.box[:, axis]
    anchors: Floats = np.tile(
        corners[(corners @ viewport.to_pixels @ outward).argmax()], (len(ticks.positions) + 1, 1)
    )
    anchors[:, axis] = (*ticks.positions, ends[int(run_y < 0)] if upright else ends.mean())
    *pixels, name_pixel = viewport.to_screen(anchors).tolist()
    glyphs = [Text(label, 0.92 * style.text_height) for label in ticks.labels]
    boxes = [
        beside(pixel, size_of(g, style.pixel_ratio), outward, 2)
        for pixel, g in zip(pixels, glyphs, strict=True)
    ]
    stride = next((n for n in (1, 2, 3) if not any(map(overlaps, boxes[::n], boxes[n::n], strict=False))), 4)
    first = ticks.labels.index("0") % stride if "0" in ticks.labels else 0
    shown = [
        i
        for i in range(first, len(boxes), stride)
        if boxes[i] == boxes[i].within(viewport.size)
        and not any(overlaps(boxes[i], other) for other in taken)
    ]
    labels = [
        Placed(
            SpriteGroup(glyphs[i], anchors[i], style.muted, offset=boxes[i].offset_from(pixels[i])), boxes[i]
        )
        for i in shown
    ]
    taken += [boxes[i] for i in shown]
    name = Text(shortened(ticks.name), style.text_height, bold=True)
    size = size_of(name, style.pixel_ratio)
    if upright:
        box = beside(name_pixel, size, (0, -1), 0.4 * style.text_height)
    else:
        depth = max((box.width * abs(outward[0]) + box.height * abs(outward[1]) for box in boxes), default=0)
        box = beside(name_pixel, size, outward, depth + 4)
    box = box.within(viewport.size)
    for other in taken:
        if overlaps(box, other) and upright:
            box = box._replace(y=other.y - (box.height + other.height) / 2).within(viewport.size)
        elif overlaps(box, other):
            box = box._replace(x=other.x + math.copysign(box.width + other.width, box.x - other.x) / 2)
    taken.append(box)
    return [
        *labels,
        Placed(SpriteGroup(name, anchors[-1], style.foreground, offset=box.offset_from(name_pixel)), box),
    ]
