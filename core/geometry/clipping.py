"""Cutting away the parts of decision surfaces on which a third class wins."""

from dataclasses import dataclass, field, replace

import numpy as np

from ..base.arrays import Floats, Ints
from .cost_fields import CostField


@dataclass(frozen=True, eq=False)
class Mesh:
    """All pairs' surfaces in one, so that the work for a rival is done once for them all."""

    vertices: Floats
    pairs: Ints  # (vertices, 2)
    triangles: Ints
    creases: Floats = field(default_factory=lambda: np.empty((0, 2, 3)))
    crease_pairs: Ints = field(default_factory=lambda: np.empty((0, 2), dtype=np.intp))

    @staticmethod
    def joined(parts: list["Mesh"]) -> "Mesh":
        parts = [Mesh(np.empty((0, 3)), np.empty((0, 2), np.intp), np.empty((0, 3), np.intp)), *parts]
        starts = np.cumsum([0, *(len(part.vertices) for part in parts)])
        triangles = np.concatenate(
            [part.triangles + start for part, start in zip(parts, starts, strict=False)]
        )
        return Mesh(
            np.concatenate([p.vertices for p in parts]), np.concatenate([p.pairs for p in parts]), triangles
        )

    def compact(self) -> "Mesh":
        """Without the vertices that no triangle uses."""
        used = np.zeros(len(self.vertices), dtype=bool)
        used[self.triangles] = True
        triangles = (np.cumsum(used) - 1)[self.triangles]
        return replace(self, vertices=self.vertices[used], pairs=self.pairs[used], triangles=triangles)


def without_lost_triangles(part: Mesh, costs: CostField, rivals: list[int]) -> Mesh:
    """One pair's mesh without the triangles that some rival wins whole, which is quicker than clipping them."""
    if not rivals or not len(part.vertices):
        return part
    table = costs.costs(part.vertices)
    beaten = table[rivals] < table[part.pairs[0, 0]]
    a, b, c = ((np.uint64(1) << np.arange(len(rivals), dtype=np.uint64)) @ beaten)[part.triangles.T]
    return Mesh(part.vertices, part.pairs, part.triangles[a & b & c == 0]).compact()


def clipped(mesh: Mesh, costs: CostField, rivals: list[int], half: Floats) -> Mesh:
    """The mesh where no rival wins, with its creases."""
    own = np.empty(0)  # the cost of each vertex's own pair
    for rival in rivals:
        new = slice(len(own), None)
        own = np.concatenate([own, costs.costs_of(mesh.pairs[new, 0], mesh.vertices[new])])
        mesh = _clipped_by(mesh, costs, rival, costs.costs_of(rival, mesh.vertices) - own, half)
    return mesh


def _clipped_by(mesh: Mesh, costs: CostField, rival: int, margins: Floats, half: Floats) -> Mesh:
    vertices, pairs, triangles = mesh.vertices, mesh.pairs, mesh.triangles
    corners = ((margins >= 0) | (pairs[:, 0] == rival) | (pairs[:, 1] == rival))[triangles]
    counts = corners[:, 0].astype(np.int8) + corners[:, 1] + corners[:, 2]
    split = (counts == 1) | (counts == 2)
    # Turn each split triangle so that the corner alone on its side comes first.
    lone_inside = counts[split] == 1
    first = (corners[split] == lone_inside[:, None]).argmax(axis=1)
    lone, left, right = np.take_along_axis(triangles[split], (first[:, None] + np.arange(3)) % 3, axis=1).T
    starts = np.concatenate([lone, lone])
    ours, theirs = pairs[starts].T
    cuts = costs.crossings(rival, ours, vertices[starts], vertices[np.concatenate([left, right])])
    cuts = _onto_crease(cuts, costs, (ours, theirs), rival, half)
    on_left, on_right = len(vertices) + np.arange(len(cuts)).reshape(2, -1)
    pieces = [
        triangles[counts == 3],
        np.stack([lone, on_left, on_right], axis=1)[lone_inside],
        np.stack([on_left, left, right], axis=1)[~lone_inside],
        np.stack([on_left, right, on_right], axis=1)[~lone_inside],
    ]
    # A crease of the rival's own is not cut by it.
    against = np.where((mesh.crease_pairs == rival).any(axis=1), rival, mesh.crease_pairs[:, 0])
    creases, kept = costs.cut_segments(rival, against, mesh.creases)
    return Mesh(
        np.concatenate([vertices, cuts]),
        np.concatenate([pairs, pairs[starts]]),
        np.concatenate(pieces),
        np.concatenate([creases, cuts.reshape(2, -1, 3).transpose(1, 0, 2)]),
        np.concatenate([mesh.crease_pairs[kept], pairs[lone]]),
    )


def _onto_crease(
    points: Floats, costs: CostField, pair: tuple[Ints, Ints], rival: int, half: Floats
) -> Floats:
    """Newton steps onto both boundaries, so that all three surfaces end on the same curve."""
    free = np.abs(points) < half * (1 - 1e-9)  # points on the box stay on it
    for _ in range(2):
        a, b = costs.gradients(*pair, points) * free, costs.gradients(rival, pair[0], points) * free
        aa, ab, bb = (np.einsum("ij,ij->i", *two) for two in ((a, a), (a, b), (b, b)))
        f, g, determinant = (
            costs.margins(*pair, points),
            costs.margins(rival, pair[0], points),
            aa * bb - ab * ab,
        )
        scale = np.divide(1, determinant, out=np.zeros_like(aa), where=determinant > 1e-6 * aa * bb + 1e-300)
        step = ((f * bb - g * ab) * scale)[:, None] * a + ((g * aa - f * ab) * scale)[:, None] * b
        points = np.clip(points - step * (np.abs(step).max(axis=1, keepdims=True) < 0.1), -half, half)
    return points
