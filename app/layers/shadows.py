"""The dense shells' shadows on the floor, which tell how deep each class lies."""

from ..drawing.ellipsoids import Ellipsoids, ShellMesh
from ..drawing.frame import Frame
from ..drawing.layer import Layer


class ShadowLayer(Layer):
    def __init__(self) -> None:
        super().__init__()
        self.shadows = Ellipsoids("SHADOW")

    def inputs(self, frame: Frame) -> tuple[object, ...]:
        return frame.classes, frame.cores, frame.viewport.box[0, 2], _strength(frame)

    def draw(self, frame: Frame) -> None:
        classes, floor, strength = frame.classes, frame.viewport.box[0, 2], _strength(frame)
        self.shadows.draw(
            [
                ShellMesh(
                    classes.shells[k].scaled(level).near_box().shadow(floor),
                    classes.colours[k],
                    strength,
                    1.0,
                )
                for k, level in frame.cores
                if strength
            ],
            frame.style.size,
        )


def _strength(frame: Frame) -> float:
    """They fade as the floor turns edge on, and from above, where they would be taken for outlines."""
    height = float(frame.viewport.toward[2])
    return min(max(min(12 * height, 6 * (0.9 - height)), 0.0), 1.0)
