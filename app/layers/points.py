"""The test points, their names, and the drop lines that show their depth."""

from typing import Any

import numpy as np

from mahalanobis_lab.core.base.arrays import Floats

from ..common.style import shortened
from ..drawing.frame import Frame
from ..drawing.glyphs import Marker, Text, size_of
from ..drawing.label_layout import clearest
from ..drawing.layer import Layer
from ..drawing.sprites import Sprites, Stamps
from ..drawing.strokes import Lines, Strokes

# Beyond these counts only the selected point is named, or has a drop line.
_MOST_NAMED = 40
_MOST_DROPPED = 8
_MOST_AVOIDED_SAMPLES = 80


class PointLayer(Layer):
    def __init__(self, renderer: Any) -> None:
        super().__init__(renderer)
        self.strokes = Strokes(renderer)
        self.sprites = Sprites(renderer)

    def inputs(self, frame: Frame) -> tuple[object, ...]:
        scene = frame.scene
        return (
            frame.cast,
            frame.lens,
            scene.points,
            scene.selected,
            frame.cuts_projection,
            frame.mode.far_points,
        )

    def draw(self, frame: Frame) -> None:
        look, selected = frame.look, frame.scene.selected
        diamond, alpha = Marker("diamond", 13 * look.size), 0.3 if frame.cuts_projection else 1.0
        stamps, lines = [Stamps(diamond, frame.points, look.ink, alpha)], _drop_lines(frame)
        if selected is not None:
            stamps.append(Stamps(Marker("ring", 23 * look.size), frame.points[selected], look.accent))
            stamps.append(Stamps(diamond, frame.points[selected], look.ink))
        names, leaders = _names(frame, alpha)
        self.strokes.draw([*lines, Lines(leaders, look.ink, 1, 0.7 * alpha)], look.size)
        self.sprites.draw(stamps + names, look.pixel_ratio)


def _drop_lines(frame: Frame) -> list[Lines]:
    look, points, selected, space = frame.look, frame.points, frame.scene.selected, frame.space
    lines = []
    feet = points.copy()
    if space.dimension == 3:
        feet[:, 2] = frame.far_corner[2]
        if len(points) <= _MOST_DROPPED:
            lines.append(Lines(np.stack([points, feet], axis=1), look.soft_ink, 1, 0.35, dash=4))
    if selected is None:
        return lines
    across = np.tile(feet[selected], (2, 2, 1))
    across[0, :, 1], across[1, :, 0] = (-space.half[1], space.half[1]), (-space.half[0], space.half[0])
    lines.append(Lines(across[: min(space.dimension, 2)], look.accent, 1.3, 0.9, dash=7))
    return [*lines, Lines([points[selected], feet[selected]], look.accent, 1.8)]


def _names(frame: Frame, alpha: float) -> tuple[list[Stamps], list[list[Floats]]]:
    look, lens, scene = frame.look, frame.lens, frame.scene
    pixels = lens.to_screen(frame.points)
    marks = lens.to_screen(frame.cast.marks[-_MOST_AVOIDED_SAMPLES:])
    named = (
        range(len(pixels))
        if len(pixels) <= _MOST_NAMED
        else []
        if scene.selected is None
        else [scene.selected]
    )
    obstacles = np.empty((len(marks) + len(pixels), 4))
    obstacles[: len(marks), :2], obstacles[: len(marks), 2:] = marks, 9 * look.size
    obstacles[len(marks) :, :2], obstacles[len(marks) :, 2:] = pixels, 17 * look.size
    texts = (
        shortened(scene.points[index].name, 16) + " ⚠" * (index in frame.mode.far_points) for index in named
    )
    glyphs = [Text(text, look.text_height, bold=True) for text in texts]
    sizes = np.array([size_of(glyph, look.pixel_ratio) for glyph in glyphs]).reshape(-1, 2)
    placed = clearest(pixels[list(named)], sizes, obstacles, look.text_height)
    stamps, leaders = [], []
    for index, glyph, (box, distant) in zip(named, glyphs, placed, strict=True):
        far = index in frame.mode.far_points
        offset = box.offset_from(pixels[index].tolist())
        strength = 1.0 if index == scene.selected else alpha
        stamps.append(Stamps(glyph, frame.points[index], look.warning if far else look.ink, strength, offset))
        if distant:
            inside = min(box.width / max(abs(offset[0]), 1e-9), box.height / max(abs(offset[1]), 1e-9)) / 2
            end = lens.to_world(pixels[index] + np.array(offset) * (1 - 0.85 * inside), frame.points[index])
            leaders.append([frame.points[index], end])
    return stamps, leaders
