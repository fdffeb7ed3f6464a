"""Placing labels on the screen so that they cover as little as they can."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from mahalanobis_lab.core.arrays import Floats

# Up and to the right first.
_DIRECTIONS = np.array([(np.cos(a), -np.sin(a)) for a in np.radians([45, 0, 135, 180, 90, 315, 225, 270])])
_GAPS = np.array([0.5, 1.6, 3.0])


class Box(NamedTuple):
    x: float  # of the centre
    y: float
    width: float
    height: float

    def offset_from(self, pixel: Sequence[float]) -> tuple[float, float]:
        return self.x - pixel[0], self.y - pixel[1]

    def within(self, size: tuple[int, int]) -> "Box":
        x = min(max(self.x, self.width / 2), size[0] - self.width / 2)
        return self._replace(x=x, y=min(max(self.y, self.height / 2), size[1] - self.height / 2))


def beside(pixel: Sequence[float], size: tuple[float, float], direction: Sequence[float], gap: float) -> Box:
    """A box that lies wholly beyond `gap` from the pixel in a unit direction."""
    reach = gap + (size[0] * abs(direction[0]) + size[1] * abs(direction[1])) / 2
    return Box(pixel[0] + reach * direction[0], pixel[1] + reach * direction[1], *size)


def overlaps(a: Box, b: Box) -> bool:
    return 2 * abs(a.x - b.x) < a.width + b.width - 2 and 2 * abs(a.y - b.y) < a.height + b.height - 6


def clearest(pixel: Floats, size: tuple[float, float], obstacles: Floats, unit: float) -> tuple[Box, bool]:
    """The nearby box that covers least of the (n, 4) boxes, and whether it needs a line to its pixel."""
    reach = _GAPS[:, None] * unit + np.abs(_DIRECTIONS) @ size / 2
    centres = (pixel + reach[:, :, None] * _DIRECTIONS).reshape(-1, 1, 2)
    shared = np.maximum((obstacles[:, 2:] + size) / 2 - np.abs(obstacles[:, :2] - centres) - 2, 0)
    best = int(((shared[..., 0] * shared[..., 1]).sum(axis=1) + np.arange(len(centres)) * unit / 8).argmin())
    x, y = centres[best, 0].tolist()
    return Box(x, y, *size), best >= len(_DIRECTIONS)
