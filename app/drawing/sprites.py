"""Markers and text that face the camera, in one batch."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from mahalanobis_lab.core.base.arrays import Floats

from ..common.style import rgba
from .batch import Batch, quads
from .glyphs import Glyph, masks

_KEPT_GLYPHS = 60
_CORNERS = np.array([[0, 0], [1, 0], [0, 1], [1, 1]])


class SpriteGroup(NamedTuple):
    """One glyph at one or more world points."""

    glyph: Glyph
    anchors: ArrayLike
    colour: str
    alpha: float = 1.0
    offset: tuple[float, float] = (0.0, 0.0)  # of the glyph's centre, in logical pixels with y down
    has_depth: bool = False  # whether what lies in front veils it; labels stay on top
    enclosed: ArrayLike = False  # for each anchor, whether the territory holds it


class Sprites(Batch):
    def __init__(self, has_depth: bool = False, pinned: bool = False) -> None:
        super().__init__(
            "sprite",
            ("FLAT",) * (not has_depth) + ("PINNED",) * pinned,
            first_pass="THROUGH" if has_depth else None,
        )
        self.on_top = not has_depth
        self._anchors = np.empty((0, 3))
        self.sprite_groups: Sequence[SpriteGroup] = ()
        self._atlas_rects: dict[Glyph, tuple[int, int, int, int]] = {}
        self._ratio = 0.0

    def draw(self, sprite_groups: Sequence[SpriteGroup], pixel_ratio: float) -> None:
        self.sprite_groups = sprite_groups
        anchors = [np.asarray(group.anchors).reshape(-1, 3) for group in sprite_groups]
        counts = [len(part) for part in anchors]
        if sum(counts) == 0:
            self.hide()
            return
        if pixel_ratio != self._ratio or any(group.glyph not in self._atlas_rects for group in sprite_groups):
            # Ticks come and go as the view turns, so some earlier glyphs are kept.
            self._pack(
                [*(group.glyph for group in sprite_groups), *list(self._atlas_rects)[:_KEPT_GLYPHS]],
                pixel_ratio,
            )
        rows = np.array(
            [(*self._atlas_rects[s.glyph], *s.offset, *rgba(s.colour, s.alpha)) for s in sprite_groups]
        )
        origin, size, offset = rows[:, None, 0:2], rows[:, None, 2:4], rows[:, None, 4:6]
        pixels = (np.round(offset * pixel_ratio - size / 2) + _CORNERS * size) * (1, -1)
        corner = np.concatenate([pixels, origin + _CORNERS * size], axis=2).repeat(counts, axis=0)
        colour = rows[:, 6:].repeat(4 * np.array(counts), axis=0)
        self._anchors, depth, start = np.concatenate(anchors), np.zeros((sum(counts), 2)), 0
        for group, count in zip(sprite_groups, counts, strict=True):
            if group.has_depth:
                depth[start : start + count, 0], depth[start : start + count, 1] = 1, group.enclosed
            start += count
        positions, depth = self._anchors.repeat(4, axis=0), depth.repeat(4, axis=0)
        self.show(positions, quads(sum(counts)), corner=corner, colour=colour, depth=depth)

    def sort(self, toward: Floats, count: int) -> None:
        """Draw the first `count` sprites from the farthest to the nearest, and then the rest."""
        order = np.arange(len(self._anchors))
        order[:count] = np.argsort(self._anchors[:count] @ toward)
        self.set_triangles(quads(len(order)).reshape(-1, 6)[order].reshape(-1, 3))

    def _pack(self, glyphs: list[Glyph], pixel_ratio: float) -> None:
        """Lay the glyphs out in rows on one texture."""
        pictures = {glyph: masks(glyph, pixel_ratio) for glyph in glyphs}
        area = sum(picture.size // 2 for picture in pictures.values())
        width = max(int(area**0.5), *(picture.shape[1] for picture in pictures.values()))
        self._atlas_rects, self._ratio = {}, pixel_ratio
        x = y = bottom = 0
        for glyph, picture in pictures.items():
            high, wide, _ = picture.shape
            if x + wide > width:
                x, y = 0, bottom
            self._atlas_rects[glyph] = (x, y, wide, high)
            x, bottom = x + wide, max(bottom, y + high)
        atlas = np.zeros((bottom, width, 4), dtype=np.uint8)
        for glyph, (x, y, wide, high) in self._atlas_rects.items():
            atlas[y : y + high, x : x + wide, :2] = pictures[glyph]
        self.set_image(atlas)
