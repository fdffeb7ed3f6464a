"""The affine map from the data's own units to the view's world, a box about the origin of half-size ≤ 1."""

from dataclasses import dataclass, replace

import numpy as np

from ..base.arrays import Floats
from ..base.language import tr
from ..base.linalg import joined_root
from ..model.model import Model
from ..scene.scene import Scene
from .extent import extent_of
from .projection import Basis, basis_of, projection_of

STRETCH_RATIO = 5.0

# A shell does not reach the box's corners, so a 3-D box that held it whole would leave the view half empty.
_BOXED_SHARE = 0.76
_STRETCHED_HALVES = {1: (1.0,), 2: (1.0, 0.75), 3: (1.0, 1.0, 1.0)}
_SAMPLE_ROWS_HEIGHT = 0.2
_CURVE_HALF_HEIGHT, _HILLS_HALF_HEIGHT = 0.6, 0.62


@dataclass(frozen=True)
class Axis:
    name: str
    low: float
    high: float
    numbered: bool = True  # False part-way through whitening, where the axes have no unit


@dataclass(frozen=True, eq=False)
class Space:
    origin: Floats  # the data point at the box's centre
    forward: Floats  # (features, 3)
    backward: Floats  # (3, features)
    half: Floats  # the box's half-sizes
    axes: tuple[Axis, ...]
    stretched: bool
    uneven: bool  # whether the ranges differ enough to be stretched
    outermost: Floats  # (n, 4, 3): the centre and a root of each shell that must be in view
    n_outside: int  # the drawn samples that lie too far from the rest to be in the box
    mean: Floats  # of all samples
    has_hills: bool  # a two-feature view then lies on the floor of a solid box

    @staticmethod
    def of(scene: Scene, model: Model, alone: int | None = None) -> Space:
        """The box is round all the classes, or round one `alone` with the whole of its shells."""
        view = scene.view
        basis = basis_of(scene, model)
        level, classes = max(view.levels, default=3.0), range(len(model.names)) if alone is None else [alone]
        reach = level * (_BOXED_SHARE if len(basis.names) == 3 and alone is None else 1)
        extent = extent_of(model, basis, reach, classes)
        centre, half = extent.centre, extent.half
        uneven = bool(half.max() > STRETCH_RATIO * half.min())
        stretched = uneven and not view.equal_axes
        shape = np.array(_STRETCHED_HALVES[len(half)]) if stretched else half / half.max()
        whitening = whitening_of(scene, model)
        if whitening:
            basis = _whitened(model, basis, shape / half, *whitening)
            extent = extent_of(model, basis, reach, classes)
            centre, half = extent.centre, extent.half
            shape, stretched, uneven = half / half.max(), False, False
        numbered = whitening is None or whitening[1] == 1
        axes = tuple(
            Axis(name, float(mid - size), float(mid + size), numbered)
            for name, mid, size in zip(basis.names, centre, half, strict=True)
        )
        unused = 3 - len(half)
        box = np.pad(shape, (0, unused)) if len(half) > 1 else np.array([1.0, _CURVE_HALF_HEIGHT, 0.0])
        has_hills = view.hills and len(half) == 2
        box[2] += _HILLS_HALF_HEIGHT * has_hills
        outermost = np.zeros((0 if unused else len(extent.shells), 4, 3))
        for rows, (mean, root) in zip(outermost, extent.shells, strict=False):
            rows[0], rows[1 : 1 + len(root)] = mean - centre, level * joined_root([root])
            rows *= shape / half
        return Space(
            basis.origin + centre @ basis.backward,
            np.pad(basis.forward * (shape / half), ((0, 0), (0, unused))),
            np.pad(basis.backward * (half / shape)[:, None], ((0, unused), (0, 0))),
            box,
            axes,
            stretched,
            uneven,
            outermost,
            extent.n_outside,
            model.overall.mean,
            has_hills,
        )

    @property
    def dimension(self) -> int:
        return len(self.axes)

    @property
    def is_solid(self) -> bool:
        """Whether the view has depth, and can be turned."""
        return self.dimension == 3 or self.has_hills

    @property
    def is_projection(self) -> bool:
        return len(self.origin) > 3

    @property
    def baseline(self) -> float:
        """The height at which densities are 0. A one-feature view has its samples below it."""
        return 0.0 if self.has_hills else _SAMPLE_ROWS_HEIGHT - float(self.half[1])

    def with_aspect(self, aspect: float) -> Space:
        """A one-feature view has no shape of its own, so it takes this height for each unit of width."""
        return (
            replace(self, half=np.array([1, min(max(aspect, 0.3), 1.2), 0])) if self.dimension == 1 else self
        )

    def reach_of_shells(self, directions: Floats) -> Floats:
        """How far from the box's centre the outermost shells extend along each unit direction."""
        along = self.outermost @ directions.T
        return np.asarray(
            (np.abs(along[:, 0]) + np.linalg.norm(along[:, 1:], axis=1)).max(axis=0, initial=1e-3)
        )

    def to_world(self, points: Floats) -> Floats:
        world = (points - self.origin) @ self.forward
        if self.dimension == 1:
            world[..., 1] = self.baseline
        elif self.has_hills:
            world[..., 2] = -self.half[2]
        return np.asarray(world)

    def placed(self, points: Floats) -> Floats:
        """Where points are marked: at the mean of any feature that they lack."""
        return np.where(np.isnan(points), self.mean, points)

    def to_data(self, world: Floats, anchor: Floats) -> Floats:
        """The data point shown at `world` that differs from `anchor` along the shown axes alone."""
        return np.asarray(anchor + (world - self.to_world(anchor)) @ self.backward)

    def samples_in_world(self, values: Floats, index: int, classes: int) -> Floats:
        """Where one class's samples are drawn. With one feature each class has a row of its own."""
        world = self.to_world(values)
        if self.dimension == 1:
            world[..., 1] = self.baseline - _SAMPLE_ROWS_HEIGHT * (index + 1.3) / (classes + 1)
        return world

    def gaussian_in_world(self, model: Model, index: int) -> tuple[Floats, Floats]:
        """A class's mean, and a root of its covariance as shown: for a projection, its shadow."""
        gaussian = model.gaussians[index]
        return self.to_world(
            model.scaling.undo(gaussian.mean)
        ), gaussian.root / model.scaling.gain @ self.forward

    def rounded(self, point: Floats, before: Floats, pixel: float) -> Floats:
        """`point` without the digits finer than half a pixel, in the coordinates that moved from `before`."""
        sizes = np.linalg.norm(self.backward, axis=0) * pixel / 2
        moved = np.abs(point - before) > 1e-6 * sizes
        sizes = np.where(sizes > 0, sizes, 1e-6 * np.abs(point) + 1e-300)  # a hidden column has no pixel size
        positions = np.ceil(-np.log10(sizes)).astype(int)
        short = [round(float(value), int(position)) for value, position in zip(point, positions, strict=True)]
        return np.where(moved, short, before) + 0.0


def space_inputs(scene: Scene, model: Model) -> tuple[object, ...]:
    """All that a scene's space depends on."""
    view = scene.view
    shown = (
        view.equal_axes,
        view.hills,
        projection_of(scene),
        view.shown_columns,
        max(view.levels, default=3.0),
    )
    return (model.gaussians, whitening_of(scene, model), *shown)


def anchor_of(scene: Scene, space: Space) -> Floats:
    """The data point that slices and cuts pass through, and whose depth a click takes."""
    return space.origin if scene.selected is None else space.placed(scene.coordinates[scene.selected])


def likely_at(scene: Scene, model: Model, space: Space, world: Floats) -> Floats:
    """The data point shown at `world` whose hidden coordinates are those that the shown ones predict."""
    whole = model.overall
    slopes = np.linalg.lstsq(whole.root @ space.forward, whole.root, rcond=1e-9)[0]
    return space.to_data(world, whole.mean + (world - space.to_world(whole.mean)) @ slopes)


def whitening_of(scene: Scene, model: Model) -> tuple[int, float] | None:
    """The class being whitened and how far, if that class can be."""
    names, view = scene.data.names, scene.view
    if view.whitened_class not in names or view.whitening <= 0:
        return None
    index = names.index(view.whitened_class)
    return None if model.gaussians[index].singularity else (index, view.whitening)


def _whitened(model: Model, basis: Basis, gains: Floats, index: int, amount: float) -> Basis:
    """The basis morphed by a power of the class's Σ^(−½), which turns the picture least."""
    gaussian = model.gaussians[index]
    shown = gaussian.root / model.scaling.gain @ basis.forward * gains
    _, sizes, directions = np.linalg.svd(shown, full_matrices=False)
    sizes = np.maximum(sizes, 1e-150)
    morph = directions.T * sizes**-amount @ directions
    unmorph = directions.T * sizes**amount @ directions
    names = tuple(
        tr("whitened {number}", number=number) if amount == 1 else "" for number in range(1, len(gains) + 1)
    )
    mean = model.scaling.undo(gaussian.mean)
    return Basis(mean, basis.forward * gains @ morph, unmorph / gains @ basis.backward, names)
