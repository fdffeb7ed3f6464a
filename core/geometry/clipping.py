"""Cutting away the parts of decision surfaces on which a third class wins."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ..base.arrays import Floats, Ints
from .cost_fields import CostField

# A set of classes, or of the box's faces after them, as one bit each.
_Sets = NDArray[np.int64]
_BITS = 1 << np.arange(62, dtype=np.int64)
_BLOCK_CELLS = 1 << 16


@dataclass(frozen=True, eq=False)
class Mesh:
    """All pairs' surfaces in one, so that each step is taken once for them all."""

    vertices: Floats
    pairs: Ints  # (vertices, 2)
    triangles: Ints


def clipped(mesh: Mesh, costs: CostField, half: Floats, newton_steps: int) -> tuple[Mesh, Floats]:
    """The mesh where no rival wins, and the (n, 2, 3) sides of it that are creases or lie on the box.

    In each round every triangle is cut by one rival that beats a corner of it, so many classes need few rounds.
    """
    vertices, pairs, pending = mesh.vertices, mesh.pairs, mesh.triangles
    beaten, creases = _rivals_beating(costs, vertices, pairs), np.zeros(len(vertices), np.int64)
    whole, cut_by = [np.empty((0, 3), np.intp)], np.zeros(len(pending), np.int64)
    while len(pending):
        a, b, c = beaten[pending.T] & ~cut_by
        some = a | b | c
        whole.append(pending[some == 0])
        split = (some != 0) & (a & b & c == 0)
        if not split.any():
            break
        pending, rival = pending[split], (some & -some)[split]
        inside = beaten[pending] & rival[:, None] == 0
        # Turn each triangle so that the corner alone on its side comes first.
        lone_inside = inside.sum(axis=1) == 1
        first = (inside == lone_inside[:, None]).argmax(axis=1)
        lone, left, right = np.take_along_axis(pending, (first[:, None] + np.arange(3)) % 3, axis=1).T
        starts, ends, bits = (
            np.concatenate([lone, lone]),
            np.concatenate([left, right]),
            np.concatenate([rival, rival]),
        )
        own, rivals = pairs[starts], np.searchsorted(_BITS, bits)
        cuts = costs.crossings(rivals, own[:, 0], vertices[starts], vertices[ends])
        for _ in range(newton_steps):
            cuts = _towards_crease(cuts, costs, own, rivals, half)
        on_left, on_right = len(vertices) + np.arange(len(cuts)).reshape(2, -1)
        pieces = np.array([[lone, on_left, on_right], [on_left, left, right], [on_left, right, on_right]])
        kept = np.array([lone_inside, ~lone_inside, ~lone_inside])
        pending, cut_by = pieces.transpose(0, 2, 1)[kept], np.tile(cut_by[split] | rival, (3, 1))[kept]
        vertices, pairs = np.concatenate([vertices, cuts]), np.concatenate([pairs, own])
        beaten = np.concatenate([beaten, _rivals_beating(costs, cuts, own)])
        creases = np.concatenate([creases, creases[starts] & creases[ends] | bits])
    triangles, used = np.concatenate(whole), np.zeros(len(vertices), dtype=bool)
    used[triangles] = True
    mesh = Mesh(vertices[used], pairs[used], (np.cumsum(used) - 1)[triangles])
    return mesh, _edges(mesh, creases[used], half)


def _rivals_beating(costs: CostField, vertices: Floats, pairs: Ints) -> _Sets:
    count = len(costs.classes)
    beaten, step = np.zeros(len(vertices), np.int64), _BLOCK_CELLS // count
    for start in range(0, len(vertices) if count > 2 else 0, step):
        rows = slice(start, start + step)
        table = costs.costs(vertices[rows])
        # As floats, whose product is many times quicker and holds 53 bits exactly.
        beaten[rows] = _BITS[:count].astype(float) @ (
            table < table[pairs[rows, 0], np.arange(table.shape[1])]
        )
    return np.asarray(beaten & ~(_BITS[pairs[:, 0]] | _BITS[pairs[:, 1]]))


def _edges(mesh: Mesh, creases: _Sets, half: Floats) -> Floats:
    """The triangles' sides whose ends lie on one crease, or in one face of the box."""
    vertices, triangles = mesh.vertices, mesh.triangles
    faces = np.concatenate([vertices >= half * (1 - 1e-9), vertices <= -half * (1 - 1e-9)], axis=1)
    places = (creases | faces @ _BITS[-6:])[triangles]
    rows, corners = np.nonzero(places & places[:, [1, 2, 0]])
    return vertices[np.stack([triangles[rows, corners], triangles[rows, (corners + 1) % 3]], axis=1)]


def _towards_crease(points: Floats, costs: CostField, pairs: Ints, rivals: Ints, half: Floats) -> Floats:
    """A Newton step onto both boundaries, so that all three surfaces end on the same curve."""
    free = np.abs(points) < half * (1 - 1e-9)  # points on the box stay on it
    both = (
        np.append(pairs[:, 0], rivals),
        np.append(pairs[:, 1], pairs[:, 0]),
        np.concatenate([points, points]),
    )
    (a, b), (f, g) = costs.gradients(*both).reshape(2, -1, 3) * free, costs.margins(*both).reshape(2, -1)
    aa, ab, bb = (np.einsum("ij,ij->i", *two) for two in ((a, a), (a, b), (b, b)))
    determinant = aa * bb - ab * ab
    scale = np.divide(1, determinant, out=np.zeros_like(aa), where=determinant > 1e-6 * aa * bb + 1e-300)
    step = ((f * bb - g * ab) * scale)[:, None] * a + ((g * aa - f * ab) * scale)[:, None] * b
    return np.asarray(np.clip(points - step * (np.abs(step).max(axis=1, keepdims=True) < 0.1), -half, half))
