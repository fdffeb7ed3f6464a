"""The keyboard in the view: nudging, depth, deleting and the camera."""

import numpy as np
from PyQt6.QtCore import QEvent, QObject, Qt
from PyQt6.QtGui import QKeyEvent

from mahalanobis_lab.core.base.arrays import Floats
from mahalanobis_lab.core.geometry.ticks import round_step
from mahalanobis_lab.core.geometry.viewport import orbited, panned, zoomed

from ...drawing.frame import Frame
from . import moves
from .scene_view import SceneView
from .targets import chosen_target

Key = Qt.Key
_ARROWS = {Key.Key_Left: (-1, 0), Key.Key_Right: (1, 0), Key.Key_Up: (0, 1), Key.Key_Down: (0, -1)}
_ZOOMS = {Key.Key_Plus: 1.2, Key.Key_Equal: 1.2, Key.Key_Minus: 1 / 1.2}
_DEPTHS = {Key.Key_BracketLeft: 1, Key.Key_BracketRight: -1}
_TURNS = {Key.Key_Comma: -1, Key.Key_Period: 1}
_NUDGES_PER_AXIS = 400
_CAMERA_PIXELS = 15.0


class Keys(QObject):
    def __init__(self, view: SceneView) -> None:
        super().__init__(view)
        self._view, self._store = view, view.store
        view.installEventFilter(self)

    def eventFilter(self, watched: QObject | None, event: QEvent | None) -> bool:
        return isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress and self._pressed(event)

    def _pressed(self, event: QKeyEvent) -> bool:
        frame, store, key = self._view.frame, self._store, event.key()
        camera, target = frame.scene.camera, chosen_target(frame)
        arrow = next((np.array(step, dtype=float) for name, step in _ARROWS.items() if name == key), None)
        if arrow is not None and event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            step = arrow * (_CAMERA_PIXELS, -_CAMERA_PIXELS)
            moved = orbited(camera, step) if frame.space.is_solid else panned(camera, frame.viewport, step)
            moves.move_camera(store, moved, store.nudge)
        elif key in _ZOOMS:
            moves.move_camera(
                store,
                zoomed(camera, frame.viewport, _ZOOMS[Key(key)], np.array(frame.viewport.size) / 2),
                store.nudge,
            )
        elif key in _TURNS and frame.scene.points:
            store.finish()
            store.select(((frame.scene.selected or 0) + _TURNS[Key(key)]) % len(frame.scene.points))
        elif key in (Key.Key_Return, Key.Key_Enter, Key.Key_Insert):
            moves.add_at(store, moves.data_under(frame, np.array(frame.viewport.size) / 2))
        elif target is None:
            return False
        elif arrow is not None:
            third = event.modifiers() & Qt.KeyboardModifier.ShiftModifier
            axis = 0 if arrow[0] else 2 if third else 1
            moves.move_target(store, target, _nudged(frame, target.position, axis, arrow.sum()), store.nudge)
        elif key in _DEPTHS:
            step = moves.depth_direction(frame) * _DEPTHS[Key(key)] * 4 / frame.viewport.pixels_per_unit
            position = moves.data_at(frame, frame.space.to_world(target.position) + step, target.position)
            moves.move_target(store, target, position, store.nudge)
        elif key in (Key.Key_Delete, Key.Key_Backspace):
            moves.delete(store, target)
        else:
            return False
        return True


def _nudged(frame: Frame, position: Floats, axis: int, sign: float) -> Floats:
    """The point moved along a shown axis, by a round amount of the feature that changes most."""
    across = frame.space.backward[axis] * 2 * frame.space.half[axis]
    span = float(np.abs(across).max())
    if span == 0:
        return position
    moved = position + sign * across * round_step(span, _NUDGES_PER_AXIS / 2) / span
    # 0.1 + 0.2 should read 0.3.
    return np.asarray(
        np.where(across == 0, position, np.round(moved, 8 - int(np.floor(np.log10(span))))) + 0.0
    )
