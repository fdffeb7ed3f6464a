"""What explains a distance: lines to the means, shells through the selected point, and principal axes."""

from typing import Any

import numpy as np

from mahalanobis_lab.core.model.predictions import Verdicts

from ..drawing.ellipsoids import Bubble, Bubbles
from ..drawing.frame import Frame
from ..drawing.layer import Layer
from ..drawing.strokes import Lines, Strokes


class GuideLayer(Layer):
    def __init__(self, renderer: Any) -> None:
        super().__init__(renderer)
        self.bubbles = Bubbles(renderer)
        self.strokes = Strokes(renderer)

    def inputs(self, frame: Frame) -> tuple[object, ...]:
        view = frame.scene.view
        follows = (view.mean_lines or view.point_shells) and frame.scene.selected is not None
        switches = (view.mean_lines, view.point_shells, view.principal_axes, frame.mode.concealed)
        return frame.cast, frame.levels, switches, frame.anchor.tobytes() if follows else None

    def draw(self, frame: Frame) -> None:
        cast, view, selected = frame.cast, frame.scene.view, frame.scene.selected
        lines, bubbles = [], []
        if view.principal_axes and frame.space.dimension > 1:
            reach = np.array([-1, 1])[:, None] * max(frame.levels, default=1.0)
            for k, shell in cast.shells.items():
                lines.append(Lines(shell.centre + shell.axes[:, None] * reach, cast.colours[k], 1.5, dash=9))
        if view.mean_lines and selected is not None:
            lines += [
                Lines([frame.points[selected], mean], cast.colours[k], 2.6) for k, mean in cast.means.items()
            ]
        if (
            view.point_shells
            and selected is not None
            and frame.space.dimension > 1
            and not frame.mode.concealed
        ):
            distances = Verdicts.of(frame.model, frame.anchor[None]).distances[0]
            fill = 0.3 if frame.space.dimension == 3 else 0.1
            bubbles = [
                Bubble(s.scaled(min(distances[k], 1e4)), cast.colours[k], fill, 3.4)
                for k, s in cast.shells.items()
            ]
        self.bubbles.draw(bubbles, frame.look.size)
        self.strokes.draw(lines, frame.look.size)
