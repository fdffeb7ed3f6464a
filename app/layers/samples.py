"""Each class's samples and mean, with a ring round any that are picked out."""

from typing import Any

from mahalanobis_lab.core.geometry.drawn import MOST_DRAWN

from ..drawing.frame import Frame
from ..drawing.glyphs import Marker
from ..drawing.layer import Layer
from ..drawing.sprites import Sprites, Stamps

# Crowded classes are dealt out in turns, so that none lies wholly on top of another.
_TURNS = 8


class SampleLayer(Layer):
    def __init__(self, renderer: Any) -> None:
        super().__init__(renderer)
        self.sprites = Sprites(renderer)

    def inputs(self, frame: Frame) -> tuple[object, ...]:
        return (
            frame.cast,
            frame.mode.highlight,
            frame.mode.editing,
            frame.mode.concealed,
            frame.cuts_projection,
        )

    def draw(self, frame: Frame) -> None:
        cast, look, mode = frame.cast, frame.look, frame.mode
        count = len(cast.marks)
        size = look.size * (9.0 if count <= 60 else max(9.0 * (60 / count) ** 0.22, 4.2))
        picked = mode.highlight.rows_in(frame.model) if mode.highlight and not mode.concealed else {}
        alpha = 0.38 if frame.cuts_projection or (picked and not mode.editing) else 1.0
        turns = _TURNS if count > 200 else 1
        stamps = [
            Stamps(Marker(cast.markers[k], size), world[turn::turns], cast.colours[k], alpha)
            for turn in range(turns)
            for k, world in cast.samples.items()
        ]
        for k in picked.keys() & set(cast.visible):
            values = frame.model.samples[k].values[picked[k][: MOST_DRAWN // len(picked)]]
            world = frame.space.samples_in_world(values, k, len(cast.names))
            stamps.append(Stamps(Marker("ring", 2.2 * size), world, look.ink))
            stamps.append(Stamps(Marker(cast.markers[k], size), world, cast.colours[k]))
        mean = Marker("mean", look.size * (17 if mode.editing else 13))
        means = [Stamps(mean, world, cast.colours[k]) for k, world in cast.means.items()]
        # A mean would be lost under many samples, but must not hide one of a few.
        stamps = means + stamps if count <= 60 and not mode.editing else stamps + means
        self.sprites.draw(stamps, look.pixel_ratio)
