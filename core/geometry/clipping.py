"""Cutting away the parts of decision surfaces on which a third class wins."""

from dataclasses import dataclass, field, replace

import numpy as np

from ..arrays import Floats, Ints
from .quadrics import crossing, cut_segments, gradient, value, values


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


def without_lost_triangles(part: Mesh, forms: Floats, rivals: list[int]) -> Mesh:
    """One pair's mesh without the triangles that some rival wins whole, which are most of those to go."""
    if not rivals or not len(part.vertices):
        return part
    beaten = values(forms[rivals] - forms[part.pairs[0, 0]], part.vertices) < 0
    a, b, c = ((np.uint64(1) << np.arange(len(rivals), dtype=np.uint64)) @ beaten)[part.triangles.T]
    return Mesh(part.vertices, part.pairs, part.triangles[a & b & c == 0]).compact()


def clipped(mesh: Mesh, forms: Floats, rivals: list[int], half: Floats) -> Mesh:
    """The mesh where no rival wins, with its creases."""
    costs = np.empty(0)  # of each vertex's own pair
    for rival in rivals:
        new = slice(len(costs), None)
        costs = np.concatenate([costs, value(forms[mesh.pairs[new, 0]], mesh.vertices[new])])
        mesh = _clipped_by(mesh, forms, rival, value(forms[rival], mesh.vertices) - costs, half)
    return mesh


def _clipped_by(mesh: Mesh, forms: Floats, rival: int, margins: Floats, half: Floats) -> Mesh:
    vertices, pairs, triangles = mesh.vertices, mesh.pairs, mesh.triangles
    leads = forms[rival] - forms
    corners = ((margins >= 0) | (pairs[:, 0] == rival) | (pairs[:, 1] == rival))[triangles]
    counts = corners[:, 0].astype(np.int8) + corners[:, 1] + corners[:, 2]
    split = (counts == 1) | (counts == 2)
    # Turn each split triangle so that the corner alone on its side comes first.
    lone_inside = counts[split] == 1
    first = (corners[split] == lone_inside[:, None]).argmax(axis=1)
    lone, left, right = np.take_along_axis(triangles[split], (first[:, None] + np.arange(3)) % 3, axis=1).T
    starts = np.concatenate([lone, lone])
    ours, theirs = pairs[starts].T
    cuts = crossing(leads[ours], vertices[starts], vertices[np.concatenate([left, right])])
    cuts = _onto_crease(cuts, forms[ours] - forms[theirs], leads[ours], half)
    on_left, on_right = len(vertices) + np.arange(len(cuts)).reshape(2, -1)
    pieces = [
        triangles[counts == 3],
        np.stack([lone, on_left, on_right], axis=1)[lone_inside],
        np.stack([on_left, left, right], axis=1)[~lone_inside],
        np.stack([on_left, right, on_right], axis=1)[~lone_inside],
    ]
    # A crease of the rival's own is not cut by it.
    cutters = leads[mesh.crease_pairs[:, 0]] * (mesh.crease_pairs != rival).all(axis=1)[:, None, None]
    creases, kept = cut_segments(mesh.creases, cutters)
    return Mesh(
        np.concatenate([vertices, cuts]),
        np.concatenate([pairs, pairs[starts]]),
        np.concatenate(pieces),
        np.concatenate([creases, cuts.reshape(2, -1, 3).transpose(1, 0, 2)]),
        np.concatenate([mesh.crease_pairs[kept], pairs[lone]]),
    )


def _onto_crease(points: Floats, form: Floats, rival: Floats, half: Floats) -> Floats:
    """Newton steps onto both quadrics, so that all three surfaces end on the same curve."""
    free = np.abs(points) < half * (1 - 1e-9)  # points on the box stay on it
    for _ in range(2):
        a, b = gradient(form, points) * free, gradient(rival, points) * free
        aa, ab, bb = (np.einsum("ij,ij->i", *pair) for pair in ((a, a), (a, b), (b, b)))
        f, g, determinant = value(form, points), value(rival, points), aa * bb - ab * ab
        scale = np.divide(1, determinant, out=np.zeros_like(aa), where=determinant > 1e-6 * aa * bb + 1e-300)
        step = ((f * bb - g * ab) * scale)[:, None] * a + ((g * aa - f * ab) * scale)[:, None] * b
        points = np.clip(points - step * (np.abs(step).max(axis=1, keepdims=True) < 0.1), -half, half)
    return points
