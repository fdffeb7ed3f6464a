"""In a projection, an arrow for each feature: its correlation with each axis."""

import numpy as np

from mahalanobis_lab.core.geometry.projection import feature_arrows, projection_of

from ..common.style import shortened
from ..drawing.frame import Frame
from ..drawing.glyphs import Text, size_of
from ..drawing.label_layout import clearest
from ..drawing.layer import Layer
from ..drawing.sprites import SpriteGroup, Sprites
from ..drawing.strokes import Lines, Strokes

_MAX_ARROWS = 8  # the longest
_REACH = 0.9  # of the box


class ArrowLayer(Layer):
    def __init__(self) -> None:
        super().__init__()
        self.strokes, self.names = Strokes("none"), Sprites()

    def inputs(self, frame: Frame) -> tuple[object, ...]:
        wanted = frame.scene.view.arrows and projection_of(frame.scene) != "columns"
        return (frame.space, frame.viewport) if wanted else ()

    def draw(self, frame: Frame) -> None:
        lines, names = _arrows(frame) if self.inputs(frame) else ([], [])
        self.strokes.draw(lines, frame.style.size)
        self.names.draw(names, frame.style.pixel_ratio)


def _arrows(frame: Frame) -> tuple[list[Lines], list[SpriteGroup]]:
    style, space, viewport = frame.style, frame.space, frame.viewport
    runs, start = feature_arrows(frame.model, space.forward), space.to_world(space.mean)
    lengths = np.linalg.norm(runs, axis=1)
    shown = [i for i in np.argsort(-lengths)[:_MAX_ARROWS].tolist() if lengths[i] > 1e-6 * lengths.max()]
    room = np.maximum(space.half - np.sign(runs[shown]) * start, 0.1)
    tips = start + runs[shown] * (_REACH / np.abs(runs[shown] / room).max(initial=1e-300))
    on_screen = (tips - start) @ viewport.to_pixels
    backwards = -(on_screen @ (1, 1j)) / np.maximum(np.linalg.norm(on_screen, axis=1), 1e-9)
    barbs = backwards[:, None] * np.exp([0.4j, -0.4j]) * 10 * style.size / viewport.pixels_per_unit
    ends = tips[:, None] + barbs.real[..., None] * viewport.right - barbs.imag[..., None] * viewport.up
    tails = np.concatenate([ends, np.tile(start, (len(tips), 1, 1))], axis=1)
    segments = np.stack([tails, np.broadcast_to(tips[:, None], tails.shape)], axis=2)
    texts = [Text(shortened(frame.scene.features[i], 22), 0.95 * style.text_height, bold=True) for i in shown]
    pixels, sizes = (
        viewport.to_screen(tips),
        np.reshape([size_of(t, style.pixel_ratio) for t in texts], (-1, 2)),
    )
    shafts = viewport.to_screen(start + np.linspace(0, 1, 10)[:, None, None] * (tips - start)).reshape(-1, 2)
    placed = clearest(
        pixels, sizes, np.pad(shafts, ((0, 0), (0, 2)), constant_values=8), 0.6 * style.text_height
    )
    names = [
        SpriteGroup(text, tip, style.foreground, offset=box.offset_from(pixel))
        for text, tip, pixel, (box, _) in zip(texts, tips, pixels.tolist(), placed, strict=True)
    ]
    return [Lines(segments, style.foreground, 1.6, 0.9)], names
