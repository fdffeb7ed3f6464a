"""With one feature: each class's P·N as a curve, its shells as chords, and the rule's thresholds."""

from typing import Any

import numpy as np

from mahalanobis_lab.core.geometry.densities import Curves, thresholds
from mahalanobis_lab.core.geometry.slices import as_segments
from mahalanobis_lab.core.geometry.space import BASELINE

from ..common.style import shortened
from ..drawing.frame import Frame
from ..drawing.glyphs import Text
from ..drawing.layer import Layer
from ..drawing.sprites import Sprites, Stamps
from ..drawing.strokes import Lines, Strokes

_ALONG = np.linspace(-5, 5, 161)


class CurveLayer(Layer):
    def __init__(self, renderer: Any) -> None:
        super().__init__(renderer)
        self.strokes = Strokes(renderer)
        self.sprites = Sprites(renderer)

    def inputs(self, frame: Frame) -> tuple[object, ...]:
        if frame.space.dimension > 1:
            return ()
        return frame.cast, frame.model, frame.rule, frame.levels, frame.shows_regions

    def draw(self, frame: Frame) -> None:
        lines, stamps = _curves(frame) if frame.space.dimension == 1 else ([], [])
        self.strokes.draw(lines, frame.look.size)
        self.sprites.draw(stamps, frame.look.pixel_ratio)


def _curves(frame: Frame) -> tuple[list[Lines], list[Stamps]]:
    cast, look, space = frame.cast, frame.look, frame.space
    curves, line_height = Curves(frame.model, space), 1.25 * look.text_height
    lines, stamps = [Lines([(-1, BASELINE, 0), (1, BASELINE, 0)], look.soft_ink)], []
    for k in cast.shells:
        segments = as_segments(curves.at(k, _ALONG))
        lines.append(Lines(segments[segments[:, 0, 0] != segments[:, 1, 0]], cast.colours[k], 2.4))
        chords = curves.at(k, np.outer(frame.levels, (-1, 1)))
        lines.append(Lines(chords, cast.colours[k], 1.2, 0.8, dash=6))
        name = Text(shortened(cast.names[k], 18), look.text_height, bold=True, tag=True)
        stamps.append(
            Stamps(name, curves.at(k, np.zeros(1)), cast.colours[k], offset=(0, -0.7 * line_height))
        )
    if frame.shows_regions:
        (axis,) = space.axes
        digits = 3 + max(int(np.log10(max(-axis.low, axis.high) / (axis.high - axis.low))) + 1, 0)
        for number, place in enumerate(thresholds(frame.model, frame.rule, space)):
            value = axis.low + (place + 1) / 2 * (axis.high - axis.low)
            label = Text(f"{value:.{digits}g}".replace("-", "−"), look.text_height)
            stamps.append(
                Stamps(
                    label,
                    (place, space.half[1], 0),
                    look.ink,
                    offset=(0, -(number % 2 + 0.55) * 0.9 * line_height),
                )
            )
    return lines, stamps
