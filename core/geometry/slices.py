"""A plane through the view: who wins where on it, and where it cuts the shells."""

from dataclasses import dataclass

import numpy as np
from contourpy import contour_generator

from ..base.arrays import Flags, Floats, Ints
from ..model.model import Model
from ..model.rules import RuleKey
from ..scene.scene import Scene
from .cost_fields import CostField, neighbouring_pairs
from .rule_fields import field_in_world
from .space import Space, anchor_of
from .viewport import Viewport

_CIRCLE = np.array([np.cos(np.linspace(0, 2 * np.pi, 73)), np.sin(np.linspace(0, 2 * np.pi, 73))]).T
_MIN_CLOSE_UP = 1e-3
_IN_PLANE = {"x": [1, 2], "y": [0, 2], "z": [0, 1]}


@dataclass(frozen=True, eq=False)
class Plane:
    """The rectangle centre + (u, v)·steps for u and v from −1 to 1, in the world."""

    centre: Floats
    steps: Floats  # (2, 3), at right angles

    @staticmethod
    def of(scene: Scene, space: Space, viewport: Viewport) -> Plane:
        """The slice through the selected point; in a flat view, the view itself."""
        facing = "z" if space.dimension < 3 or scene.view.slice == "off" else scene.view.slice
        directions = (
            np.array([viewport.right, viewport.up]) if facing == "camera" else np.eye(3)[_IN_PLANE[facing]]
        )
        through = space.to_world(anchor_of(scene, space))
        low, high = viewport.box
        centre = through - directions @ (through - (low + high) / 2) @ directions
        return Plane(centre, directions * (np.abs(directions) @ (high - low) / 2)[:, None])

    @property
    def normal(self) -> Floats:
        normal = np.cross(self.steps[0], self.steps[1])
        return np.asarray(normal / np.linalg.norm(normal))

    @property
    def key(self) -> bytes:
        """Equal for equal planes."""
        return np.asarray(np.round(np.vstack([self.centre, self.steps]), 12) + 0.0).tobytes()

    def to_world(self, positions: Floats) -> Floats:
        return np.asarray(self.centre + positions @ self.steps)

    def to_plane(self, world: Floats) -> Floats:
        return np.asarray((world - self.centre) @ self.steps.T / np.square(self.steps).sum(axis=1))


def regions(costs: CostField, plane: Plane, pixels: int, rows: int | None = None) -> Ints:
    """The deciding class at the centre of each pixel of the plane, indexed [v, u]. By default it is square."""
    lines = [(np.arange(count) + 0.5) * (2 / count) - 1 for count in (rows or pixels, pixels)]
    flat = costs.restricted(plane.centre, plane.steps[::-1])
    return flat.classes.take(flat.winners_on_grid(lines))


def compared_regions(
    model: Model, space: Space, anchor: Floats, plane: Plane, pixels: int
) -> tuple[dict[RuleKey, Ints], Flags]:
    """Each defined rule's regions, and where they do not all agree."""
    decided = {
        rule: regions(field_in_world(model, rule, space, anchor), plane, pixels) for rule in model.rules
    }
    return decided, np.ptp(list(decided.values()), axis=0) > 0


def close_up(model: Model, space: Space, anchor: Floats, plane: Plane) -> Plane:
    """A square of the plane, centred on the anchor, in which each rule's nearest boundary is plain."""
    lengths = np.linalg.norm(plane.steps, axis=1, keepdims=True)
    centre, directions = space.to_world(anchor), plane.steps / lengths
    fields = (field_in_world(model, rule, space, anchor) for rule in model.rules)
    gaps = np.array(
        [field.restricted(centre, directions).distance_to_boundary(np.zeros(2)) for field in fields]
    )
    gaps = gaps[np.isfinite(gaps)] if np.isfinite(gaps).any() else np.ones(1)
    # A far boundary of one rule must not shrink the near one of another to nothing.
    half = max(min(2.5 * gaps.max(), 6 * gaps.min()), _MIN_CLOSE_UP)
    return Plane(centre, directions * min(half, max(1.0, 1.5 * gaps.min())))


def borders(costs: CostField, plane: Plane, grid: int, rows: int | None = None) -> Floats:
    """(n, 2, 2): the segments on the plane at which the decision changes."""
    lines = [np.linspace(-1, 1, count) for count in (grid, rows or grid)]
    flat = costs.restricted(plane.centre, plane.steps)
    winners = flat.winners_on_grid(lines)
    present = np.flatnonzero(np.bincount(winners.ravel())).tolist()
    found, owners = [np.empty((0, 2, 2))], [np.empty((0, 2), np.intp)]
    for pair in neighbouring_pairs(winners, len(flat.classes)):
        curves = contour_generator(z=flat.margins_on_grid(*pair, lines).T, line_type="Separate").lines(0.0)
        indices = np.concatenate([found[0], *(as_segments(np.asarray(curve)) for curve in curves)])
        found.append(indices)
        owners.append(np.tile(pair, (len(indices), 1)))
    indices, pairs = np.concatenate(found).reshape(-1, 2).round(9), np.concatenate(owners)
    segments = flat.on_grid_edges(pairs.repeat(2, axis=0), indices, lines).reshape(-1, 2, 2)
    for rival in present if len(present) > 2 else ():
        # A border of the rival's own is not cut by it.
        segments, kept = flat.cut_segments(
            rival, np.where((pairs == rival).any(axis=1), rival, pairs[:, 0]), segments
        )
        pairs = pairs[kept]
    return segments


def cross_section(
    model: Model, space: Space, anchor: Floats, plane: Plane, index: int, levels: tuple[float, ...]
) -> dict[float, Floats]:
    """For each shell that the plane cuts, the ellipse as (n, 2, 2) segments on the plane."""
    gaussian = model.gaussians[index]
    offset = (model.scaling.apply(space.to_data(plane.centre, anchor)) - gaussian.mean) @ gaussian.whitener
    turn, sizes, directions = np.linalg.svd(
        plane.steps @ space.backward * model.scaling.gain @ gaussian.whitener, full_matrices=False
    )
    within = directions @ offset
    nearest = float(np.square(offset - within @ directions).sum())
    onto_plane = turn.T / np.maximum(sizes, 1e-12)[:, None]
    return {
        level: as_segments(((level**2 - nearest) ** 0.5 * _CIRCLE - within) @ onto_plane)
        for level in levels
        if level**2 > nearest
    }


def within_box(segments: Floats, box: Floats) -> Floats:
    """The (n, 2, 3) segments whose middles lie between the box's low and high corners."""
    middles = segments.mean(axis=1)
    return np.asarray(segments[((box[0] <= middles) & (middles <= box[1])).all(axis=1)])


def as_segments(lines: Floats) -> Floats:
    """Polylines (..., points, m) as (n, 2, m) segments."""
    return np.stack([lines[..., :-1, :], lines[..., 1:, :]], axis=-2).reshape(-1, 2, lines.shape[-1])
