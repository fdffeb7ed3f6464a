"""Ellipsoids in one batch: their faint or dense surfaces, their outlines, or their shadows."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

import numpy as np

from mahalanobis_lab.core.base.arrays import Floats, Ints
from mahalanobis_lab.core.geometry.shells import Ellipsoid, unit_shell

from ..common.style import rgba
from .batch import Batch, FirstPass

_RING_SEGMENTS = 48
_FIRST_PASSES: dict[str, FirstPass] = {"OUTLINE": "THROUGH", "CORE": "DEPTH"}


class ShellMesh(NamedTuple):
    shape: Ellipsoid
    colour: str
    alpha: float
    width: float = 0.0  # of an outline
    level_lines: float = 0.0  # their strength
    presence: float = 1.0  # scales what is left of an outline where many dense shells cover it


class Ellipsoids(Batch):
    """A batch of COREs must hold the frame's `cores`, in their order."""

    def __init__(self, variant: Literal["FAINT", "RULED", "CORE", "OUTLINE", "SHADOW"]) -> None:
        self._is_outline = variant == "OUTLINE"
        segment = f"SEGMENT {2 * np.pi / _RING_SEGMENTS}"
        super().__init__("ellipsoid", (variant, segment), first_pass=_FIRST_PASSES.get(variant))
        self._reads_cores = variant in ("CORE", "OUTLINE")
        self.actor.GetProperty().SetBackfaceCulling(not self._is_outline)

    def draw(self, meshes: Sequence[ShellMesh], size: float) -> None:
        if not meshes:
            self.hide()
            return
        meshes = [mesh._replace(shape=mesh.shape.near_box()) for mesh in meshes]
        unit, triangles = _copies(len(meshes), self._is_outline)
        rows = [
            (*shape.centre, *shape.axes.flat, *rgba(colour, alpha), width * size, lines, number, presence)
            for number, (shape, colour, alpha, width, lines, presence) in enumerate(meshes)
        ]
        each = np.broadcast_to(np.array(rows, dtype=np.float32)[:, None], (*unit.shape[:2], len(rows[0])))
        self.show(
            each[..., :3] if self._is_outline else [mesh.shape.vertices() for mesh in meshes],
            triangles,
            unit=unit,
            axis0=each[..., 3:6],
            axis1=each[..., 6:9],
            axis2=each[..., 9:12],
            colour=each[..., 12:16],
            style=each[..., 16:20],
        )


@lru_cache(maxsize=16)
def _copies(count: int, ring: bool) -> tuple[Floats, Ints]:
    vertices, triangles = _ring() if ring else unit_shell()
    starts = np.arange(count) * len(vertices)
    return np.broadcast_to(vertices, (count, *vertices.shape)), (starts[:, None, None] + triangles).reshape(
        -1, 3
    )


def _ring() -> tuple[Floats, Ints]:
    angles = np.linspace(0, 2 * np.pi, _RING_SEGMENTS, endpoint=False).repeat(2)
    vertices = np.stack([np.cos(angles), np.sin(angles), np.tile([-1, 1], _RING_SEGMENTS)], axis=1)
    return vertices, (np.arange(len(vertices))[:, None] + np.arange(3)) % len(vertices)
