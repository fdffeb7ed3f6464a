"""Translucent ellipsoids, in one batch."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np

from mahalanobis_lab.core.base.arrays import Ints
from mahalanobis_lab.core.geometry.shells import Ellipsoid, unit_shell

from ..common.style import rgba
from .batch import Batch


@dataclass(frozen=True)
class ShellMesh:
    shape: Ellipsoid
    colour: str
    fill: float
    width: float  # of the outline
    outline: float = 1.0  # its opacity


class Ellipsoids(Batch):
    def __init__(self, renderer: Any) -> None:
        super().__init__(renderer, "shell")
        self.actor.GetProperty().BackfaceCullingOn()

    def draw(self, meshes: Sequence[ShellMesh], size: float) -> None:
        if not meshes:
            self.hide()
            return
        unit = unit_shell()[0]
        rows = [(*b.shape.axes.flat, *rgba(b.colour, b.fill), b.width * size, b.outline) for b in meshes]
        each = np.array(rows, dtype=np.float32).repeat(len(unit), axis=0)
        self.show(
            np.concatenate([mesh.shape.vertices() for mesh in meshes]),
            _triangles(len(meshes)),
            unit=np.tile(unit, (len(meshes), 1)),
            axis0=each[:, 0:3],
            axis1=each[:, 3:6],
            axis2=each[:, 6:9],
            colour=each[:, 9:13],
            outline=each[:, 13:15],
        )


@lru_cache(maxsize=8)
def _triangles(count: int) -> Ints:
    vertices, triangles = unit_shell()
    return np.concatenate([triangles + copy * len(vertices) for copy in range(count)])
