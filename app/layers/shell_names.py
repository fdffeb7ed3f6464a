"""Each class's name on its outermost shell, so that colour is never the only clue."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from mahalanobis_lab.core.base.arrays import Floats
from mahalanobis_lab.core.geometry.viewport import Viewport

from ..common.style import Style, shortened
from ..drawing.frame import Frame, WorldClasses
from ..drawing.glyphs import Text, size_of
from ..drawing.label_layout import Box, beside
from ..drawing.layer import Layer
from ..drawing.sprites import SpriteGroup, Sprites
from .shells import emphasis

_MAX_NAMED = 12
_ANGLES = np.linspace(0, 2 * np.pi, 120, endpoint=False)
_AROUND = np.array([np.cos(_ANGLES), np.sin(_ANGLES)]).T
# Upward keeps names off the ticks; a lean for each class parts the names of equal shells.
_LEANINGS = -0.12 * _AROUND[:, 1] - 0.02 * np.cos(_ANGLES - np.arange(_MAX_NAMED)[:, None])


class _Name(NamedTuple):
    text: Text
    tip: Floats
    box: Box
    offset: tuple[float, float]


class ShellNameLayer(Layer):
    def __init__(self) -> None:
        super().__init__()
        self.sprites = Sprites()

    def inputs(self, frame: Frame) -> tuple[object, ...]:
        return frame.classes, frame.levels, frame.viewport, frame.focus, frame.shows_slice, frame.territory_of

    def draw(self, frame: Frame) -> None:
        colours = frame.classes.colours
        self.sprites.draw(
            [
                SpriteGroup(name.text, name.tip, colours[k], emphasis(frame, k), name.offset)
                for k, name in shell_names(frame).items()
            ],
            frame.style.pixel_ratio,
        )


def shell_names(frame: Frame) -> dict[int, _Name]:
    named = frame.levels and frame.space.dimension > 1 and 1 < len(frame.classes.shells) <= _MAX_NAMED
    outlined = frame.space.dimension < 3 or not (frame.shows_slice or frame.territory_of)
    if not (named and outlined) or frame.space.has_hills:
        return {}
    return _placed(frame.classes, frame.levels[-1], frame.viewport, frame.style, frame.scene.camera.zoom <= 1)


@lru_cache(maxsize=1)  # the rulers' labels ask too, to keep clear
def _placed(
    classes: WorldClasses, level: float, viewport: Viewport, style: Style, in_view: bool
) -> dict[int, _Name]:
    """Each name goes where its class's outline stands out furthest from the others'."""
    shells = [shell.scaled(level) for shell in classes.shells.values()]
    directions = _AROUND @ viewport.to_pixels.T / viewport.pixels_per_unit
    centres, axes = np.array([shell.centre for shell in shells]), np.array([shell.axes for shell in shells])
    pulled = axes @ directions.T
    radii = np.sqrt(np.square(pulled).sum(axis=1)) + 1e-300
    reach = centres @ directions.T + radii
    second, first = np.sort(reach, axis=0)[-2:]
    leads = reach - np.where(reach == first, second, first) + _LEANINGS[: len(shells)]
    names = {}
    for index, (k, best) in enumerate(zip(classes.shells, leads.argmax(axis=1).tolist(), strict=True)):
        tip = centres[index] + pulled[index, :, best] / radii[index, best] @ axes[index]
        text = Text(shortened(classes.names[k], 18), style.text_height, bold=True, tag=True)
        pixel = viewport.to_screen(tip).tolist()
        box = beside(
            pixel, size_of(text, style.pixel_ratio), _AROUND[best].tolist(), -0.45 * style.text_height
        )
        box = box.within(viewport.size) if in_view else box
        names[k] = _Name(text, tip, box, box.offset_from(pixel))
    return names
