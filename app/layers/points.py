"""The test points, their names, and the drop lines that show their depth."""

import numpy as np

from mahalanobis_lab.core.base.arrays import Floats

from ..common.style import shortened
from ..drawing.frame import Frame
from ..drawing.glyphs import Marker, Text, size_of
from ..drawing.label_layout import Box, clearest
from ..drawing.layer import Layer
from ..drawing.sprites import SpriteGroup, Sprites
from ..drawing.strokes import Lines, Strokes
from .axis_labels import axis_labels
from .rulers import ruler_labels
from .shell_names import shell_names

# Beyond these counts only the selected point is named, or has a drop line.
_MAX_NAMED = 40
_MAX_DROPPED = 8
_MAX_AVOIDED_SAMPLES = 80


class PointLayer(Layer):
    def __init__(self) -> None:
        super().__init__()
        self.strokes = Strokes()
        self.sprites = Sprites(has_depth=True)

    def inputs(self, frame: Frame) -> tuple[object, ...]:
        scene = frame.scene
        return (
            frame.classes,
            frame.viewport,
            scene.points,
            scene.selected,
            frame.cuts_projection,
            frame.mode.far_points,
            frame.mode.exported,
            frame.shows_slice,
            frame.scene.view.slice,
            *frame.territory_inputs,
            _other_labels(frame),
        )

    def draw(self, frame: Frame) -> None:
        style, selected = frame.style, frame.scene.selected
        alpha, lacking = 0.3 if frame.cuts_projection else 1.0, np.isnan(frame.scene.coordinates.sum(axis=1))
        chosen, lines, sprite_groups = np.arange(len(frame.points)) == selected, _drop_lines(frame), []
        for is_chosen, lacks in ((False, False), (False, True), (True, bool(lacking[chosen].any()))):
            points = frame.points[(chosen == is_chosen) & (lacking == lacks)]
            if is_chosen and not frame.mode.exported:
                sprite_groups.append(SpriteGroup(Marker("ring", 23 * style.size), points, style.accent))
            if len(points):
                diamond = Marker("open diamond" if lacks else "diamond", 13 * style.size)
                group = SpriteGroup(diamond, points, style.foreground, 1.0 if is_chosen else alpha)
                sprite_groups.append(group._replace(has_depth=True, enclosed=frame.enclosed(points)))
        names, leaders = _names(frame, alpha)
        self.strokes.draw([*lines, Lines(leaders, style.foreground, 1, 0.7 * alpha)], style.size)
        self.sprites.draw(sprite_groups + names, style.pixel_ratio)


def _drop_lines(frame: Frame) -> list[Lines]:
    style, points, selected, space = frame.style, frame.points, frame.scene.selected, frame.space
    lines = []
    feet = points.copy()
    if space.dimension == 3:
        feet[:, 2] = frame.far_corner[2]
        if len(points) <= _MAX_DROPPED:
            lines.append(Lines(np.stack([points, feet], axis=1), style.muted, 1, 0.35, dash=4))
    if selected is None or frame.mode.exported or np.isnan(frame.scene.coordinates[selected]).any():
        return lines
    across = np.tile(feet[selected], (2, 2, 1))
    across[0, :, 1], across[1, :, 0] = frame.viewport.box[:, 1], frame.viewport.box[:, 0]
    lines.append(Lines(across[: min(space.dimension, 2)], style.accent, 1.3, 0.9, dash=7))
    return [*lines, Lines([points[selected], feet[selected]], style.accent, 1.8)]


def _other_labels(frame: Frame) -> list[Box]:
    if not frame.scene.points:
        return []
    placed = (*ruler_labels(frame), *axis_labels(frame))
    return [*(box for _, box in placed), *(name.box for name in shell_names(frame).values())]


def _names(frame: Frame, alpha: float) -> tuple[list[SpriteGroup], list[list[Floats]]]:
    style, viewport, scene = frame.style, frame.viewport, frame.scene
    pixels = viewport.to_screen(frame.points)
    marks = viewport.to_screen(frame.classes.marks[-_MAX_AVOIDED_SAMPLES:])
    named = (
        range(len(pixels))
        if len(pixels) <= _MAX_NAMED
        else []
        if scene.selected is None
        else [scene.selected]
    )
    obstacles = np.empty((len(marks) + len(pixels), 4))
    obstacles[: len(marks), :2], obstacles[: len(marks), 2:] = marks, 9 * style.size
    obstacles[len(marks) :, :2], obstacles[len(marks) :, 2:] = pixels, 17 * style.size
    obstacles = np.vstack([obstacles, np.reshape(_other_labels(frame), (-1, 4))])
    texts = (
        shortened(scene.points[index].name, 16) + " ⚠" * (index in frame.mode.far_points) for index in named
    )
    glyphs = [Text(text, style.text_height, bold=True) for text in texts]
    sizes = np.array([size_of(glyph, style.pixel_ratio) for glyph in glyphs]).reshape(-1, 2)
    placed = clearest(pixels[list(named)], sizes, obstacles, style.text_height)
    sprite_groups, leaders = [], []
    for index, glyph, (box, distant) in zip(named, glyphs, placed, strict=True):
        far = index in frame.mode.far_points
        offset = box.offset_from(pixels[index].tolist())
        strength = 1.0 if index == scene.selected else alpha
        sprite_groups.append(
            SpriteGroup(
                glyph, frame.points[index], style.warning if far else style.foreground, strength, offset
            )
        )
        if distant:
            inside = min(box.width / max(abs(offset[0]), 1e-9), box.height / max(abs(offset[1]), 1e-9)) / 2
            end = viewport.to_world(
                pixels[index] + np.array(offset) * (1 - 0.85 * inside), frame.points[index]
            )
            leaders.append([frame.points[index], end])
    return sprite_groups, leaders
