"""The title, legend and notices that an exported picture carries."""

import numpy as np

from mahalanobis_lab.core.base.language import tr
from mahalanobis_lab.core.geometry.notices import view_notices
from mahalanobis_lab.core.model.rules import rule_name
from mahalanobis_lab.core.scene.levels import level_label

from ..common.style import Style, shortened
from ..drawing.frame import Frame
from ..drawing.glyphs import Marker, Text, size_of
from ..drawing.layer import Layer
from ..drawing.sprites import SpriteGroup, Sprites


def caption_room(style: Style, title: bool, legend: bool) -> tuple[float, float]:
    """The pixels that the captions need on the left and at the top."""
    return 9 * style.text_height * legend, 1.8 * style.text_height * title


class CaptionLayer(Layer):
    def __init__(self) -> None:
        super().__init__()
        self.sprites = Sprites()

    def inputs(self, frame: Frame) -> tuple[object, ...]:
        return (frame,) if frame.title or frame.legend else ()

    def draw(self, frame: Frame) -> None:
        style, (width, height) = frame.style, frame.viewport.size
        unit, corner = style.text_height, frame.viewport.to_world(np.zeros(2), np.zeros(3))
        sprite_groups = []

        def write(text: str, left: float, y: float, colour: str, size: float = unit) -> None:
            glyph = Text(text, size)
            sprite_groups.append(
                SpriteGroup(
                    glyph, corner, colour, offset=(left + size_of(glyph, style.pixel_ratio)[0] / 2, y)
                )
            )

        if frame.title:
            sprite_groups.append(
                SpriteGroup(
                    Text(frame.title, 1.3 * unit, True),
                    corner,
                    style.foreground,
                    offset=(width / 2, 1.2 * unit),
                )
            )
        if frame.legend:
            for row, (marker, text, colour) in enumerate(_entries(frame)[: int(height / unit / 1.5) - 4]):
                y = unit * (1.4 + 1.5 * row)
                if marker:
                    sprite_groups.append(
                        SpriteGroup(Marker(marker, 0.8 * unit), corner, colour, offset=(1.3 * unit, y))
                    )
                write(text, unit * (2.1 if marker else 0.7), y, style.foreground)
            for row, notice in enumerate(
                reversed(view_notices(frame.scene, frame.model, frame.space).values())
            ):
                left = width - 0.7 * unit - size_of(Text(notice.short, 0.85 * unit), style.pixel_ratio)[0]
                write(notice.short, left, height - unit * (0.7 + 1.1 * row), style.muted, 0.85 * unit)
        self.sprites.draw(sprite_groups, style.pixel_ratio)


def _entries(frame: Frame) -> list[tuple[str, str, str]]:
    classes, foreground = frame.classes, frame.style.foreground
    entries = [
        (classes.markers[k], shortened(classes.names[k], 16), classes.colours[k]) for k in classes.visible
    ]
    if frame.shows_regions and frame.rule == "risk" and frame.model.settings.reject is not None:
        entries.append(("square", tr("rejected"), frame.style.neutral))
    entries.append(("mean", tr("mean"), frame.style.muted))
    if len(frame.points):
        entries.append(("diamond", tr("test point"), foreground))
    entries += [("", level_label(level, len(frame.model.features)), foreground) for level in frame.levels]
    if frame.shows_regions:
        entries.append(("", tr("Regions: {rule}", rule=rule_name(frame.rule)), foreground))
    return entries
