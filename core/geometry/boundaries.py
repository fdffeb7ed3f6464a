"""Decision surfaces. Each pair's boundary is one smooth surface, clipped where a third class wins."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import combinations

import numpy as np
from skimage import measure

from ..base.arrays import Flags, Floats, Ints
from .clipping import Mesh, clipped, without_lost_triangles
from .cost_fields import CostField, neighbouring_pairs

# Up to this many classes every pair is tried. Beyond it, a closer survey finds the pairs that meet.
_FEW_CLASSES = 4


@dataclass(frozen=True, eq=False)
class Boundaries:
    vertices: Floats
    classes: Ints  # (vertices, 2): the pair that each vertex parts
    normals: Floats  # pointing into the region of the pair's second class
    triangles: Ints
    edges: Floats  # (n, 2, 3): creases, and where the surfaces meet the box

    def silhouette(self, toward: Floats) -> tuple[Floats, Ints]:
        """The (n, 2, 3) segments along which the surfaces turn edge on, and a vertex beside each."""
        facing = self.normals @ toward
        a, b, c = (facing > 0)[self.triangles.T]
        folded = self.triangles[(a != b) | (a != c)]
        following = folded[:, [1, 2, 0]]
        crossed = (facing[folded] > 0) != (facing[following] > 0)
        starts, ends = folded[crossed], following[crossed]
        along = (facing[starts] / (facing[starts] - facing[ends]))[:, None]
        points = self.vertices[starts] + along * (self.vertices[ends] - self.vertices[starts])
        return points.reshape(-1, 2, 3), folded[:, 0]

    def mapped(self, origin: Floats, steps: Floats) -> "Boundaries":
        """With each point v at origin + v·steps."""
        normals = self.normals @ np.linalg.inv(steps).T
        normals /= np.maximum(np.linalg.norm(normals, axis=1, keepdims=True), 1e-300)
        return Boundaries(
            origin + self.vertices @ steps, self.classes, normals, self.triangles, origin + self.edges @ steps
        )


def boundaries(
    costs: CostField,
    half: Floats,
    coarse: bool = False,
    wanted: Callable[[int, int], bool] = lambda first, second: True,
    focus: Floats | None = None,
    cells: int | None = None,
) -> Boundaries:
    """The surfaces inside the box between the wanted pairs of classes, on a grid that is finer round `focus`."""
    count = len(costs.classes)
    # More classes mean more surfaces, so each gets fewer cells along the box's longest side.
    cells = cells or 30 + 100 // max(count, 2)
    cells = max(cells // 3, 14) if coarse else cells
    lines = [
        np.linspace(-size, size, max(round(cells * size / half.max() / 2), cells // 4) * 2 + 1)
        for size in half
    ]
    if focus is not None:
        lines = [_refined(line, position) for line, position in zip(lines, focus.tolist(), strict=True)]
    stride = 2 if count <= _FEW_CLASSES and focus is None else 1
    survey = costs.winners_on_grid([line[::stride] for line in lines])
    present = np.flatnonzero(np.bincount(survey.ravel(), minlength=count)).tolist()
    spans = {k: _span(survey == k, stride) for k in present}
    parts = []
    for pair in combinations(present, 2) if count <= _FEW_CLASSES else neighbouring_pairs(survey, count):
        if wanted(*costs.classes[list(pair)].tolist()):
            (low, high), (other_low, other_high) = spans[pair[0]], spans[pair[1]]
            bounds = zip(lines, np.maximum(low, other_low), np.minimum(high, other_high), strict=True)
            vertices, triangles = _contour(costs, pair, [line[a:b] for line, a, b in bounds])
            part = Mesh(vertices, np.tile(pair, (len(vertices), 1)), triangles)
            parts.append(without_lost_triangles(part, costs, [k for k in present if k not in pair]))
    mesh = clipped(Mesh.joined(parts), costs, present if len(present) > 2 else [], half).compact()
    normals = costs.gradients(mesh.pairs[:, 0], mesh.pairs[:, 1], mesh.vertices)
    normals /= np.maximum(np.linalg.norm(normals, axis=1, keepdims=True), 1e-300)
    edges = np.concatenate([mesh.creases, _on_box(mesh, half)])
    return Boundaries(mesh.vertices, costs.classes[mesh.pairs], normals, mesh.triangles, edges)


def _refined(line: Floats, position: float) -> Floats:
    """With a node at the position, so that its winner has a region however thin, and closer nodes round it."""
    extra = position + (line[1] - line[0]) * np.array([-0.4, -0.1, 0, 0.1, 0.4])
    return np.union1d(line, extra[np.abs(extra) < line[-1]])


def _span(region: Flags, stride: int) -> tuple[Ints, Ints]:
    """The fine grid's nodes round a region of the survey, with room for tips that the survey misses."""
    used = [np.flatnonzero(region.any(axis=others)) for others in ((1, 2), (0, 2), (0, 1))]
    low, high = np.array([(indices[0] - 4, indices[-1] + 4) for indices in used]).T * stride
    return np.maximum(low, 0), high + 1


def _contour(costs: CostField, pair: tuple[int, int], lines: list[Floats]) -> tuple[Floats, Ints]:
    values = costs.margins_on_grid(*pair, lines) if min(map(len, lines)) > 1 else np.zeros(1)
    low, high = values.min(), values.max()
    if not low < 0 < high:
        return np.empty((0, 3)), np.empty((0, 3), dtype=np.intp)
    single = np.multiply(values, 1 / max(-low, high), out=np.empty(values.shape, np.float32))
    indices, triangles, _, _ = measure.marching_cubes(single, 0.0, method="lorensen")
    return costs.on_grid_edges(*pair, indices, lines), triangles.astype(np.intp)


def _on_box(mesh: Mesh, half: Floats) -> Floats:
    """The triangles' sides that lie in a face of the box."""
    vertices, triangles = mesh.vertices, mesh.triangles
    faces = np.concatenate([vertices >= half * (1 - 1e-9), vertices <= -half * (1 - 1e-9)], axis=1)
    bits = (faces @ (1 << np.arange(6)))[triangles]
    rows, corners = np.nonzero(bits & np.roll(bits, -1, axis=1))
    return np.stack(
        [vertices[triangles[rows, corners]], vertices[triangles[rows, (corners + 1) % 3]]], axis=1
    )
