"""Shows a Matplotlib plot that was drawn off the UI thread, and saves it as PNG, SVG or PDF."""

from collections.abc import Callable, Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.transforms import Transform
from PyQt6.QtCore import QLineF, QPointF, QRectF, Qt, pyqtSignal
from PyQt6.QtGui import (
    QColor,
    QContextMenuEvent,
    QFontInfo,
    QImage,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPen,
    QResizeEvent,
    QShowEvent,
)
from PyQt6.QtWidgets import QApplication

from mahalanobis_lab.core.base.arrays import Floats
from mahalanobis_lab.core.base.language import tr

from ...plots.canvas import new_axes, save_plot
from ...plots.typeface import typeface
from ...rendering.icons import image_of
from ..state.jobs import Background
from ..state.store import Store
from .labels import popup_menu
from .part import Chart
from .prompts import ask_export_path, reporting_refusals

# Draws on the axes, in the dark theme or not.
Draw = Callable[[Axes, bool], object]

_DPI = 96


class PlotView(Chart):
    clicked = pyqtSignal(float, float)  # in pixels
    dragged = pyqtSignal(float, float)  # in the plot's own units

    def __init__(self, store: Store, name: str, height: int = 225) -> None:
        super().__init__(height)
        self._store = store
        self.background = Background(self)
        self._draw: Draw | None = None
        self._draw_for_saving: Draw | None = None
        self._picture: tuple[QImage, Transform] | None = None
        self.marks: Sequence[tuple[float, float, str]] = ()
        self.line: Floats | None = None
        self.setAccessibleName(name)

    def show_plot(self, draw: Draw | None) -> None:
        """None leaves the plot blank."""
        self._draw, self._picture, self.marks, self.line = draw, None, (), None
        self._draw_for_saving = draw
        self._render()
        self.update()

    def mark(
        self,
        marks: Sequence[tuple[float, float, str]],
        draw_for_saving: Draw | None = None,
        line: Floats | None = None,
    ) -> None:
        """Ring and name some points, and join two. This is quick enough to follow a slider, which a new plot is not."""
        self.marks, self.line, self._draw_for_saving = marks, line, draw_for_saving or self._draw
        self.update()

    def to_pixels(self, positions: Floats) -> Floats | None:
        if self._picture is None:
            return None
        image, transform = self._picture
        return np.asarray(
            (transform.transform(positions) * (1, -1) + (0, image.height())) / image.devicePixelRatio()
        )

    def save(self) -> None:
        draw = self._draw_for_saving
        if draw and (
            path := ask_export_path(tr("Save Plot"), "plot", {".png": "PNG", ".svg": "SVG", ".pdf": "PDF"})
        ):
            with reporting_refusals(), typeface(self._store.scene):
                axes = new_axes()
                draw(axes, False)
                save_plot(axes, path)

    def paintEvent(self, event: QPaintEvent | None) -> None:
        with QPainter(self) as painter:
            self._paint(painter)

    def _paint(self, painter: QPainter) -> None:
        style = self._store.style
        painter.fillRect(self.rect(), QColor(style.background))
        if self._picture is None:
            painter.drawText(self.rect(), Qt.AlignmentFlag.AlignCenter, "…")
            return
        painter.drawImage(0, 0, self._picture[0])
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if self.line is not None and (ends := self.to_pixels(self.line)) is not None:
            painter.setPen(QPen(QColor(style.accent), 2))
            painter.drawLine(QLineF(*ends.ravel().tolist()))
        pixels = self.to_pixels(np.array([mark[:2] for mark in self.marks]).reshape(-1, 2))
        metrics, taken = painter.fontMetrics(), QRectF()
        radius = 0.44 * metrics.height()
        for (x, y), mark in zip([] if pixels is None else pixels.tolist(), self.marks, strict=True):
            painter.setPen(QPen(QColor(style.accent), 0.38 * radius))
            painter.drawEllipse(QPointF(x, y), radius, radius)
            painter.setPen(QColor(style.foreground))
            width = metrics.horizontalAdvance(mark[2])
            box = QRectF(
                min(x + 1.4 * radius, self.width() - width - 4), y + 0.6 * radius, width + 2, metrics.height()
            )
            taken = box.translated(0, taken.bottom() - box.top()) if box.intersects(taken) else box
            painter.drawText(taken, mark[2])

    def mousePressEvent(self, event: QMouseEvent | None) -> None:
        if event is not None:
            self.clicked.emit(event.position().x(), event.position().y())
            self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent | None) -> None:
        if event is not None and event.buttons() & Qt.MouseButton.LeftButton and self._picture is not None:
            image, transform = self._picture
            at = event.position() * image.devicePixelRatio()
            self.dragged.emit(*transform.inverted().transform((at.x(), image.height() - at.y())).tolist())

    def mouseReleaseEvent(self, event: QMouseEvent | None) -> None:
        self._store.finish()

    def contextMenuEvent(self, event: QContextMenuEvent | None) -> None:
        if event is not None:
            menu = popup_menu(self)
            menu.addAction(tr("Save Plot…"), self.save)
            menu.popup(event.globalPos())

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        self._render()

    def showEvent(self, event: QShowEvent | None) -> None:
        if self._picture is None:
            self._render()

    def _render(self) -> None:
        draw, dark, scene = self._draw, self._store.mode.dark, self._store.scene
        dpi = (
            _DPI * self.fontInfo().pixelSize() / QFontInfo(QApplication.font()).pixelSize()
        )  # larger for a room
        inches, ratio = (self.width() / dpi, self.height() / dpi), self.devicePixelRatioF()
        if draw is None or not self.isVisible():
            self.background.cancel()
            return

        def work(_: object) -> tuple[np.ndarray, Transform]:
            with typeface(scene):
                axes = new_axes(*inches)
                figure = axes.get_figure(root=True)
                assert figure is not None
                figure.set_dpi(dpi * ratio)
                draw(axes, dark)
                canvas = FigureCanvasAgg(figure)
                canvas.draw()  # type: ignore[no-untyped-call]
                return np.asarray(canvas.buffer_rgba()), axes.transData  # type: ignore[no-untyped-call]

        def deliver(result: tuple[np.ndarray, Transform]) -> None:
            self._picture = (image_of(result[0]), result[1])
            self._picture[0].setDevicePixelRatio(ratio)
            self.update()

        self.background.start(work, deliver)
