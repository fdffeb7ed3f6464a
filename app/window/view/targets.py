"""What can be picked up in the view, and how moving it changes the scene."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np
from PyQt6.QtCore import Qt

from mahalanobis_lab.core.base.arrays import Floats
from mahalanobis_lab.core.base.language import tr
from mahalanobis_lab.core.geometry.handles import reshaping
from mahalanobis_lab.core.model.rules import RULES
from mahalanobis_lab.core.scene import data_edits
from mahalanobis_lab.core.scene.data_edits import SampleId
from mahalanobis_lab.core.scene.point_edits import move_point
from mahalanobis_lab.core.scene.scene import Scene

from ...drawing.frame import Frame

_GRAB_PIXELS, _HOVER_PIXELS = 10, 6


@dataclass(frozen=True)
class Target:
    name: str  # of the undo step
    position: Floats  # in the data's units
    move: Callable[[Scene, Floats], Scene]
    point: int | None = None
    sample: SampleId | None = None
    cursor: Qt.CursorShape = Qt.CursorShape.OpenHandCursor


def sample_at(frame: Frame, pixel: Floats) -> SampleId | None:
    """The drawn sample under the cursor."""
    classes = frame.classes
    samples = classes.marks[: len(classes.marks) - len(classes.means)]
    index = frame.viewport.nearest(samples, pixel, _HOVER_PIXELS * frame.style.size)
    if index is None:
        return None
    for k in classes.visible:
        if index < len(classes.rows[k]):
            return k, int(classes.rows[k][index])
        index -= len(classes.rows[k])
    return None


def target_at(frame: Frame, pixel: Floats) -> Target | None:
    """The test point or threshold under the cursor or, while editing, the nearest handle, mean or sample."""
    viewport, classes, radius = frame.viewport, frame.classes, _GRAB_PIXELS * frame.style.size
    makers: list[Callable[[], Target]] = [partial(point_target, frame, i) for i in range(len(frame.points))]
    positions = frame.points
    if frame.mode.editing:
        makers += [
            partial(sample_target, frame, (k, int(row))) for k in classes.visible for row in classes.rows[k]
        ]
        makers += [partial(_class_target, frame, k) for k in classes.visible]
        positions = np.vstack([positions, classes.marks])
        # Among a class's samples, its mean and its handles must still be easy to take.
        grips = [
            (partial(_class_target, frame, k), mean)
            for k, mean in classes.means.items()
            if k in frame.handles
        ]
        grips += [
            (partial(_handle_target, frame, k, end), end) for k, ends in frame.handles.items() for end in ends
        ]
        grip = viewport.nearest(np.array([world for _, world in grips]).reshape(-1, 3), pixel, 0.7 * radius)
        if grip is not None:
            return grips[grip][0]()
    nearest = viewport.nearest(positions, pixel, radius)
    selected = frame.scene.selected
    if (
        nearest is not None
        and selected is not None
        and viewport.nearest(positions[[selected]], viewport.to_screen(positions[nearest]), 1.5) == 0
    ):
        nearest = selected  # of points on one line of sight, the selected one is meant
    return _threshold_at(frame, pixel) if nearest is None else makers[nearest]()


def chosen_target(frame: Frame) -> Target | None:
    """What the keys move: the picked sample while editing, and otherwise the selected test point."""
    if picked := frame.mode.picked_sample(frame.model):
        return sample_target(frame, picked)
    return None if frame.scene.selected is None else point_target(frame, frame.scene.selected)


def point_target(frame: Frame, index: int) -> Target:
    position = frame.space.placed(frame.scene.coordinates[index])
    return Target(tr("Move Point"), position, lambda scene, to: move_point(scene, index, to), point=index)


def sample_target(frame: Frame, sample: SampleId) -> Target:
    position = frame.model.samples[sample[0]].values[sample[1]]
    return Target(
        tr("Move Sample"),
        position,
        lambda scene, to: data_edits.move_sample(scene, sample, to),
        sample=sample,
    )


def _threshold_at(frame: Frame, pixel: Floats) -> Target | None:
    """Dragging one changes the losses, and so moves the minimum-risk rule's."""
    if frame.intervals is None or not len(frame.thresholds) or not RULES[frame.rule].uses_priors:
        return None
    x, y, _ = frame.viewport.to_world(pixel, np.zeros(3)).tolist()
    gaps = np.abs(frame.thresholds - x) * frame.viewport.pixels_per_unit
    index, model = int(gaps.argmin()), frame.model
    if gaps[index] > _HOVER_PIXELS * frame.style.size or y < frame.space.baseline:
        return None
    left, right = frame.intervals.actions[index : index + 2].tolist()

    def move(scene: Scene, to: Floats) -> Scene:
        from mahalanobis_lab.core.evaluation.ratio_tests import losses_for_border  # loads SciPy

        return scene.with_losses(*losses_for_border(model, (left, right), to)).with_view(rule="risk")

    return Target(
        tr("Move Threshold"), frame.intervals.cuts[[index]], move, cursor=Qt.CursorShape.SplitHCursor
    )


def _class_target(frame: Frame, index: int) -> Target:
    start, mean = frame.scene, frame.model.scaling.undo(frame.model.means[index])
    # Each step shifts the class from where it began, so that rounding errors do not add up.
    return Target(tr("Move Class"), mean, lambda _, to: data_edits.move_class(start, index, to - mean))


def _handle_target(frame: Frame, index: int, end: Floats) -> Target:
    start, space, centre = frame.scene, frame.space, frame.classes.means[index]

    def move(_: Scene, to: Floats) -> Scene:
        return data_edits.reshape_class(
            start, index, reshaping(space, end - centre, space.to_world(to) - centre)
        )

    return Target(
        tr("Reshape Class"), space.to_data(end, frame.model.scaling.undo(frame.model.means[index])), move
    )
