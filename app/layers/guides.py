"""What explains a distance: shells through the selected point, and principal axes."""

import numpy as np

from ..drawing.ellipsoids import Ellipsoids, ShellMesh
from ..drawing.frame import Frame
from ..drawing.layer import Layer
from ..drawing.strokes import Lines, Strokes


class GuideLayer(Layer):
    def __init__(self) -> None:
        super().__init__()
        self.meshes, self.outlines = Ellipsoids("RULED"), Ellipsoids("OUTLINE")
        self.strokes = Strokes()

    def inputs(self, frame: Frame) -> tuple[object, ...]:
        view = frame.scene.view
        follows = view.point_shells and frame.scene.selected is not None
        switches = (view.point_shells, view.principal_axes, frame.mode.concealed)
        return (
            frame.classes,
            frame.levels,
            switches,
            frame.selected_predictions.points.tobytes() if follows else None,
        )

    def draw(self, frame: Frame) -> None:
        classes, view, selected = frame.classes, frame.scene.view, frame.scene.selected
        lines, meshes = [], []
        if view.principal_axes and frame.space.dimension > 1:
            reach = np.array([-1, 1])[:, None] * max(frame.levels, default=1.0)
            for k, shell in classes.shells.items():
                lines.append(
                    Lines(shell.centre + shell.axes[:, None] * reach, classes.colours[k], 1.5, dash=9)
                )
        if (
            view.point_shells
            and selected is not None
            and frame.space.dimension > 1
            and not frame.mode.concealed
        ):
            distances = frame.selected_predictions.distances[0]
            meshes = [
                ShellMesh(s.scaled(min(distances[k], 1e4)), classes.colours[k], 1.0, 3.0)
                for k, s in classes.shells.items()
            ]
        lines_strength = 0.25 * (frame.space.dimension == 3)
        self.meshes.draw(
            [m._replace(alpha=0.25, level_lines=lines_strength) for m in meshes], frame.style.size
        )
        self.outlines.draw(meshes, frame.style.size)
        self.strokes.draw(lines, frame.style.size)
