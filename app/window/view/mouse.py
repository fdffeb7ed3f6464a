"""The mouse in the view: click, drag, orbit, pan, zoom and hover."""

from dataclasses import dataclass
from functools import partial

import numpy as np
from PyQt6.QtCore import QEvent, QObject, QPoint, Qt, pyqtSignal
from PyQt6.QtGui import QKeyEvent, QMouseEvent, QNativeGestureEvent, QSinglePointEvent, QWheelEvent

from mahalanobis_lab.core.base.arrays import Floats
from mahalanobis_lab.core.base.language import tr
from mahalanobis_lab.core.geometry.viewport import orbited, panned, zoomed
from mahalanobis_lab.core.scene.data_edits import SampleId

from ...common.mode import Highlight
from ...common.style import shortened
from ...rendering.icons import class_icon
from ..widgets.labels import literal, popup_menu
from . import moves
from .readout import hover_text
from .scene_view import SceneView
from .targets import Target, chosen_target, sample_at, sample_target, target_at

_CLICK_PIXELS = 4
_WHEEL_NOTCH = 120
_DEPTH_PIXELS_PER_NOTCH = 8
_SWIPE_PIXELS_PER_NOTCH = 30
_SHIFT = Qt.KeyboardModifier.ShiftModifier


@dataclass
class _Press:
    button: Qt.MouseButton
    pixel: Floats  # where the cursor last was
    target: Target | None
    world: Floats  # where the target is, before rounding
    dragging: bool = False


class Mouse(QObject):
    hovered = pyqtSignal(str)

    def __init__(self, view: SceneView) -> None:
        super().__init__(view)
        self._view, self._store = view, view.store
        self._press: _Press | None = None
        view.installEventFilter(self)

    def eventFilter(self, watched: QObject | None, event: QEvent | None) -> bool:
        kind = None if event is None else event.type()
        if isinstance(event, QWheelEvent):
            self._wheel(event)
        elif isinstance(event, QNativeGestureEvent):
            if event.gestureType() == Qt.NativeGestureType.ZoomNativeGesture:
                self._zoom(1 + event.value(), event)
        elif isinstance(event, QMouseEvent) and kind == QEvent.Type.MouseMove:
            self._move(event)
        elif isinstance(event, QMouseEvent) and kind == QEvent.Type.MouseButtonRelease:
            self._release(event)
        elif isinstance(event, QMouseEvent):
            self._start(event)
        elif isinstance(event, QKeyEvent) and self._press is not None:
            # Keys and shortcuts wait while something is held, since they could take it away. Escape drops it.
            event.accept()
            if kind == QEvent.Type.KeyPress and event.key() == Qt.Key.Key_Escape:
                self._press = None
                self._store.abort()
        elif kind == QEvent.Type.FocusOut and self._press is not None:
            self._press = None
            self._store.finish()
        else:
            if kind == QEvent.Type.Leave:
                self._hover("", None)
            return False
        return True

    def _start(self, event: QMouseEvent) -> None:
        if self._press is not None:
            return
        self._view.setFocus()
        self._store.finish()
        frame, pixel = self._view.frame, _pixel_of(event)
        target = target_at(frame, pixel) if event.button() != Qt.MouseButton.MiddleButton else None
        world = np.zeros(3) if target is None else frame.space.to_world(target.position)
        self._press = _Press(event.button(), pixel, target, world)
        if target is not None:
            moves.choose(self._store, target)

    def _move(self, event: QMouseEvent) -> None:
        frame, pixel, press = self._view.frame, _pixel_of(event), self._press
        if press is None:
            target = target_at(frame, pixel)
            self._view.setCursor(target.cursor if target else Qt.CursorShape.CrossCursor)
            if target is None and (sample := sample_at(frame, pixel)):
                target = sample_target(frame, sample)
            self._hover(hover_text(frame, pixel, target), target.sample if target else None)
            return
        step = pixel - press.pixel
        if not press.dragging and np.linalg.norm(step) < _CLICK_PIXELS:
            return
        if not press.dragging:
            self._hover("", None)
        left, shifted = press.button == Qt.MouseButton.LeftButton, bool(event.modifiers() & _SHIFT)
        camera, solid = frame.scene.camera, frame.space.is_solid
        if press.target is not None and left and shifted and solid:
            self._carry(press, moves.depth_direction(frame) * step[1] / frame.viewport.pixels_per_unit)
        elif press.target is not None and left:
            here, before = (moves.world_under(frame, at, press.world) for at in (pixel, press.pixel))
            self._carry(press, here - before)
        elif left and solid and not shifted:
            moves.move_camera(self._store, orbited(camera, step), self._store.step)
        else:
            moves.move_camera(self._store, panned(camera, frame.viewport, step), self._store.step)
        press.pixel, press.dragging = pixel, True

    def _hover(self, text: str, sample: SampleId | None) -> None:
        self.hovered.emit(text)
        model, before = self._store.model, self._store.mode.hovered_sample
        if sample != (before and before.only_sample(model)):
            self._store.set_mode(hovered_sample=sample and Highlight.of(model, [sample]))

    def _carry(self, press: _Press, step: Floats) -> None:
        assert press.target is not None
        press.world, press.dragging = press.world + step, True
        position = moves.data_at(self._view.frame, press.world, press.target.position)
        moves.move_target(self._store, press.target, position, self._store.step)

    def _release(self, event: QMouseEvent) -> None:
        press = self._press
        if press is None or event.button() != press.button:
            return
        self._press = None
        self._store.finish()
        if press.dragging:
            return
        if press.button == Qt.MouseButton.LeftButton and press.target is None:
            frame = self._view.frame
            if frame.mode.picking and (sample := sample_at(frame, press.pixel)):
                moves.pick_sample(self._store, sample)
            else:
                moves.add_at(self._store, moves.data_under(frame, press.pixel))
        elif press.button == Qt.MouseButton.RightButton and press.target is not None:
            self._offer_menu(press.target, event.globalPosition().toPoint())

    def _wheel(self, event: QWheelEvent) -> None:
        frame, press = self._view.frame, self._press
        across, along = event.angleDelta().x(), event.angleDelta().y()
        notches = (along or across) / _WHEEL_NOTCH  # Shift turns it on macOS
        deeper = (
            -moves.depth_direction(frame) * notches * _DEPTH_PIXELS_PER_NOTCH / frame.viewport.pixels_per_unit
        )
        if press is not None and press.target is not None:
            self._carry(press, deeper)
        elif event.modifiers() & _SHIFT and (target := chosen_target(frame)):
            position = moves.data_at(frame, frame.space.to_world(target.position) + deeper, target.position)
            moves.move_target(self._store, target, position, self._store.nudge)
        elif abs(across) > abs(along) and not event.modifiers():  # a sideways swipe, which is like a drag
            camera, step = frame.scene.camera, np.array([across / _WHEEL_NOTCH * _SWIPE_PIXELS_PER_NOTCH, 0])
            moved = orbited(camera, step) if frame.space.is_solid else panned(camera, frame.viewport, step)
            moves.move_camera(self._store, moved, self._store.nudge)
        else:
            self._zoom(1.15**notches, event)

    def _zoom(self, factor: float, event: QSinglePointEvent) -> None:
        frame = self._view.frame
        camera = zoomed(frame.scene.camera, frame.viewport, factor, _pixel_of(event))
        moves.move_camera(self._store, camera, self._store.nudge)

    def _offer_menu(self, target: Target, position: QPoint) -> None:
        if target.point is None and target.sample is None:
            return
        store, menu = self._store, popup_menu(self._view)
        menu.addAction(tr("Delete"), partial(moves.delete, store, target))
        for index, data in enumerate(store.scene.data.classes):
            if target.sample is not None and index != target.sample[0]:
                text = literal(tr("Relabel as {name}", name=shortened(data.name)))
                menu.addAction(
                    class_icon(data, store.style), text, partial(moves.relabel, store, target.sample, index)
                )
        menu.popup(position)


def _pixel_of(event: QSinglePointEvent) -> Floats:
    return np.array([event.position().x(), event.position().y()])
