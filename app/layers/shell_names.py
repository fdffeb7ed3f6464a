"""Each class's name on its outermost shell, so that colour is never the only clue."""

from typing import Any

import numpy as np

from ..drawing.frame import Frame
from ..drawing.glyphs import Text, size_of
from ..drawing.layer import Layer
from ..drawing.placing import beside
from ..drawing.sprites import Sprites, Stamps
from ..look import shortened

_MOST_NAMED = 12
_ANGLES = np.linspace(0, 2 * np.pi, 120, endpoint=False)
_AROUND = np.array([np.cos(_ANGLES), np.sin(_ANGLES)]).T


class ShellNameLayer(Layer):
    def __init__(self, renderer: Any) -> None:
        super().__init__(renderer)
        self.sprites = Sprites(renderer)

    def inputs(self, frame: Frame) -> tuple[object, ...]:
        return frame.cast, frame.levels, frame.lens

    def draw(self, frame: Frame) -> None:
        named = frame.levels and frame.space.dimension > 1 and 1 < len(frame.cast.shells) <= _MOST_NAMED
        self.sprites.draw(_names(frame) if named else [], frame.look.pixel_ratio)


def _names(frame: Frame) -> list[Stamps]:
    """Each name goes where its class's outline stands out furthest from the others'."""
    cast, lens, look = frame.cast, frame.lens, frame.look
    directions = _AROUND @ np.array([lens.right, -lens.up])
    tips = np.array([shell.scaled(frame.levels[-1]).reach(directions) for shell in cast.shells.values()])
    reach = np.einsum("kij,ij->ki", tips, directions)
    stamps = []
    for place, k in enumerate(cast.shells):
        lead = reach[place] - np.delete(reach, place, axis=0).max(axis=0)
        best = int(
            (lead - 0.12 * _AROUND[:, 1] - 0.02 * np.cos(_ANGLES - place)).argmax()
        )  # upward, off the ticks
        name = Text(shortened(cast.names[k], 18), look.text_height, bold=True, tag=True)
        pixel = lens.to_screen(tips[place, best]).tolist()
        box = beside(pixel, size_of(name, look.pixel_ratio), _AROUND[best].tolist(), -0.45 * look.text_height)
        box = box.within(lens.size) if frame.scene.camera.zoom <= 1 else box
        stamps.append(Stamps(name, tips[place, best], cast.colours[k], offset=box.offset_from(pixel)))
    return stamps
