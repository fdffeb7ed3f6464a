"""While editing, the handles that stretch and turn a defined class."""

import numpy as np

from ..drawing.frame import Frame
from ..drawing.glyphs import Marker
from ..drawing.layer import Layer
from ..drawing.sprites import SpriteGroup, Sprites
from ..drawing.strokes import Lines, Strokes


class HandleLayer(Layer):
    def __init__(self) -> None:
        super().__init__()
        self.strokes, self.sprites = Strokes(), Sprites()

    def inputs(self, frame: Frame) -> tuple[object, ...]:
        return frame.classes, frame.mode.editing, frame.mode.exported

    def draw(self, frame: Frame) -> None:
        style, lines, groups = frame.style, [], []
        for k, ends in ({} if frame.mode.exported else frame.handles).items():
            colour = frame.classes.colours[k]
            lines.append(Lines(np.stack(np.split(ends, 2), axis=1), colour, 1.2, dash=6))
            groups += [
                SpriteGroup(Marker("square", 13 * style.size), ends, colour),
                SpriteGroup(Marker("square", 5 * style.size), ends, style.background),
            ]
        self.strokes.draw(lines, style.size)
        self.sprites.draw(groups, style.pixel_ratio)
