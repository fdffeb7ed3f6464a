"""The rules' slices side by side, close round the selected point, with a map of where they disagree."""

from collections.abc import Callable

import numpy as np
from PyQt6.QtCore import QRectF, QSizeF, Qt
from PyQt6.QtGui import QMouseEvent, QPainter, QPaintEvent, QPalette, QWheelEvent
from PyQt6.QtWidgets import QWIDGETSIZE_MAX

from mahalanobis_lab.core.base.language import tr
from mahalanobis_lab.core.geometry.slices import Plane, close_up
from mahalanobis_lab.core.scene.point_edits import place_selected

from ...common.memo import Memo
from ...drawing.frame import Frame
from ...drawing.regions_memo import RegionsMemo, waiting_notice
from ...rendering.rule_maps import RuleMap, map_rects, paint_maps, rule_maps
from ..state.store import Store
from ..widgets.labels import quiz_notice, scaled_font, tip
from ..widgets.store_widget import StoreWidget
from .deferring import deferring

_STRIP_HEIGHT = 205
_ZOOM_RANGE = (1e-3, 1e3)


class Comparison(StoreWidget):
    def __init__(self, store: Store, frame: Callable[[], Frame]) -> None:
        super().__init__(store)
        self._frame = frame
        self._maps, self._close_up = RegionsMemo[list[RuleMap]](deferring(self)), Memo[Plane]()
        self._held: Plane | None = None  # the maps stand still while the point is dragged in one
        self._size, self._zoom = 1.0, 1.0
        self.setCursor(Qt.CursorShape.CrossCursor)
        self.setAccessibleName(tr("Compare rules"))
        self.setToolTip(tip(tr("Drag to move the point. The wheel zooms.")))
        self.setBackgroundRole(QPalette.ColorRole.Base)
        self.setAutoFillBackground(True)
        self.hide()

    def wanted(self) -> bool:
        return self.store.scene.shows_maps

    def inputs(self) -> tuple[object, ...]:
        scene = self.store.scene
        shown = (scene.view, self._frame().plane.key, self.store.mode.moving)
        return self.store.model, self.store.space, scene.points, scene.selected, *shown

    def refresh(self) -> None:
        self.setMinimumHeight(_STRIP_HEIGHT)
        self.setMaximumHeight(QWIDGETSIZE_MAX if self.store.scene.shows_maps_alone else _STRIP_HEIGHT)
        self.setFont(scaled_font(self.parentWidget() or self, self.store.style.size**0.6))
        self.update()

    @property
    def plane(self) -> Plane:
        """What each map shows. Its scale stays during a gesture, so that boundaries are seen to move."""
        frame = self._frame()
        if self._held is not None:
            return self._held
        if frame.scene.selected is None:
            return frame.plane
        if not frame.mode.moving:
            inputs = (frame.model, frame.space, frame.anchor.tobytes(), frame.plane.key)
            fitting = self._close_up.get(
                inputs, lambda: close_up(frame.model, frame.space, frame.anchor, frame.plane)
            )
            self._size = float(np.linalg.norm(fitting.steps[0]))
        directions = frame.plane.steps / np.linalg.norm(frame.plane.steps, axis=1, keepdims=True)
        return Plane(frame.points[frame.scene.selected], directions * self._size / self._zoom)

    def map_rects(self) -> list[QRectF]:
        count = len(self.store.model.all_rules) + 1
        return map_rects(QSizeF(self.size()), self.fontMetrics().height() + 4, count, self.plane)

    def paintEvent(self, event: QPaintEvent | None) -> None:
        frame, plane = self._frame(), self.plane
        with QPainter(self) as painter:
            if frame.mode.concealed:
                painter.drawText(self.rect(), Qt.AlignmentFlag.AlignCenter, quiz_notice())
                return
            inputs = (frame.model, plane.key, frame.cut_inputs, frame.style)
            if maps := self._maps.get(frame, inputs, lambda: rule_maps(frame, plane)):
                paint_maps(painter, QSizeF(self.size()), frame, plane, maps)
            else:
                painter.drawText(self.rect(), Qt.AlignmentFlag.AlignCenter, waiting_notice())

    def mousePressEvent(self, event: QMouseEvent | None) -> None:
        self._held = self.plane
        self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent | None) -> None:
        if event is None or not event.buttons() & Qt.MouseButton.LeftButton:
            return
        frame, plane, at = self._frame(), self.plane, event.position()
        rect = next((rect for rect in self.map_rects() if rect.contains(at)), None)
        if rect is None:
            return
        offset = at - rect.center()
        world = plane.to_world(np.array([2 * offset.x() / rect.width(), -2 * offset.y() / rect.height()]))
        pixel = 2 * float(np.linalg.norm(plane.steps[0])) / rect.width()
        point = frame.space.rounded(frame.space.to_data(world, frame.anchor), frame.anchor, pixel)
        self.store.step(tr("Move Point"), lambda scene: place_selected(scene, point))

    def mouseReleaseEvent(self, event: QMouseEvent | None) -> None:
        self._held = None
        self.store.finish()
        self.update()

    def wheelEvent(self, event: QWheelEvent | None) -> None:
        if event is not None:
            self._zoom = min(
                max(self._zoom * 1.25 ** (event.angleDelta().y() / 120), _ZOOM_RANGE[0]), _ZOOM_RANGE[1]
            )
            self.update()
