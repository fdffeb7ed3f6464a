"""The rules' slices side by side, with a map of where they disagree."""

from collections.abc import Callable

import numpy as np
from PyQt6.QtCore import QPointF, QRectF, Qt
from PyQt6.QtGui import QColor, QImage, QMouseEvent, QPainter, QPaintEvent

from mahalanobis_lab.core.base.language import tr
from mahalanobis_lab.core.geometry.slices import Plane, compared_regions
from mahalanobis_lab.core.model.rules import rule_name
from mahalanobis_lab.core.scene.point_edits import place_selected

from ...common.memo import Memo
from ...common.style import shortened
from ...drawing.frame import Frame
from ...layers.slice import tints
from ..state.store import Store
from ..widgets.icons import image_of, marker_icon
from ..widgets.labels import quiz_notice
from ..widgets.store_widget import StoreWidget
from . import moves

_GAP = 8
_COARSE_PIXELS, _FINE_PIXELS = 100, 400


class Comparison(StoreWidget):
    def __init__(self, store: Store, frame: Callable[[], Frame]) -> None:
        super().__init__(store)
        self._frame = frame
        self._maps = Memo[list[tuple[str, QImage | None]]]()
        self.setFixedHeight(205)
        self.setCursor(Qt.CursorShape.CrossCursor)
        self.setAccessibleName(tr("Compare rules"))
        self.hide()

    def wanted(self) -> bool:
        return self.store.scene.view.compare and len(self.store.scene.data.classes) > 1

    def inputs(self) -> tuple[object, ...]:
        scene = self.store.scene
        return (
            self.store.model,
            self.store.space,
            scene.points,
            scene.selected,
            _plane(self._frame()).key,
            self.store.mode.moving,
        )

    def refresh(self) -> None:
        self.update()

    def map_rects(self) -> list[QRectF]:
        """Where each map is drawn."""
        line = self.fontMetrics().height() + 4
        count = len(self.store.model.all_rules) + 1
        width, height = (self.width() - _GAP) / count - _GAP, self.height() - 2 * line - 4
        across, up = np.linalg.norm(_plane(self._frame()).steps, axis=1).tolist()
        scale = min(width / across, height / up)
        size = (max(scale * across, 40), max(scale * up, 40))
        top = line + 2 + (height - size[1]) / 2
        return [QRectF(_GAP + i * (width + _GAP) + (width - size[0]) / 2, top, *size) for i in range(count)]

    def paintEvent(self, event: QPaintEvent | None) -> None:
        frame, painter = self._frame(), QPainter(self)
        centred = Qt.AlignmentFlag.AlignCenter
        if frame.mode.concealed:
            painter.drawText(self.rect(), centred, quiz_notice())
            return
        painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
        inputs = (frame.model, frame.classes, _plane(frame).key, frame.cut_inputs, frame.mode.moving)
        line, pitch = self.fontMetrics().height() + 4, self.width() / len(self.map_rects())
        for i, ((title, image), position) in enumerate(
            zip(self._maps.get(inputs, lambda: _maps(frame)), self.map_rects(), strict=True)
        ):
            painter.setPen(QColor(frame.style.foreground))
            painter.drawText(QRectF(i * pitch, 2, pitch, line), centred, title)
            if image is None:
                painter.drawText(position, centred, tr("undefined"))
            else:
                painter.drawImage(position, image)
                _draw_points(painter, frame, position)
            painter.setPen(QColor(frame.style.muted))
            painter.drawRect(position)
        painter.drawText(QRectF(0, self.height() - line - 2, self.width(), line), centred, _caption(frame))

    def mousePressEvent(self, event: QMouseEvent | None) -> None:
        self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent | None) -> None:
        if event is None or not event.buttons() & Qt.MouseButton.LeftButton:
            return
        frame, at = self._frame(), event.position()
        position = next((position for position in self.map_rects() if position.contains(at)), None)
        if position is None:
            return
        offset = at - position.center()
        world = _plane(frame).to_world(
            np.array([2 * offset.x() / position.width(), -2 * offset.y() / position.height()])
        )
        point = moves.data_at(frame, world, frame.anchor)
        self.store.step(tr("Move Point"), lambda scene: place_selected(scene, point))

    def mouseReleaseEvent(self, event: QMouseEvent | None) -> None:
        self.store.finish()


def _plane(frame: Frame) -> Plane:
    """The part of the slice that the view is zoomed in on."""
    plane, zoom = frame.plane, max(frame.scene.camera.zoom, 1.0)
    middle = np.clip(plane.to_plane(frame.viewport.centre), 1 / zoom - 1, 1 - 1 / zoom)
    return Plane(plane.to_world(middle), plane.steps / zoom)


def _maps(frame: Frame) -> list[tuple[str, QImage | None]]:
    style, pixels = frame.style, _COARSE_PIXELS if frame.mode.moving else _FINE_PIXELS
    decided, differing = compared_regions(frame.model, frame.space, frame.anchor, _plane(frame), pixels)

    def picture(palette: np.ndarray, codes: np.ndarray) -> QImage:
        return image_of(palette.take(codes[::-1], axis=0))

    palette = tints(frame.classes.colours, style, 0.45)
    maps = [
        (rule_name(rule), picture(palette, decided[rule]) if rule in decided else None)
        for rule in frame.model.all_rules
    ]
    title = tr("Disagree: {share:.0%}", share=float(differing.mean()))
    return [
        *maps,
        (title, picture(tints([style.background, style.accent], style, 0.75), differing.astype(np.intp))),
    ]


def _draw_points(painter: QPainter, frame: Frame, position: QRectF) -> None:
    """The test points that lie on the slice, and each class's marker at its mean's foot."""
    plane, classes = _plane(frame), frame.classes
    marks = [(classes.markers[k], classes.colours[k], mean, 9) for k, mean in classes.means.items()]
    on_plane = np.abs((frame.points - plane.centre) @ plane.normal) < 1e-9
    others = frame.points[on_plane][: 0 if frame.space.is_projection else 40]
    marks += [("diamond", frame.style.foreground, point, 9) for point in others]
    if frame.scene.selected is not None:
        chosen = frame.points[frame.scene.selected]
        marks += [
            ("ring", frame.style.foreground, chosen, 17),
            ("diamond", frame.style.foreground, chosen, 10),
        ]
    for shape, colour, world, size in marks:
        u, v = plane.to_plane(world).tolist()
        if max(abs(u), abs(v)) <= 1:
            corner = (
                position.center() + QPointF(u * position.width() - size, -v * position.height() - size) / 2
            )
            painter.drawPixmap(corner, marker_icon(shape, colour).pixmap(size, size))


def _caption(frame: Frame) -> str:
    if frame.scene.view.slice == "camera" and frame.space.dimension == 3:
        return tr("The plane that faces the camera, through the selected point")
    plane, space, ranges = _plane(frame), frame.space, []
    for step, arrow in zip(plane.steps[: space.dimension], "→↑", strict=False):
        along = int(np.abs(step).argmax())
        axis, positions = (
            space.axes[along],
            (plane.centre[along] + step[along] * np.array([-1, 1])) / space.half[along],
        )
        low, high = axis.low + (positions + 1) / 2 * (axis.high - axis.low)
        ranges.append(f"{shortened(axis.name, 20)} {low:.3g} … {high:.3g} {arrow}" if axis.numbered else "")
    return "     ".join(ranges).replace(" -", " −")
