"""Decision surfaces. Each pair's boundary is one smooth quadric, clipped where a third class wins."""

from dataclasses import dataclass

import numpy as np
from skimage import measure

from ..arrays import Floats, Ints
from .quadrics import (
    Quadrics,
    crossing,
    cut_segments,
    gradient,
    neighbouring_pairs,
    on_grid,
    on_grid_edges,
    rivals,
    value,
)

# Which classes meet, and where, is found on a grid with every second node.
_SURVEY_STRIDE = 2


@dataclass(frozen=True, eq=False)
class Boundary:
    classes: tuple[int, int]
    vertices: Floats
    normals: Floats  # pointing into the region of the second class
    triangles: Ints
    edges: Floats  # (n, 2, 3): creases, and where the surface meets the box


def boundaries(quadrics: Quadrics, half: Floats, coarse: bool = False) -> list[Boundary]:
    # More classes mean more surfaces, so each gets fewer cells along the box's longest side.
    grid = max(round(86 * (2 / len(quadrics.classes)) ** 0.48), 32) if len(quadrics.classes) > 1 else 8
    grid = max(grid // 3, 16) if coarse else grid
    lines = [
        np.linspace(-size, size, max(round(grid * size / half.max() / 2), grid // 4) * 2 + 1) for size in half
    ]
    survey = quadrics.winners_on_grid([line[::_SURVEY_STRIDE] for line in lines])
    count = len(quadrics.classes)
    present = np.flatnonzero(np.bincount(survey.ravel(), minlength=count))
    spans = {k: _span(survey == k) for k in present.tolist()}
    found = []
    for first, second in neighbouring_pairs(survey, count):
        low, high = (
            np.maximum(spans[first][0], spans[second][0]),
            np.minimum(spans[first][1], spans[second][1]),
        )
        near = [line[a:b] for line, a, b in zip(lines, low, high, strict=True)]
        form = quadrics.forms[first] - quadrics.forms[second]
        vertices, triangles = _contour(form, near)
        creases = np.empty((0, 2, 3))
        triangles, cutting = _without_lost_triangles(
            vertices, triangles, rivals(quadrics, first, second, present)
        )
        vertices, triangles = _without_loose_vertices(vertices, triangles)
        for rival in cutting:
            vertices, triangles, crease = _clipped(vertices, triangles, form, rival, half)
            creases = np.concatenate([cut_segments(creases, rival), crease])
        if len(triangles):
            vertices, triangles = _without_loose_vertices(vertices, triangles)
            normals = gradient(form, vertices)
            normals /= np.maximum(np.linalg.norm(normals, axis=1, keepdims=True), 1e-300)
            edges = np.concatenate([creases, _on_box(vertices, triangles, half)])
            classes = (int(quadrics.classes[first]), int(quadrics.classes[second]))
            found.append(Boundary(classes, vertices, normals, triangles, edges))
    return found


def _span(region: np.ndarray) -> tuple[Ints, Ints]:
    """The fine grid's nodes round a region of the survey, with room for tips that the survey misses."""
    used = [np.flatnonzero(region.any(axis=others)) for others in ((1, 2), (0, 2), (0, 1))]
    low, high = np.array([(places[0] - 4, places[-1] + 4) for places in used]).T * _SURVEY_STRIDE
    return np.maximum(low, 0), high + 1


def _contour(form: Floats, lines: list[Floats]) -> tuple[Floats, Ints]:
    values = on_grid(form / np.abs(form).max(), lines).astype(np.float32)
    if not values.min() < 0 < values.max():
        return np.empty((0, 3)), np.empty((0, 3), dtype=np.intp)
    places, triangles, _, _ = measure.marching_cubes(values, 0.0, method="lorensen")
    start, step = np.array([(line[0], line[1] - line[0]) for line in lines]).T
    return on_grid_edges(form, places, start, step), triangles.astype(np.intp)


def _without_lost_triangles(
    vertices: Floats, triangles: Ints, forms: list[Floats]
) -> tuple[Ints, list[Floats]]:
    """The triangles that no one rival wins whole, and the rivals that cut any of those."""
    lost = np.zeros(len(vertices), dtype=np.uint64)  # a bit for each rival
    for bit, rival in enumerate(forms):
        lost |= (value(rival, vertices) < 0).astype(np.uint64) << np.uint64(bit)
    a, b, c = lost[triangles.T]
    kept = a & b & c == 0
    cutting = int(np.bitwise_or.reduce((a | b | c)[kept]))
    return triangles[kept], [rival for bit, rival in enumerate(forms) if cutting >> bit & 1]


def _clipped(
    vertices: Floats, triangles: Ints, form: Floats, rival: Floats, half: Floats
) -> tuple[Floats, Ints, Floats]:
    """The mesh where `rival` is not negative, and the segments of the new crease."""
    inside = value(rival, vertices) >= 0
    corners = inside[triangles]
    counts = corners[:, 0].astype(np.int8) + corners[:, 1] + corners[:, 2]
    split = (counts == 1) | (counts == 2)
    if not split.any():
        return vertices, triangles[counts == 3], np.empty((0, 2, 3))
    # Turn each split triangle so that the corner alone on its side comes first.
    lone_inside = counts[split] == 1
    first = (corners[split] == lone_inside[:, None]).argmax(axis=1)
    lone, left, right = np.take_along_axis(triangles[split], (first[:, None] + np.arange(3)) % 3, axis=1).T
    cuts = crossing(rival, vertices[np.concatenate([lone, lone])], vertices[np.concatenate([left, right])])
    cuts = _onto_crease(cuts, form, rival, half)
    on_left, on_right = len(vertices) + np.arange(len(cuts)).reshape(2, -1)
    pieces = [
        triangles[counts == 3],
        np.stack([lone, on_left, on_right], axis=1)[lone_inside],
        np.stack([on_left, left, right], axis=1)[~lone_inside],
        np.stack([on_left, right, on_right], axis=1)[~lone_inside],
    ]
    return np.concatenate([vertices, cuts]), np.concatenate(pieces), cuts.reshape(2, -1, 3).transpose(1, 0, 2)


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


def _without_loose_vertices(vertices: Floats, triangles: Ints) -> tuple[Floats, Ints]:
    used = np.zeros(len(vertices), dtype=bool)
    used[triangles] = True
    return vertices[used], (np.cumsum(used) - 1)[triangles]


def _on_box(vertices: Floats, triangles: Ints, half: Floats) -> Floats:
    """The triangles' sides that lie in a face of the box."""
    faces = np.concatenate([vertices >= half * (1 - 1e-9), vertices <= -half * (1 - 1e-9)], axis=1)
    bits = (faces @ (1 << np.arange(6)))[triangles]
    rows, corners = np.nonzero(bits & np.roll(bits, -1, axis=1))
    return np.stack(
        [vertices[triangles[rows, corners]], vertices[triangles[rows, (corners + 1) % 3]]], axis=1
    )
