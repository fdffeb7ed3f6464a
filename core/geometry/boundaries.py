"""Decision surfaces. Each pair's boundary is one smooth quadric, clipped where a third class wins."""

from collections.abc import Collection
from dataclasses import dataclass
from itertools import combinations

import numpy as np
from skimage import measure

from ..arrays import Flags, Floats, Ints
from .clipping import Mesh, clipped, without_lost_triangles
from .quadrics import Quadrics, gradient, neighbouring_pairs, on_grid, on_grid_edges

# Up to this many classes every pair is tried. Beyond it, a closer survey finds the pairs that meet.
_FEW_CLASSES = 4


@dataclass(frozen=True, eq=False)
class Boundaries:
    vertices: Floats
    classes: Ints  # (vertices, 2): the pair that each vertex parts
    normals: Floats  # pointing into the region of the pair's second class
    triangles: Ints
    edges: Floats  # (n, 2, 3): creases, and where the surfaces meet the box


def boundaries(
    quadrics: Quadrics, half: Floats, coarse: bool = False, hidden: Collection[int] = ()
) -> Boundaries:
    """The surfaces inside the box, except those between two hidden classes."""
    count, forms = len(quadrics.classes), quadrics.forms
    # More classes mean more surfaces, so each gets fewer cells along the box's longest side.
    cells = 30 + 100 // max(count, 2)
    cells = max(cells // 3, 14) if coarse else cells
    lines = [
        np.linspace(-size, size, max(round(cells * size / half.max() / 2), cells // 4) * 2 + 1)
        for size in half
    ]
    stride = 2 if count <= _FEW_CLASSES else 1
    survey = quadrics.winners_on_grid([line[::stride] for line in lines])
    present = np.flatnonzero(np.bincount(survey.ravel(), minlength=count)).tolist()
    spans = {k: _span(survey == k, stride) for k in present}
    parts = []
    for pair in combinations(present, 2) if count <= _FEW_CLASSES else neighbouring_pairs(survey, count):
        if not all(k in hidden for k in quadrics.classes[list(pair)]):
            (low, high), (other_low, other_high) = spans[pair[0]], spans[pair[1]]
            bounds = zip(lines, np.maximum(low, other_low), np.minimum(high, other_high), strict=True)
            vertices, triangles = _contour(
                forms[pair[0]] - forms[pair[1]], [line[a:b] for line, a, b in bounds]
            )
            part = Mesh(vertices, np.tile(pair, (len(vertices), 1)), triangles)
            parts.append(without_lost_triangles(part, forms, [k for k in present if k not in pair]))
    mesh = clipped(Mesh.joined(parts), forms, present if len(present) > 2 else [], half).compact()
    normals = np.zeros_like(mesh.vertices)
    for side, sign in enumerate((1, -1)):
        for k in present:
            rows = np.flatnonzero(mesh.pairs[:, side] == k)
            normals[rows] += sign * gradient(forms[k], mesh.vertices[rows])
    normals /= np.maximum(np.linalg.norm(normals, axis=1, keepdims=True), 1e-300)
    edges = np.concatenate([mesh.creases, _on_box(mesh, half)])
    return Boundaries(mesh.vertices, quadrics.classes[mesh.pairs], normals, mesh.triangles, edges)


def _span(region: Flags, stride: int) -> tuple[Ints, Ints]:
    """The fine grid's nodes round a region of the survey, with room for tips that the survey misses."""
    used = [np.flatnonzero(region.any(axis=others)) for others in ((1, 2), (0, 2), (0, 1))]
    low, high = np.array([(places[0] - 4, places[-1] + 4) for places in used]).T * stride
    return np.maximum(low, 0), high + 1


def _contour(form: Floats, lines: list[Floats]) -> tuple[Floats, Ints]:
    values = (
        on_grid(form / max(np.abs(form).max(), 1e-300), lines).astype(np.float32)
        if min(map(len, lines)) > 1
        else None
    )
    if values is None or not values.min() < 0 < values.max():
        return np.empty((0, 3)), np.empty((0, 3), dtype=np.intp)
    places, triangles, _, _ = measure.marching_cubes(values, 0.0, method="lorensen")
    start, step = np.array([(line[0], line[1] - line[0]) for line in lines]).T
    return on_grid_edges(form, places, start, step), triangles.astype(np.intp)


def _on_box(mesh: Mesh, half: Floats) -> Floats:
    """The triangles' sides that lie in a face of the box."""
    vertices, triangles = mesh.vertices, mesh.triangles
    faces = np.concatenate([vertices >= half * (1 - 1e-9), vertices <= -half * (1 - 1e-9)], axis=1)
    bits = (faces @ (1 << np.arange(6)))[triangles]
    rows, corners = np.nonzero(bits & np.roll(bits, -1, axis=1))
    return np.stack(
        [vertices[triangles[rows, corners]], vertices[triangles[rows, (corners + 1) % 3]]], axis=1
    )
