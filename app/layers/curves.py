"""With one feature: each class's p(x|ω)P(ω) as a curve, its shells as chords, and the rule's thresholds."""

import numpy as np

from mahalanobis_lab.core.geometry.densities import Curves, thresholds
from mahalanobis_lab.core.geometry.slices import as_segments
from mahalanobis_lab.core.geometry.space import BASELINE

from ..common.style import shortened
from ..drawing.frame import Frame
from ..drawing.glyphs import Text
from ..drawing.layer import Layer
from ..drawing.sprites import SpriteGroup, Sprites
from ..drawing.strokes import Lines, Strokes

_ALONG = np.linspace(-5, 5, 161)


class CurveLayer(Layer):
    def __init__(self) -> None:
        super().__init__()
        self.strokes = Strokes()
        self.sprites = Sprites()

    def inputs(self, frame: Frame) -> tuple[object, ...]:
        if frame.space.dimension > 1:
            return ()
        return frame.classes, frame.model, frame.rule, frame.levels, frame.shows_regions

    def draw(self, frame: Frame) -> None:
        lines, sprite_groups = _curves(frame) if frame.space.dimension == 1 else ([], [])
        self.strokes.draw(lines, frame.style.size)
        self.sprites.draw(sprite_groups, frame.style.pixel_ratio)


def _curves(frame: Frame) -> tuple[list[Lines], list[SpriteGroup]]:
    classes, style, space = frame.classes, frame.style, frame.space
    curves, line_height = Curves(frame.model, space), 1.25 * style.text_height
    lines, sprite_groups = [Lines([(-1, BASELINE, 0), (1, BASELINE, 0)], style.muted)], []
    for k in classes.shells:
        segments = as_segments(curves.at(k, _ALONG))
        lines.append(Lines(segments[segments[:, 0, 0] != segments[:, 1, 0]], classes.colours[k], 2.4))
        chords = curves.at(k, np.outer(frame.levels, (-1, 1)))
        lines.append(Lines(chords, classes.colours[k], 1.2, 0.8, dash=6))
        name = Text(shortened(classes.names[k], 18), style.text_height, bold=True, tag=True)
        sprite_groups.append(
            SpriteGroup(name, curves.at(k, np.zeros(1)), classes.colours[k], offset=(0, -0.7 * line_height))
        )
    if frame.shows_regions:
        (axis,) = space.axes
        digits = 3 + max(int(np.log10(max(-axis.low, axis.high) / (axis.high - axis.low))) + 1, 0)
        for number, position in enumerate(thresholds(frame.model, frame.rule, space)):
            value = axis.low + (position + 1) / 2 * (axis.high - axis.low)
            label = Text(f"{value:.{digits}g}".replace("-", "−"), style.text_height)
            sprite_groups.append(
                SpriteGroup(
                    label,
                    (position, space.half[1], 0),
                    style.foreground,
                    offset=(0, -(number % 2 + 0.55) * 0.9 * line_height),
                )
            )
    return lines, sprite_groups
