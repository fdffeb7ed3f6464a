"""A ruler from each mean to the selected point, with a tick at each shell that it crosses."""

import math
from typing import Any

import numpy as np

from mahalanobis_lab.core.base.arrays import Floats

from ..drawing.frame import Frame
from ..drawing.glyphs import Text, size_of
from ..drawing.label_layout import Box, beside, overlaps
from ..drawing.layer import Layer
from ..drawing.sprites import SpriteGroup, Sprites
from ..drawing.strokes import Lines, Strokes
from .shells import emphasis

_MAX_RULERS = 5
_TICK_PIXELS = 4.5


class RulerLayer(Layer):
    def __init__(self, renderer: Any) -> None:
        super().__init__(renderer)
        self.strokes, self.ticks = Strokes(renderer), Strokes(renderer, has_depth=False)
        self.sprites = Sprites(renderer)

    def inputs(self, frame: Frame) -> tuple[object, ...]:
        view = frame.scene.view
        shown = (view.rulers, view.mean_lines, frame.mode.concealed, frame.focus, frame.scene.selected)
        return (
            frame.classes,
            frame.viewport,
            frame.levels,
            frame.anchor.tobytes(),
            frame.model,
            frame.rule,
            *shown,
        )

    def draw(self, frame: Frame) -> None:
        classes, style = frame.classes, frame.style
        euclidean = frame.scene.view.mean_lines and frame.scene.selected is not None
        measured = measured_classes(frame, _MAX_RULERS)
        lines, ticks, labels = [], [], []
        taken: list[Box] = []
        for k in classes.means if euclidean else measured:
            mean, colour, alpha = classes.means[k], classes.colours[k], emphasis(frame, k)
            run = frame.space.to_world(frame.anchor) - mean
            x, y = (run @ frame.viewport.to_pixels).tolist()
            length = max(math.hypot(x, y), 1e-9)
            side = math.copysign(1 / length, x)
            normal = (y * side, -x * side)  # upward on the screen
            lines.append(Lines([mean, mean + run], colour, 2.6, alpha))
            texts = [] if frame.mode.concealed or not euclidean else [_euclidean_text(frame, k)]
            if k in measured:
                distance = float(frame.selected_predictions.distances[0, k])
                texts.append(f"D = {distance_text(distance, frame.levels)}")
                shares = [level / distance for level in frame.levels if level <= distance]
                ticks.append(Lines(_ticks(frame, mean + np.outer(shares, run), normal), colour, 2, alpha))
            glyph = Text(" · ".join(texts), 0.88 * style.text_height, bold=True, tag=True)
            size = size_of(glyph, style.pixel_ratio)
            # A label on a short ruler would cover it; the scales in the corner give every D.
            if texts and length > size[0] + 4 * style.text_height:
                pixel = frame.viewport.to_screen(mean + run / 2).tolist()
                boxes = (
                    beside(pixel, size, (way * normal[0], way * normal[1]), _TICK_PIXELS) for way in (1, -1)
                )
                if box := next(
                    (box for box in boxes if not any(overlaps(box, other) for other in taken)), None
                ):
                    taken.append(box)
                    labels.append(SpriteGroup(glyph, mean + run / 2, colour, alpha, box.offset_from(pixel)))
        self.strokes.draw(lines, style.size)
        self.ticks.draw(ticks, style.size)
        self.sprites.draw(labels, style.pixel_ratio)


def measured_classes(frame: Frame, limit: int) -> list[int]:
    """Those with a ruler, in their order: of many, the one brought forward, the winner and the nearest by D."""
    wanted = frame.scene.view.rulers and frame.levels and frame.space.dimension > 1
    if not wanted or frame.scene.selected is None or frame.mode.concealed:
        return []
    distances = frame.selected_predictions.distances[0].tolist()
    defined = [k for k in frame.classes.shells if math.isfinite(distances[k])]
    winner = frame.selected_predictions.winners(frame.rule, 0)[0]
    return sorted(sorted(defined, key=lambda k: (k != frame.focus, k != winner, distances[k]))[:limit])


def distance_text(distance: float, levels: tuple[float, ...]) -> str:
    """Three digits, or as many as tell it from a shell's level."""
    texts = (f"{distance:#.{digits}g}".rstrip(".") for digits in range(3, 8))
    return next((text for text in texts if float(text) not in levels), f"{distance:.3g}")


def _euclidean_text(frame: Frame, index: int) -> str:
    return f"‖x − μ‖ = {frame.selected_predictions.euclidean[0, index]:.3g}"


def _ticks(frame: Frame, positions: Floats, normal: tuple[float, float]) -> Floats:
    viewport = frame.viewport
    step = viewport.to_pixels @ normal * (_TICK_PIXELS * frame.style.size / viewport.pixels_per_unit**2)
    return np.asarray(positions[:, None] + np.array([-step, step]))
