"""Each class's shells."""

from typing import Any

from ..drawing.ellipsoids import Ellipsoids, ShellMesh
from ..drawing.frame import Frame
from ..drawing.layer import Layer


class ShellLayer(Layer):
    def __init__(self, renderer: Any) -> None:
        super().__init__(renderer)
        self.meshes = Ellipsoids(renderer)

    def inputs(self, frame: Frame) -> tuple[object, ...]:
        return frame.classes, frame.levels, frame.scene.view.levels, frame.shows_regions, frame.shows_slice

    def draw(self, frame: Frame) -> None:
        self.meshes.draw(_meshes(frame), frame.style.size)


def outline_width(levels: tuple[float, ...], level: float) -> float:
    """Inner shells have thicker outlines, which tells the levels apart."""
    return (2.3, 1.5, 1.0)[min(levels.index(level), 2)] if len(levels) > 1 else 1.7


def _meshes(frame: Frame) -> list[ShellMesh]:
    if frame.space.dimension == 1:
        return []
    classes, levels = frame.classes, frame.scene.view.levels
    # The fewer the shells, the denser each can be. Over coloured regions only their outlines remain.
    fill = 0.62 / max(len(frame.levels), 1) ** 0.38 / max(len(classes.shells), 1) ** 0.18
    solid = frame.space.dimension == 3
    fill *= (0.25 if solid else 0) if frame.shows_regions else (1 if solid else 0.4)
    outline = 0.92 if not (frame.shows_regions and solid) else 0.28 if frame.shows_slice else 0.5
    return [
        ShellMesh(shell.scaled(level), classes.colours[k], fill, outline_width(levels, level), outline)
        for level in reversed(frame.levels)
        for k, shell in classes.shells.items()
    ]
