"""Areas of plain colour, in one batch."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from mahalanobis_lab.core.base.arrays import Floats

from ..common.style import rgba
from .batch import Batch


class Area(NamedTuple):
    triangles: Floats  # (n, 3, 3)
    colour: str
    alpha: float


class Fills(Batch):
    def __init__(self) -> None:
        super().__init__("fill")

    def draw(self, areas: Sequence[Area]) -> None:
        corners = np.concatenate([np.empty((0, 3, 3)), *(area.triangles for area in areas)])
        colours = np.array([rgba(area.colour, area.alpha) for area in areas]).reshape(-1, 4)
        counts = np.array([3 * len(area.triangles) for area in areas], dtype=np.intp)
        self.show(corners, np.arange(3 * len(corners)).reshape(-1, 3), colour=colours.repeat(counts, axis=0))
