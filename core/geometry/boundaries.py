"""Decision surfaces. Each pair's boundary is one smooth surface, clipped where a third class wins."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import combinations

import numpy as np
from skimage import measure

from ..base.arrays import Flags, Floats, Ints
from .clipping import Mesh, clipped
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

    def mapped(self, origin: Floats, steps: Floats) -> Boundaries:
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
    cells, costs = (max(cells // 3, 14), costs.draft()) if coarse else (cells, costs)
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
    indices, pairs, triangles = [np.empty((0, 3))], [np.empty((0, 2), np.intp)], [np.empty((0, 3), np.intp)]
    for pair in combinations(present, 2) if count <= _FEW_CLASSES else neighbouring_pairs(survey, count):
        if wanted(*costs.classes[list(pair)].tolist()):
            (low, high), (other_low, other_high) = spans[pair[0]], spans[pair[1]]
            low, high = np.maximum(low, other_low), np.minimum(high, other_high)
            if found := _contour(
                costs, pair, [line[a:b] for line, a, b in zip(lines, low, high, strict=True)]
            ):
                triangles.append(found[1] + sum(map(len, indices)))
                indices.append(found[0] + low)
                pairs.append(np.tile(pair, (len(found[0]), 1)))
    owners = np.concatenate(pairs)
    vertices = costs.on_grid_edges(owners, np.concatenate(indices), lines)
    mesh, edges = clipped(Mesh(vertices, owners, np.concatenate(triangles)), costs, half, 1 if coarse else 2)
    normals = costs.gradients(mesh.pairs[:, 0], mesh.pairs[:, 1], mesh.vertices)
    normals /= np.maximum(np.linalg.norm(normals, axis=1, keepdims=True), 1e-300)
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


def _contour(costs: CostField, pair: tuple[int, int], lines: list[Floats]) -> tuple[Floats, Ints] | None:
    """Vertices in grid indices, and triangles."""
    values = costs.margins_on_grid(*pair, lines) if min(map(len, lines)) > 1 else np.zeros(1)
    low, high = values.min(), values.max()
    if not low < 0 < high:
        return None
    single = np.multiply(values, 1 / max(-low, high), out=np.empty(values.shape, np.float32))
    indices, triangles, _, _ = measure.marching_cubes(single, 0.0, method="lorensen")
    return indices, triangles.astype(np.intp)
