"""Each class's samples and mean, with a ring round any that are picked out."""

from typing import Any

from mahalanobis_lab.core.geometry.drawn import MAX_DRAWN

from ..drawing.frame import Frame
from ..drawing.glyphs import Marker
from ..drawing.layer import Layer
from ..drawing.sprites import SpriteGroup, Sprites

# Crowded classes are dealt out in turns, so that none lies wholly on top of another.
_TURNS = 8


class SampleLayer(Layer):
    def __init__(self, renderer: Any) -> None:
        super().__init__(renderer)
        self.sprites = Sprites(renderer)

    def inputs(self, frame: Frame) -> tuple[object, ...]:
        return (
            frame.classes,
            frame.mode.highlight,
            frame.mode.editing,
            frame.mode.concealed,
            frame.cuts_projection,
        )

    def draw(self, frame: Frame) -> None:
        classes, style, mode = frame.classes, frame.style, frame.mode
        count = len(classes.marks)
        size = style.size * (9.0 if count <= 60 else max(9.0 * (60 / count) ** 0.22, 4.2))
        picked = mode.highlight.rows_in(frame.model) if mode.highlight and not mode.concealed else {}
        alpha = 0.38 if frame.cuts_projection or (picked and not mode.editing) else 1.0
        turns = _TURNS if count > 200 else 1
        sprite_groups = [
            SpriteGroup(Marker(classes.markers[k], size), world[turn::turns], classes.colours[k], alpha)
            for turn in range(turns)
            for k, world in classes.samples.items()
        ]
        for k in picked.keys() & set(classes.visible):
            values = frame.model.samples[k].values[picked[k][: MAX_DRAWN // len(picked)]]
            world = frame.space.samples_in_world(values, k, len(classes.names))
            sprite_groups.append(SpriteGroup(Marker("ring", 2.2 * size), world, style.foreground))
            sprite_groups.append(SpriteGroup(Marker(classes.markers[k], size), world, classes.colours[k]))
        mean = Marker("mean", style.size * (17 if mode.editing else 13))
        means = [SpriteGroup(mean, world, classes.colours[k]) for k, world in classes.means.items()]
        # A mean would be lost under many samples, but must not hide one of a few.
        sprite_groups = means + sprite_groups if count <= 60 and not mode.editing else sprite_groups + means
        self.sprites.draw(sprite_groups, style.pixel_ratio)
