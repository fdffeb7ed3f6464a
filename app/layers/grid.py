"""The box's far walls, ruled at the ticks."""

import numpy as np

from mahalanobis_lab.core.base.arrays import Floats

from ..drawing.frame import Frame
from ..drawing.layer import Layer
from ..drawing.strokes import Lines, Strokes


class GridLayer(Layer):
    def __init__(self) -> None:
        super().__init__()
        self.strokes = Strokes("none")

    def inputs(self, frame: Frame) -> tuple[object, ...]:
        return frame.space, frame.axis_ticks, frame.viewport.box.tobytes(), tuple(frame.far_corner)

    def draw(self, frame: Frame) -> None:
        box, corner = frame.viewport.box, frame.far_corner
        walls = [(0, 1), (0, 2), (1, 2)] if frame.space.is_solid else [(0, 1)]
        sides = [side for a, b in walls for side in ((a, b), (b, a))]

        def rule(along: int, across: int, positions: tuple[float, ...]) -> Floats:
            segments = np.tile(corner, (len(positions), 2, 1))
            segments[:, :, along] = np.array(positions)[:, None]
            segments[:, :, across] = box[:, across]
            return segments

        lines = [Lines(rule(a, b, frame.axis_ticks[a].positions), frame.style.grid) for a, b in sides]
        lines += [Lines(rule(a, b, tuple(box[:, a])), frame.style.muted, alpha=0.4) for a, b in sides]
        self.strokes.draw(lines, frame.style.size**0.5)
