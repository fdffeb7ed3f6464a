"""What the cursor asks about: which samples each shell of a class holds, or one sample's name."""

import numpy as np

from mahalanobis_lab.core.base.language import tr
from mahalanobis_lab.core.results.decisions import sample_name

from ..common.style import shortened
from ..drawing.frame import Frame
from ..drawing.glyphs import Marker, Text, size_of
from ..drawing.label_layout import beside, clearest
from ..drawing.layer import Layer
from ..drawing.sprites import SpriteGroup, Sprites
from .samples import marker_size

_MAX_LABELLED = 25


class HoverLayer(Layer):
    def __init__(self) -> None:
        super().__init__()
        self.sprites = Sprites()

    def inputs(self, frame: Frame) -> tuple[object, ...]:
        hovered = (frame.focus, frame.mode.hovered_sample)
        return (*hovered, frame.classes, frame.viewport, frame.levels) if hovered != (None, None) else ()

    def draw(self, frame: Frame) -> None:
        self.sprites.draw([*_held_samples(frame), *_named_sample(frame)], frame.style.pixel_ratio)


def _held_samples(frame: Frame) -> list[SpriteGroup]:
    """The further in a sample lies the larger it is drawn, and a key counts them."""
    k, classes, style, levels = frame.focus, frame.classes, frame.style, frame.levels
    if k is None or k not in classes.shells or not levels or not len(classes.samples[k]):
        return []
    world, unit, shell = classes.samples[k], style.text_height, classes.shells[k]
    bands = np.searchsorted(levels, shell.distances(world))
    every = shell.distances(frame.space.to_world(frame.model.samples[k].values))
    bounds = [*(f"≤ {level:.3g}" for level in levels), f"> {levels[-1]:.3g}"]
    counts = [*((every <= level).sum() for level in levels), (every > levels[-1]).sum()]
    sizes = [*np.geomspace(1.7, 0.8, max(len(levels), 2))[: len(levels)], 0.8]
    corner, groups = frame.viewport.to_world(np.array([frame.viewport.size[0], 0.0]), np.zeros(3)), []
    for band in reversed(range(len(bounds))):
        colour = classes.colours[k] if band < len(levels) else style.muted
        marker = Marker(classes.markers[k], round(sizes[band] * marker_size(frame), 1))
        text = tr(
            "D {bound}: {count:,} of {total:,}", bound=bounds[band], count=counts[band], total=len(every)
        )
        glyph, y = Text(text, unit, bold=True), unit * (1.2 + 1.5 * band)
        shift = -2.2 * unit - size_of(glyph, style.pixel_ratio)[0] / 2
        groups += [
            SpriteGroup(marker, world[bands == band], colour),
            SpriteGroup(marker, corner, colour, offset=(-1.3 * unit, y)),
            SpriteGroup(glyph, corner, style.foreground, offset=(shift, y)),
        ]
    if len(world) <= _MAX_LABELLED:
        glyphs = [Text(bounds[band].replace(" ", ""), 0.85 * unit, bold=True) for band in bands]
        pixels = frame.viewport.to_screen(world)
        obstacles = np.pad(pixels, ((0, 0), (0, 2)), constant_values=unit)
        placed = clearest(
            pixels, np.array([size_of(g, style.pixel_ratio) for g in glyphs]), obstacles, 0.8 * unit
        )
        groups += [
            SpriteGroup(glyph, anchor, style.foreground, offset=box.offset_from(pixel))
            for glyph, anchor, pixel, (box, _) in zip(glyphs, world, pixels.tolist(), placed, strict=True)
        ]
    return groups


def _named_sample(frame: Frame) -> list[SpriteGroup]:
    sample = frame.mode.hovered_sample.only_sample(frame.model) if frame.mode.hovered_sample else None
    if sample is None:
        return []
    (k, row), style, viewport = sample, frame.style, frame.viewport
    world = frame.space.samples_in_world(frame.model.samples[k].values[row], k, len(frame.classes.names))
    glyph = Text(shortened(sample_name(frame.scene, k, row), 40), style.text_height, tag=True)
    pixel, size = viewport.to_screen(world).tolist(), marker_size(frame)
    box = beside(pixel, size_of(glyph, style.pixel_ratio), (0, -1), 1.3 * size).within(viewport.size)
    return [
        SpriteGroup(Marker("ring", 2.2 * size), world, style.foreground),
        SpriteGroup(Marker(frame.classes.markers[k], size), world, frame.classes.colours[k]),
        SpriteGroup(glyph, world, style.foreground, offset=box.offset_from(pixel)),
    ]
