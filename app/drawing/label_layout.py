"""Placing labels on the screen so that they cover as little as they can."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from mahalanobis_lab.core.base.arrays import Floats

from .sprites import SpriteGroup

# Up and to the right first.
_DIRECTIONS = np.array([(np.cos(a), -np.sin(a)) for a in np.radians([45, 0, 135, 180, 90, 315, 225, 270])])
_CANDIDATES, _GAPS = np.tile(_DIRECTIONS, (3, 1)), np.repeat([0.5, 1.6, 3.0], len(_DIRECTIONS))


class Box(NamedTuple):
    x: float  # of the centre
    y: float
    width: float
    height: float

    def offset_from(self, pixel: Sequence[float]) -> tuple[float, float]:
        return self.x - pixel[0], self.y - pixel[1]

    def within(self, size: tuple[int, int]) -> Box:
        x = min(max(self.x, self.width / 2), size[0] - self.width / 2)
        return self._replace(x=x, y=min(max(self.y, self.height / 2), size[1] - self.height / 2))


class Placed(NamedTuple):
    label: SpriteGroup
    box: Box


def beside(pixel: Sequence[float], size: tuple[float, float], direction: Sequence[float], gap: float) -> Box:
    """A box that lies wholly beyond `gap` from the pixel in a unit direction."""
    reach = gap + (size[0] * abs(direction[0]) + size[1] * abs(direction[1])) / 2
    return Box(pixel[0] + reach * direction[0], pixel[1] + reach * direction[1], *size)


def overlaps(a: Box, b: Box) -> bool:
    return 2 * abs(a.x - b.x) < a.width + b.width - 2 and 2 * abs(a.y - b.y) < a.height + b.height - 6


def clearest(pixels: Floats, sizes: Floats, obstacles: Floats, unit: float) -> list[tuple[Box, bool]]:
    """For each label in turn, the box near its pixel that covers least of the (n, 4) boxes and the labels
    before it, and whether that box is far enough to need a line."""
    reach = _GAPS * unit + sizes @ np.abs(_CANDIDATES).T / 2
    centres = pixels[:, None] + reach[..., None] * _CANDIDATES
    costs = _covered(centres, sizes, obstacles) + np.arange(len(_CANDIDATES)) * (unit / 8)
    # A label nearer another labelled point than its own would be taken for that point's.
    gaps = np.square(centres[:, :, None] - pixels).sum(axis=3)
    costs += (gaps.argmin(axis=2) != np.arange(len(pixels))[:, None]) * unit**2 if len(pixels) else 0
    placed = []
    for label, size in enumerate(sizes.tolist()):
        best = int(costs[label].argmin())
        box = Box(*centres[label, best].tolist(), *size)
        placed.append((box, best >= len(_DIRECTIONS)))
        if label + 1 < len(sizes):
            costs += _covered(centres, sizes, np.array([box]))
    return placed


def _covered(centres: Floats, sizes: Floats, boxes: Floats) -> Floats:
    """The area of the boxes that each of the (labels, candidates) places would cover."""
    across, down = (
        np.maximum(
            (boxes[:, 2 + i] + sizes[:, i, None, None]) / 2 - 2 - np.abs(boxes[:, i] - centres[..., i, None]),
            0,
        )
        for i in (0, 1)
    )
    return np.asarray((across * down).sum(axis=2))
