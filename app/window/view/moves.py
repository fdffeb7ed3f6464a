"""The changes that mouse and keys both make: adding, moving and deleting things, and moving the camera."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from mahalanobis_lab.core.base.arrays import Floats
from mahalanobis_lab.core.base.language import tr
from mahalanobis_lab.core.geometry.space import likely_at
from mahalanobis_lab.core.scene import data_edits
from mahalanobis_lab.core.scene.data_edits import SampleId
from mahalanobis_lab.core.scene.point_edits import add_points, delete_points
from mahalanobis_lab.core.scene.scene import HILLS_CAMERA, Camera

from ...common.mode import Highlight
from ...drawing.frame import Frame
from ..state.store import UNRECORDED, Store
from .targets import Target


def slice_normal(frame: Frame) -> Floats | None:
    """The normal of the plane that clicks and drags are held to, if there is one."""
    if frame.space.has_hills:
        return np.array([0.0, 0, 1])
    return frame.plane.normal if frame.shows_slice and frame.space.dimension == 3 else None


def depth_direction(frame: Frame) -> Floats:
    """Toward the eye: along the line of sight or, with a slice, square to it."""
    normal = slice_normal(frame)
    return (
        frame.viewport.toward
        if normal is None
        else normal * (1 if normal @ frame.viewport.toward >= 0 else -1)
    )


def world_under(frame: Frame, pixel: Floats, through: Floats) -> Floats:
    """The world point under the cursor, on the slice or else as deep as `through`."""
    normal = slice_normal(frame)
    if normal is None or frame.viewport.sees_face_of(normal):
        return frame.viewport.to_world(pixel, through, normal)
    world = frame.viewport.to_world(pixel, through)
    return np.asarray(world - (world - through) @ normal * normal)


def data_at(frame: Frame, world: Floats, start: Floats) -> Floats:
    """The data point shown at `world`, reached from `start` and rounded to what a pixel can tell."""
    return frame.space.rounded(frame.space.to_data(world, start), start, 1 / frame.viewport.pixels_per_unit)


def data_under(frame: Frame, pixel: Floats) -> Floats:
    """Where a click lands: under the cursor, at the depth of the selected point."""
    anchor, space = frame.anchor, frame.space
    world = world_under(frame, pixel, space.to_world(anchor))
    if space.is_projection and not (
        frame.shows_slice or frame.shows_boundaries
    ):  # regions need it on their cut
        return space.rounded(
            likely_at(frame.scene, frame.model, space, world),
            np.full(len(anchor), np.inf),
            1 / frame.viewport.pixels_per_unit,
        )
    return data_at(frame, world, anchor)


def add_at(store: Store, position: Floats) -> None:
    if store.mode.editing:
        index = store.active_class
        store.edit(tr("Add Sample"), lambda scene: data_edits.add_sample(scene, index, position))
        pick_sample(store, (index, store.model.counts[index] - 1))
    else:
        store.edit(tr("Add Point"), lambda scene: add_points(scene, [position]))


def move_target(store: Store, target: Target, position: Floats, step: Callable[..., None]) -> None:
    step(target.name, lambda scene: target.move(scene, position), hold_space=target.point is None)
    if target.sample is not None:
        pick_sample(store, target.sample)


def choose(store: Store, target: Target) -> None:
    if target.sample is not None:
        pick_sample(store, target.sample)
    elif target.point is not None:
        store.select(target.point)
        if store.mode.editing:
            store.set_mode(highlight=None)


def delete(store: Store, target: Target) -> None:
    sample, point = target.sample, target.point
    if sample is not None:
        store.edit(tr("Delete Sample"), lambda scene: data_edits.delete_sample(scene, sample))
    elif point is not None:
        store.edit(tr("Delete Point"), lambda scene: delete_points(scene, [point]))


def relabel(store: Store, sample: SampleId, index: int) -> None:
    store.edit(tr("Relabel Sample"), lambda scene: data_edits.relabel_sample(scene, sample, index))


def pick_sample(store: Store, sample: SampleId) -> None:
    if sample[1] >= 0:
        store.set_mode(highlight=Highlight.of(store.model, [sample]))


def move_camera(store: Store, camera: Camera, step: Callable[..., None]) -> None:
    """`step` is the store's `step` or `nudge`. In the middle of another gesture the camera just moves."""
    if store.gesture in (None, UNRECORDED):
        step(UNRECORDED, lambda scene: replace(scene, camera=camera))
    else:
        store.show(replace(store.scene, camera=camera))


def toggle_hills(store: Store) -> None:
    hills = not store.scene.view.hills
    camera = HILLS_CAMERA if hills else Camera()
    store.edit(tr("Hills"), lambda scene: replace(scene, camera=camera).with_view(hills=hills))
