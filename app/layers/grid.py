"""The box's far walls, ruled at the ticks."""

from typing import Any

import numpy as np

from mahalanobis_lab.core.base.arrays import Floats

from ..drawing.frame import Frame
from ..drawing.layer import Layer
from ..drawing.strokes import Lines, Strokes


class GridLayer(Layer):
    def __init__(self, renderer: Any) -> None:
        super().__init__(renderer)
        self.strokes = Strokes(renderer)

    def inputs(self, frame: Frame) -> tuple[object, ...]:
        return frame.space, frame.rulers, tuple(frame.far_corner)

    def draw(self, frame: Frame) -> None:
        half, corner = frame.space.half, frame.far_corner
        walls = [(0, 1)] if frame.space.dimension < 3 else [(0, 1), (0, 2), (1, 2)]
        sides = [side for a, b in walls for side in ((a, b), (b, a))]

        def rule(along: int, across: int, places: tuple[float, ...]) -> Floats:
            segments = np.tile(corner, (len(places), 2, 1))
            segments[:, :, along] = np.array(places)[:, None]
            segments[:, :, across] = (-half[across], half[across])
            return segments

        lines = [Lines(rule(a, b, frame.rulers[a].places), frame.look.grid) for a, b in sides]
        lines += [Lines(rule(a, b, (-half[a], half[a])), frame.look.soft_ink, alpha=0.4) for a, b in sides]
        self.strokes.draw(lines, frame.look.size**0.5)
