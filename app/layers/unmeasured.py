"""A test point that lacks features, as the line or the plane on which it could lie."""

import numpy as np

from mahalanobis_lab.core.geometry.slices import as_segments
from mahalanobis_lab.core.geometry.unmeasured import locus

from ..drawing.fills import Area, Fills
from ..drawing.frame import Frame
from ..drawing.layer import Layer
from ..drawing.strokes import Lines, Strokes

_MAX_DRAWN = 8  # beyond it, only the selected point's is


class UnmeasuredLayer(Layer):
    def __init__(self) -> None:
        super().__init__()
        self.fills, self.strokes = Fills(), Strokes()

    def inputs(self, frame: Frame) -> tuple[object, ...]:
        if not np.isnan(frame.scene.coordinates).any():
            return ()
        return frame.space, frame.scene.points, frame.scene.selected, frame.viewport.box.tobytes()

    def draw(self, frame: Frame) -> None:
        points, style, lines, areas = frame.scene.coordinates, frame.style, [], []
        lacking = np.flatnonzero(np.isnan(points).any(axis=1)).tolist()
        for index in lacking:
            chosen = index == frame.scene.selected
            if not chosen and len(lacking) > _MAX_DRAWN:
                continue
            corners = locus(frame.space, points[index], frame.viewport.box)
            if len(corners) > 2:
                fan = [corners[[0, i, i + 1]] for i in range(1, len(corners) - 1)]
                areas.append(Area(np.array(fan), style.foreground, 0.16 * chosen))
                corners = np.vstack([corners, corners[0]])
            lines.append(
                Lines(as_segments(corners), style.foreground, 2.6 if chosen else 1.2, 0.5 + 0.5 * chosen)
            )
        self.fills.draw(areas)
        self.strokes.draw(lines, style.size)
